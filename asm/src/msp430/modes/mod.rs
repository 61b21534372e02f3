//! Kernels of the modes of operation.

pub mod bytes;
mod fields;

pub use fields::*;

/// Assembles a file of kernels.
macro_rules! kernels {
    ($file:literal) => {
        core::arch::global_asm!(
            crate::function_macros!(),
            include_str!("common.s"),
            include_str!($file),
            options(raw)
        );
    };
}
use kernels;

/// A value at an even address, which kernels may read and write by words.
#[derive(Clone, Copy, Default)]
#[repr(C, align(2))]
pub struct Aligned<T>(pub T);
