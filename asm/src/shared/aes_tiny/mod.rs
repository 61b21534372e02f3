//! The safe side of the smallest AES.

by_cpu! {
    if all();
    msp430 | avr => { pub(crate) mod job; }
    _ => {}
}

/// Declares a module for each form of the S-box, and fills it by the listed macros.
macro_rules! tiny_variants {
    ($($functions:ident),+) => {
        /// The S-box is computed, a bit for each turn of the multiplication loop.
        pub mod computed { $($functions!("computed");)+ }
        /// Two bits for each turn.
        pub mod unrolled2 { $($functions!("unrolled2");)+ }
        /// Four bits for each turn.
        pub mod unrolled4 { $($functions!("unrolled4");)+ }
        /// The multiplication has no loop.
        pub mod unrolled8 { $($functions!("unrolled8");)+ }
        /// The S-box is looked up.
        pub mod table { $($functions!("table");)+ }
    };
}

macro_rules! tiny_encrypt {
    ($variant:literal) => {
        /// Encrypts a block in place.
        #[inline(always)]
        pub fn encrypt(key: &[u8; 16], block: &mut [u8; 16]) {
            unsafe extern "C" {
                #[link_name = concat!("cipher16_aes_tiny_", $variant, "_encrypt")]
                fn kernel(key: &[u8; 16], block: &mut [u8; 16]);
            }
            super::link();
            // SAFETY: the kernel touches these two arrays, by bytes, and what it pushes.
            unsafe { kernel(key, block) }
        }
    };
}

#[allow(unused_macros, reason = "the Cortex-M0's kernel only encrypts")]
macro_rules! tiny_crypt_and_gcm {
    ($variant:literal) => {
        use super::{Direction, GcmJob, link};

        unsafe extern "C" {
            #[link_name = concat!("cipher16_aes_tiny_", $variant, "_crypt")]
            fn crypt_block(key: &[u8; 16], block: &mut [u8; 16], direction: Direction);
            #[link_name = concat!("cipher16_aes_tiny_", $variant, "_gcm_crypt")]
            fn crypt_text<'a, 'b>(job: &'a mut GcmJob<'b>) -> &'a mut GcmJob<'b>;
            #[link_name = concat!("cipher16_aes_tiny_", $variant, "_gcm_tag")]
            fn write_tag<'a>(job: &'a mut GcmJob<'_>) -> &'a [u8; 16];
        }

        /// Encrypts or decrypts a block in place.
        #[inline(always)]
        pub fn crypt(key: &[u8; 16], block: &mut [u8; 16], direction: Direction) {
            link();
            // SAFETY: the kernel touches these two arrays, by bytes, and what it pushes. It takes
            // the stride modulo 16.
            unsafe { crypt_block(key, block, direction) }
        }

        /// Encrypts or decrypts the job's text. Returning the job spares its caller a register.
        #[inline(always)]
        pub fn gcm_crypt<'a, 'b>(job: &'a mut GcmJob<'b>) -> &'a mut GcmJob<'b> {
            link();
            // SAFETY: the job borrows all that it points to, with true lengths. Only the job itself
            // is used by words, and its pointers align it.
            unsafe { crypt_text(job) }
        }

        /// The tag of the job's header and text, which is taken as ciphertext.
        #[inline(always)]
        pub fn gcm_tag<'a>(job: &'a mut GcmJob<'_>) -> &'a [u8; 16] {
            link();
            // SAFETY: as for `gcm_crypt`. The kernel writes all of the tag, which starts the job.
            unsafe { write_tag(job) }
        }
    };
}
