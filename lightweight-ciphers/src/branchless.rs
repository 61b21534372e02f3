//! Arithmetic on secrets, written so that the compiler finds no comparison to branch on.

use core::hint::black_box;

/// All ones if the lowest bit of `x` is set, and zero if not.
#[inline]
pub(crate) fn mask(x: u16) -> u16 {
    black_box(x & 1).wrapping_neg()
}

/// All ones if `x` is zero, and zero if not.
#[inline]
pub(crate) fn zero_mask(x: u16) -> u16 {
    mask((!x & black_box(x.wrapping_sub(1))) >> 15)
}

/// The carry out of `a + b`: the top bit of their mean.
#[inline]
pub(crate) fn carry(a: u16, b: u16) -> u16 {
    mean(a, b) >> 15
}

/// `(a + b) / 2`, without overflow.
#[inline]
pub(crate) fn mean(a: u16, b: u16) -> u16 {
    (a & b).wrapping_add(black_box(a ^ b) >> 1)
}

/// `2x` in the field of AES.
#[inline]
pub(crate) fn double(x: u8) -> u8 {
    x << 1 ^ mask(u16::from(x >> 7)) as u8 & 0x1b
}
