//! The kernels' twins, in Rust.

mod block;
mod gcm;
mod sbox;

pub(super) use block::Direction;
pub(super) use gcm::GcmJob;

macro_rules! variants {
    ($($variant:ident: $sbox:ident,)+) => {$(
        pub(super) mod $variant {
            use super::{Direction, GcmJob, block, sbox::$sbox};

            cipher16_asm::by_cpu! {
                if feature = "asm";
                thumb => {
                    pub(crate) use cipher16_asm::native::aes_tiny::$variant::encrypt;
                }
                _ => {
                    #[inline(always)]
                    pub(crate) fn encrypt(key: &[u8; 16], block: &mut [u8; 16]) {
                        block::encrypt::<$sbox>(key, block);
                    }
                }
            }

            #[inline(always)]
            pub(crate) fn crypt(key: &[u8; 16], block: &mut [u8; 16], direction: Direction) {
                match direction {
                    Direction::Encrypt => encrypt(key, block),
                    Direction::Decrypt => block::decrypt::<$sbox>(key, block),
                }
            }

            #[inline(always)]
            pub(crate) fn gcm_crypt<'a, 'b>(job: &'a mut GcmJob<'b>) -> &'a mut GcmJob<'b> {
                job.crypt(encrypt);
                job
            }

            #[inline(always)]
            pub(crate) fn gcm_tag<'a>(job: &'a mut GcmJob<'_>) -> &'a [u8; 16] {
                job.tag(encrypt)
            }
        }
    )+};
}

// In Rust, unrolling is the compiler's choice.
variants! {
    computed: Computed,
    unrolled2: Computed,
    unrolled4: Computed,
    unrolled8: Computed,
    table: Table,
}
