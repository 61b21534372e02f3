//! Kernels of the modes of operation.

/// A value at an even address, which kernels may read and write by words.
#[derive(Clone, Copy, Default)]
#[repr(C, align(2))]
pub struct Aligned<T>(pub T);
