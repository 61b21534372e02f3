//! The safe side of the kernels, which is the same on the MSP430 and on AVR.

use core::marker::PhantomData;
use core::mem::MaybeUninit;

/// Which way `crypt` runs. The value is the stride of `ShiftRows`.
#[derive(Clone, Copy)]
#[repr(u8)]
pub enum Direction {
    /// The cipher.
    Encrypt = 5,
    /// The inverse cipher.
    Decrypt = 13,
}

/// One GCM message, and the kernels' room to work on it.
#[repr(C)]
pub struct GcmJob<'a> {
    tag: MaybeUninit<[u8; 16]>,
    block: MaybeUninit<[u8; 16]>,
    key: &'a [u8; 16],
    nonce: &'a [u8; 12],
    header: *const u8,
    header_length: usize,
    text: *mut u8,
    text_length: usize,
    buffers: PhantomData<&'a mut [u8]>,
}

impl<'a> GcmJob<'a> {
    /// A job on `text`, in place.
    #[inline(always)]
    pub fn new(
        key: &'a [u8; 16],
        nonce: &'a [u8; 12],
        header: &'a [u8],
        text: &'a mut [u8],
    ) -> Self {
        Self {
            tag: MaybeUninit::uninit(),
            block: MaybeUninit::uninit(),
            key,
            nonce,
            header: header.as_ptr(),
            header_length: header.len(),
            text_length: text.len(),
            text: text.as_mut_ptr(),
            buffers: PhantomData,
        }
    }
}

// The offsets in `job.s`.
const _: () = {
    use core::mem::offset_of;
    assert!(offset_of!(GcmJob, block) == 16 && offset_of!(GcmJob, key) == 32);
    assert!(offset_of!(GcmJob, header) == 36 && offset_of!(GcmJob, text_length) == 42);
};

macro_rules! variants {
    ($($(#[$doc:meta])* $variant:ident,)+) => {$(
        $(#[$doc])*
        pub mod $variant {
            use super::{Direction, GcmJob};

            // SAFETY: the kernels touch only what these types cover (rule 1), and use word accesses
            // only on the stack and in the job, which its pointers align (rule 2). They follow the
            // C convention (rule 3) and keep nothing below the stack pointer (rule 4).
            unsafe extern "C" {
                /// Encrypts a block in place.
                #[link_name = concat!("cipher16_aes_tiny_", stringify!($variant), "_encrypt")]
                pub safe fn encrypt(key: &[u8; 16], block: &mut [u8; 16]);

                /// Encrypts or decrypts a block in place.
                #[link_name = concat!("cipher16_aes_tiny_", stringify!($variant), "_crypt")]
                pub safe fn crypt(key: &[u8; 16], block: &mut [u8; 16], direction: Direction);

                /// Encrypts or decrypts the job's text.
                #[link_name = concat!("cipher16_aes_tiny_", stringify!($variant), "_gcm_crypt")]
                pub safe fn gcm_crypt(job: &mut GcmJob<'_>);

                #[link_name = concat!("cipher16_aes_tiny_", stringify!($variant), "_gcm_tag")]
                safe fn write_tag(job: &mut GcmJob<'_>);
            }

            /// The tag of the job's header and text, which is taken as ciphertext.
            #[inline(always)]
            pub fn gcm_tag<'a>(job: &'a mut GcmJob<'_>) -> &'a [u8; 16] {
                write_tag(job);
                // SAFETY: the kernel has written all of it.
                unsafe { job.tag.assume_init_ref() }
            }
        }
    )+};
}

variants! {
    /// The S-box is computed, a bit for each turn of the multiplication loop.
    computed,
    /// Two bits for each turn.
    unrolled2,
    /// Four bits for each turn.
    unrolled4,
    /// The multiplication has no loop.
    unrolled8,
    /// The S-box is looked up.
    table,
}
