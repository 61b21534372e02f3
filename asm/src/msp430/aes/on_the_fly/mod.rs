//! AES in little ROM and RAM: the S-box alone, and each round key made when it is due.

use cipher::InOut;

use super::{Block, copier};
use crate::aes_field;
use crate::shared::build::{Builder, build, build_over, key_state};

kernels!(
    roles: "e0=r4, o0=r5, e1=r6, o1=r7, e2=r8, o2=r9, e3=r10, o3=r11, \
        t=r12, u=r13, constant=r14, columns=r15, \
        a0=r4, a1=r5, a2=r6, a3=r7, b0=r8, b1=r9, b2=r10, b3=r11, v=r15",
    files: ["../mix_rows.s", "rounds.s", "schedule.s", "blocks.s", "encrypt_128.s"],
    SBOX = sym aes_field::SBOX,
    INVERSE_SBOX = sym aes_field::INVERSE_SBOX,
);

/// The bytes of stack that set-up or one block uses, besides its return address and a copy of the key.
pub const STACK: usize = 20;

type BlockKernel = unsafe extern "C" fn(input: *const Block, output: *mut Block, key: *const u8);

/// The one of three kernels that is for a key of `K` bytes.
macro_rules! for_key_size {
    ($($kernel:ident),+ => $arguments:tt) => {{
        unsafe extern "C" {
            $(fn $kernel $arguments;)+
        }
        const {
            assert!(matches!(K, 16 | 24 | 32));
            [$($kernel),+][K / 8 - 2]
        }
    }};
}

/// The start of a key schedule: the key of `K` bytes itself.
#[repr(C)]
pub struct EncryptKeys<const K: usize>([u8; K]);

impl<const K: usize> EncryptKeys<K> {
    /// Copies a key.
    #[inline(always)]
    pub fn new(key: &[u8; K]) -> Self {
        const { assert!(matches!(K, 16 | 24 | 32)) }
        // SAFETY: the source and the result have the same length.
        unsafe { build(copier(), key.as_ptr(), K) }
    }

    /// Encrypts one block.
    #[inline(always)]
    pub fn encrypt(&self, block: InOut<'_, '_, Block>) {
        let kernel: BlockKernel = for_key_size!(
            cipher16_aes_compact_encrypt_128, cipher16_aes_compact_encrypt_192, cipher16_aes_compact_encrypt_256
            => (input: *const Block, output: *mut Block, key: *const u8)
        );
        let (input, output) = block.into_raw();
        link();
        // SAFETY: this kernel reads `K` bytes of key and one block, and writes one, all by bytes.
        unsafe { kernel(input, output, self.0.as_ptr()) }
    }
}

/// The last `K` bytes of a key schedule, where decryption starts.
#[repr(C)]
pub struct DecryptKeys<const K: usize>([u8; K]);

impl<const K: usize> DecryptKeys<K> {
    /// Runs the schedule of a key to its end.
    #[inline(always)]
    pub fn new(key: &[u8; K]) -> Self {
        let builder: Builder = for_key_size!(
            cipher16_aes_last_window_128, cipher16_aes_last_window_192, cipher16_aes_last_window_256 => ()
        );
        link();
        // SAFETY: that builder reads and writes `K` bytes.
        unsafe { build(builder, key.as_ptr(), K) }
    }

    /// The keys that undo `keys`.
    #[inline(always)]
    pub fn from_encrypt_keys(keys: &EncryptKeys<K>) -> Self {
        Self::new(&keys.0)
    }

    /// Decrypts one block.
    #[inline(always)]
    pub fn decrypt(&self, block: InOut<'_, '_, Block>) {
        let kernel: BlockKernel = for_key_size!(
            cipher16_aes_compact_decrypt_128, cipher16_aes_compact_decrypt_192, cipher16_aes_compact_decrypt_256
            => (input: *const Block, output: *mut Block, key: *const u8)
        );
        let (input, output) = block.into_raw();
        link();
        // SAFETY: this kernel reads `K` bytes of key and one block, and writes one, all by bytes.
        unsafe { kernel(input, output, self.0.as_ptr()) }
    }
}

/// Both ends of a key schedule.
#[repr(C)]
pub struct BothKeys<const K: usize>(EncryptKeys<K>, DecryptKeys<K>);

impl<const K: usize> BothKeys<K> {
    /// Copies a key, and runs its schedule to the end.
    #[inline(always)]
    pub fn new(key: &[u8; K]) -> Self {
        let builder: Builder = for_key_size!(
            cipher16_aes_both_windows_128, cipher16_aes_both_windows_192, cipher16_aes_both_windows_256 => ()
        );
        link();
        // SAFETY: that builder reads `K` bytes and writes twice as many.
        unsafe { build_over(builder, copier(), key.as_ptr(), K) }
    }

    /// Adds the other end.
    #[inline(always)]
    pub fn from_encrypt_keys(keys: &EncryptKeys<K>) -> Self {
        Self::new(&keys.0)
    }

    /// Encrypts one block.
    #[inline(always)]
    pub fn encrypt(&self, block: InOut<'_, '_, Block>) {
        self.0.encrypt(block);
    }

    /// Decrypts one block.
    #[inline(always)]
    pub fn decrypt(&self, block: InOut<'_, '_, Block>) {
        self.1.decrypt(block);
    }
}

key_state! {
    copier;
    [const K: usize] EncryptKeys<K>,
    [const K: usize] DecryptKeys<K>,
    [const K: usize] BothKeys<K>
}
