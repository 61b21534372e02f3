//! Arithmetic on words of 2 to 8 bytes, without `u64`.
//!
//! On the MSP430 the compiler carries between the halves of a `u64` with a branch, and it calls a
//! helper for any wide shift whose count is not a constant.

use core::ops::{Add, BitXor, Sub};

/// A number of `N` bytes. Bits beyond those are zero.
#[derive(Clone, Copy)]
pub(crate) struct Word<const N: usize> {
    low: u32,
    high: u32,
}

impl<const N: usize> Word<N> {
    const HAS_HIGH: bool = N > 4;
    /// The width of the half that holds the word's top bit.
    const TOP_BITS: u32 = 8 * if Self::HAS_HIGH { N - 4 } else { N } as u32;
    const TOP_MASK: u32 = u32::MAX >> (32 - Self::TOP_BITS);

    #[inline(always)]
    fn truncated(low: u32, high: u32) -> Self {
        if Self::HAS_HIGH {
            let high = high & Self::TOP_MASK;
            Self { low, high }
        } else {
            let low = low & Self::TOP_MASK;
            Self { low, high: 0 }
        }
    }

    #[inline(always)]
    pub(crate) fn load(bytes: &[u8; N]) -> Self {
        let byte = |i: usize| if i < N { bytes[i] } else { 0 };
        Self {
            low: u32::from_le_bytes([byte(0), byte(1), byte(2), byte(3)]),
            high: u32::from_le_bytes([byte(4), byte(5), byte(6), byte(7)]),
        }
    }

    #[inline(always)]
    pub(crate) fn store(self, bytes: &mut [u8; N]) {
        let halves = [self.low.to_le_bytes(), self.high.to_le_bytes()];
        bytes.copy_from_slice(&halves.as_flattened()[..N]);
    }

    #[inline(always)]
    pub(crate) fn rotate_left<const BY: u32>(self) -> Self {
        if N == 2 {
            return Self::truncated((self.low as u16).rotate_left(BY).into(), 0);
        }
        let top = if Self::HAS_HIGH { self.high } else { self.low };
        Self::truncated(
            self.low << BY | top >> const { Self::TOP_BITS - BY },
            self.high << BY | self.low >> const { 32 - BY },
        )
    }

    #[inline(always)]
    pub(crate) fn rotate_right<const BY: u32>(self) -> Self {
        if N == 2 {
            return Self::truncated((self.low as u16).rotate_right(BY).into(), 0);
        }
        let wrapped = self.low << const { Self::TOP_BITS - BY };
        let into_low = if Self::HAS_HIGH {
            self.high << const { 32 - BY }
        } else {
            wrapped
        };
        Self::truncated(self.low >> BY | into_low, self.high >> BY | wrapped)
    }
}

impl<const N: usize> From<u8> for Word<N> {
    #[inline(always)]
    fn from(number: u8) -> Self {
        Self::truncated(number.into(), 0)
    }
}

/// The carry out of `a + b = sum`, without a comparison, which may compile to a branch.
#[inline(always)]
fn carry(a: u32, b: u32, sum: u32) -> u32 {
    ((a & b) | ((a | b) & !sum)) >> 31
}

impl<const N: usize> Add for Word<N> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        let low = self.low.wrapping_add(other.low);
        let high = self.high.wrapping_add(other.high);
        Self::truncated(low, high.wrapping_add(carry(self.low, other.low, low)))
    }
}

impl<const N: usize> Sub for Word<N> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        let low = self.low.wrapping_sub(other.low);
        let high = self.high.wrapping_sub(other.high);
        Self::truncated(low, high.wrapping_sub(carry(low, other.low, self.low)))
    }
}

impl<const N: usize> BitXor for Word<N> {
    type Output = Self;

    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        Self {
            low: self.low ^ other.low,
            high: self.high ^ other.high,
        }
    }
}
