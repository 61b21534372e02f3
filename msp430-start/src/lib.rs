#![doc = include_str!("../README.md")]
#![no_std]
// This keeps the crate out of LTO, where all assembly joins one unit, and a weak symbol would clash with the firmware's own.
#![no_builtins]
#![cfg_attr(
    target_arch = "msp430",
    feature(asm_experimental_arch),
    allow(unsafe_code)
)]

#[cfg(all(target_arch = "msp430", feature = "rt"))]
use msp430_rt as _;

#[cfg(target_arch = "msp430")]
core::arch::global_asm!(
    include_str!("reset.s"),
    include_str!("arithmetic.s"),
    include_str!("float.s"),
    include_str!("memory.s")
);
