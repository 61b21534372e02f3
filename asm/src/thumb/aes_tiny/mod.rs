//! The smallest AES-128 encryption.

#[path = "../../msp430/aes_tiny/copy.rs"]
mod copy;

pub use copy::copied;

// Apart from the kernels, whose braces rule out a template.
core::arch::global_asm!(".set .Ltiny_sbox_table, {}", sym crate::aes_field::SBOX);
core::arch::global_asm!(include_str!("encrypt.s"), options(raw));

macro_rules! variants {
    ($($variant:ident),+) => {$(
        #[doc = concat!("The kernel with the `", stringify!($variant), "` form of the S-box.")]
        pub mod $variant {
            // SAFETY: the kernel touches only these arrays (rule 1), a byte at a time (rule 2). It
            // follows the C convention (rule 3) and keeps nothing below the stack pointer (rule 4).
            unsafe extern "C" {
                /// Encrypts a block in place.
                #[link_name = concat!("cipher16_aes_tiny_", stringify!($variant), "_encrypt")]
                pub safe fn encrypt(key: &[u8; 16], block: &mut [u8; 16]);
            }
        }
    )+};
}

variants!(computed, unrolled2, unrolled4, unrolled8, table);
