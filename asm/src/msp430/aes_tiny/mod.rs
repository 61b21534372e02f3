//! The smallest AES-128, and GCM over it.

pub use crate::shared::aes_tiny::job::{Direction, GcmJob};

tiny_variants!(tiny_encrypt, tiny_crypt_and_gcm);

kernels!(
    files: [
        "../../shared/aes_tiny/job.s", "steps.s", "encrypt.s", "crypt.s", "gcm.s",
        "../../shared/aes_tiny/variants.s"
    ],
    SBOX = sym crate::aes_field::SBOX,
    INVERSE_SBOX = sym crate::aes_field::INVERSE_SBOX,
);
