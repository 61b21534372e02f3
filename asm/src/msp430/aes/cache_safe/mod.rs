//! AES whose look-ups all go to the key state, and so to RAM, which has no cache.

use core::marker::PhantomData;
use core::ptr;

use cipher::InOut;

use super::keys::{BlockKernel, RoundKey, block_kernels};
use super::{Block, copier};
use crate::aes_field::{inverse_sbox, sbox};
use crate::shared::build::{build, build_over, key_state};

/// All that one direction looks up.
#[repr(C)]
struct Tables {
    /// What doubling two bytes must add, by whether the high one overflowed, and then the low one.
    reductions: Reductions,
    sbox: [u8; 256],
}

type Reductions = [u16; 4];

impl Tables {
    const fn new(sbox: [u8; 256]) -> Self {
        Self {
            reductions: [0x0000, 0x011b, 0x1b00, 0x1a1b],
            sbox,
        }
    }
}

static FORWARD: Tables = Tables::new(sbox());
static INVERSE: Tables = Tables::new(inverse_sbox());

kernels!(
    roles: "a0=r4, a1=r5, a2=r6, a3=r7, b0=r8, b1=r9, b2=r10, b3=r11, t=r12, u=r13, key=r14, sbox=r15",
    files: ["../expand.s", "../mix_rows.s", "rounds.s", "schedule.s"],
    FORWARD = sym FORWARD,
    INVERSE = sym INVERSE,
    TABLES = const size_of::<Tables>(),
    REDUCTIONS = const size_of::<Reductions>(),
);

block_kernels! {
    fn cipher16_aes_safe_encrypt();
    fn cipher16_aes_safe_decrypt();
}

// Builders.
unsafe extern "C" {
    fn cipher16_aes_safe_expand();
    fn cipher16_aes_safe_expand_after_tables();
    fn cipher16_aes_safe_add_inverse();
}

/// The bytes of stack that set-up or one block uses, besides its return address.
pub const STACK: usize = 22;

/// The length of the schedule of a key of `K` bytes, for a builder that is about to run.
#[inline(always)]
fn schedule_length<const K: usize, const N: usize>() -> usize {
    const { assert!(matches!((K, N), (16, 11) | (24, 13) | (32, 15))) }
    link();
    size_of::<[RoundKey; N]>()
}

/// `N` round keys, and the tables of encryption.
#[repr(C)]
pub struct EncryptKeys<const N: usize>([RoundKey; N], Tables);

impl<const N: usize> EncryptKeys<N> {
    /// Expands a key.
    #[inline(always)]
    pub fn new<const K: usize>(key: &[u8; K]) -> Self {
        let length = schedule_length::<K, N>();
        // SAFETY: the builder writes that schedule, and then the tables.
        unsafe { build(cipher16_aes_safe_expand, key.as_ptr(), length) }
    }

    /// What encrypts.
    #[inline(always)]
    pub fn forwards(&self) -> Forwards<'_> {
        Walk::new::<N>(ptr::from_ref(self).cast())
    }
}

/// The tables of decryption, and then round keys or [`EncryptKeys`].
#[repr(C)]
pub struct WithInverse<Keys>(Tables, Keys);

/// `N` round keys, and the tables of decryption.
pub type DecryptKeys<const N: usize> = WithInverse<[RoundKey; N]>;
/// `N` round keys between the tables of both directions.
pub type BothKeys<const N: usize> = WithInverse<EncryptKeys<N>>;

macro_rules! with_inverse {
    ($keys:ty, $expand:ident) => {
        impl<const N: usize> WithInverse<$keys> {
            /// Expands a key.
            #[inline(always)]
            pub fn new<const K: usize>(key: &[u8; K]) -> Self {
                let length = schedule_length::<K, N>();
                // SAFETY: the inner builder fills the second field, and writes nothing outside `Self`.
                unsafe { build_over(cipher16_aes_safe_add_inverse, $expand, key.as_ptr(), length) }
            }

            /// The keys that undo `keys`.
            #[inline(always)]
            pub fn from_encrypt_keys(keys: &EncryptKeys<N>) -> Self {
                let (source, length) = (ptr::from_ref(keys).cast(), size_of::<$keys>());
                link();
                // SAFETY: the second field is `keys`, or their start.
                unsafe { build_over(cipher16_aes_safe_add_inverse, copier(), source, length) }
            }

            /// What decrypts.
            #[inline(always)]
            pub fn backwards(&self) -> Backwards<'_> {
                let keys = ptr::from_ref(self).wrapping_byte_add(size_of::<Tables>());
                Walk::new::<N>(keys.cast())
            }
        }
    };
}

with_inverse!([RoundKey; N], cipher16_aes_safe_expand_after_tables);
with_inverse!(EncryptKeys<N>, cipher16_aes_safe_expand);

impl<const N: usize> BothKeys<N> {
    /// What encrypts.
    #[inline(always)]
    pub fn forwards(&self) -> Forwards<'_> {
        self.1.forwards()
    }
}

key_state! {
    copier;
    [const N: usize] EncryptKeys<N>,
    [const N: usize] DecryptKeys<N>,
    [const N: usize] BothKeys<N>
}

/// The ends of a key state's round keys. The tables follow them or, if it is `INVERSE`, precede them.
pub struct Walk<'a, const INVERSE: bool> {
    first: *const RoundKey,
    last: *const RoundKey,
    keys: PhantomData<&'a RoundKey>,
}

/// Encryption under round keys of any number.
pub type Forwards<'a> = Walk<'a, false>;
/// Decryption, likewise.
pub type Backwards<'a> = Walk<'a, true>;

impl<const INVERSE: bool> Walk<'_, INVERSE> {
    /// `start` must derive from a reference to the whole key state, as the kernels read beyond the keys.
    #[inline(always)]
    fn new<const N: usize>(start: *const RoundKey) -> Self {
        let end = start.wrapping_add(N - 1);
        let (first, last) = if INVERSE { (end, start) } else { (start, end) };
        Self {
            first,
            last,
            keys: PhantomData,
        }
    }

    #[inline(always)]
    fn run(&self, kernel: BlockKernel, block: InOut<'_, '_, Block>) {
        let (input, output) = block.into_raw();
        link();
        // SAFETY: `InOut` gives a block to read and one to write, which the kernel takes by bytes. All
        // else that it reads is in the key state, and no byte can index beyond a table.
        unsafe { kernel(input, output, self.first, self.last) }
    }
}

impl Forwards<'_> {
    /// Encrypts one block.
    #[inline(always)]
    pub fn encrypt(&self, block: InOut<'_, '_, Block>) {
        self.run(cipher16_aes_safe_encrypt, block);
    }
}

impl Backwards<'_> {
    /// Decrypts one block.
    #[inline(always)]
    pub fn decrypt(&self, block: InOut<'_, '_, Block>) {
        self.run(cipher16_aes_safe_decrypt, block);
    }
}
