//! AES as FIPS 197 describes it, for any CPU.

// A CPU with kernels uses only part of this module.
#![cfg_attr(
    all(feature = "asm", any(target_arch = "msp430", target_arch = "avr")),
    allow(dead_code, unused_imports, unused_macros)
)]

pub(crate) mod on_the_fly;
pub(crate) mod round;
pub(crate) mod schedule;
pub(crate) mod stored;
