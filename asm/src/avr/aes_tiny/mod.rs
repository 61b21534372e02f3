//! The smallest AES-128, and GCM over it.

#[path = "../../msp430/aes_tiny/bindings.rs"]
mod bindings;
#[path = "../../msp430/aes_tiny/copy.rs"]
mod copy;

pub use bindings::*;
pub use copy::copied;

/// Carries the kernels, since `global_asm!` lacks most AVR instructions. Being exported keeps it
/// until it has been assembled; nothing calls it, so the linker then drops it.
#[unsafe(no_mangle)]
#[inline(never)]
extern "C" fn cipher16_aes_tiny_kernels() {
    // SAFETY: all of it goes into other sections, so no instruction runs here.
    unsafe {
        core::arch::asm!(
            ".set .Ltiny_sbox_table, {SBOX}",
            crate::function_macros!(),
            include_str!("../../msp430/aes_tiny/job.s"),
            include_str!("steps.s"),
            include_str!("encrypt.s"),
            include_str!("crypt_table.s"),
            include_str!("crypt.s"),
            include_str!("gcm.s"),
            include_str!("../../msp430/aes_tiny/variants.s"),
            SBOX = sym crate::aes_field::SBOX,
        );
    }
}
