//! The smallest AES-128, and GCM over it.

mod bindings;
mod copy;

pub use bindings::*;
pub use copy::copied;

use crate::aes_field::{INVERSE_SBOX, SBOX};

core::arch::global_asm!(
    ".set .Ltiny_sbox_table, {SBOX}",
    ".set .Ltiny_inverse_table, {INVERSE_SBOX}",
    crate::function_macros!(),
    include_str!("job.s"),
    include_str!("steps.s"),
    include_str!("encrypt.s"),
    include_str!("crypt.s"),
    include_str!("gcm.s"),
    include_str!("variants.s"),
    SBOX = sym SBOX,
    INVERSE_SBOX = sym INVERSE_SBOX,
);
