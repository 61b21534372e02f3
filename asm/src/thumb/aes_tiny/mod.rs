//! The smallest AES-128 encryption.

tiny_variants!(tiny_encrypt);

kernels!(files: ["encrypt.s"], SBOX = sym crate::aes_field::SBOX);
