//! The field arithmetic and the stream, by kernels or in Rust.
//!
//! A backend has the items of [`portable`], and takes from there what it has no kernel for. Each hash
//! is a module with a `Table`, `new` and `absorb`.

#[cfg_attr(
    any(target_arch = "avr", target_arch = "msp430"),
    allow(dead_code, unused_imports)
)]
mod portable;

use cipher::consts::U16;
use cipher16_asm::Secret;
use cipher16_engine::Block;

cipher16_asm::by_cpu! {
    if feature = "asm";
    msp430 => {
        mod msp430;
        pub(crate) mod steps;
        pub(crate) use msp430::*;
    }
    avr => {
        mod avr;
        pub(crate) mod steps;
        pub(crate) use avr::*;
    }
    _ => {
        pub(crate) use portable::*;
    }
}

/// OCB3's `L_*`, `L_$` and table. Each is twice the one before.
pub(crate) type Masks = Secret<[Block<U16>; 14]>;
