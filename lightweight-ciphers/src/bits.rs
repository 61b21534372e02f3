//! Byte strings as big-endian numbers, with no integer wider than 16 bits.
//!
//! Offsets and counts are public.

/// The first `N` big-endian words of `bytes`.
pub(crate) fn to_words<const N: usize>(bytes: &[u8]) -> [u16; N] {
    let mut words = [0; N];
    for (word, pair) in words.iter_mut().zip(bytes.as_chunks().0) {
        *word = u16::from_be_bytes(*pair);
    }
    words
}

/// Undoes [`to_words`].
pub(crate) fn put_words(bytes: &mut [u8], words: &[u16]) {
    for (pair, word) in bytes.as_chunks_mut().0.iter_mut().zip(words) {
        *pair = word.to_be_bytes();
    }
}

/// Moves the first byte to the end.
pub(crate) fn rotate_byte_left(bytes: &mut [u8]) {
    let mut moving = bytes.first().copied().unwrap_or(0);
    for byte in bytes.iter_mut().rev() {
        core::mem::swap(byte, &mut moving);
    }
}

/// Moves the last byte to the front.
pub(crate) fn rotate_byte_right(bytes: &mut [u8]) {
    let mut moving = bytes.last().copied().unwrap_or(0);
    for byte in bytes {
        core::mem::swap(byte, &mut moving);
    }
}

/// A 32-bit word. On the MSP430 a `u32` adds with a branch, and rotates with a library call.
#[derive(Clone, Copy)]
pub(crate) struct Word32 {
    high: u16,
    low: u16,
}

impl Word32 {
    pub(crate) const ZERO: Self = Self::new(0, 0);

    pub(crate) const fn new(high: u16, low: u16) -> Self {
        Self { high, low }
    }

    /// The first `N` big-endian words of `bytes`.
    pub(crate) fn load<const N: usize>(bytes: &[u8]) -> [Self; N] {
        let mut words = [Self::ZERO; N];
        for (word, &[a, b, c, d]) in words.iter_mut().zip(bytes.as_chunks().0) {
            *word = Self::new(u16::from_be_bytes([a, b]), u16::from_be_bytes([c, d]));
        }
        words
    }

    /// Undoes [`load`](Self::load).
    pub(crate) fn store(bytes: &mut [u8], words: &[Self]) {
        for (four, word) in bytes.as_chunks_mut::<4>().0.iter_mut().zip(words) {
            put_words(four, &[word.high, word.low]);
        }
    }

    /// Rotates left by 1 to 15 bits.
    #[inline(always)]
    pub(crate) fn rotate_left(self, count: u8) -> Self {
        self << count | Self::new(0, self.high >> (16 - count))
    }

    /// Rotates right by 1 to 15 bits.
    #[inline(always)]
    pub(crate) fn rotate_right(self, count: u8) -> Self {
        self >> count | Self::new(self.low << (16 - count), 0)
    }
}

macro_rules! bitwise {
    ($($operator:ident::$method:ident),+) => {$(
        impl core::ops::$operator for Word32 {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self::new(self.high.$method(other.high), self.low.$method(other.low))
            }
        }
    )+};
}

bitwise!(BitAnd::bitand, BitOr::bitor, BitXor::bitxor);

impl core::ops::BitXorAssign for Word32 {
    #[inline(always)]
    fn bitxor_assign(&mut self, other: Self) {
        *self = *self ^ other;
    }
}

impl core::ops::Not for Word32 {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self::new(!self.high, !self.low)
    }
}

/// By 1 to 15 bits.
impl core::ops::Shl<u8> for Word32 {
    type Output = Self;

    #[inline(always)]
    fn shl(self, count: u8) -> Self {
        Self::new(
            self.high << count | self.low >> (16 - count),
            self.low << count,
        )
    }
}

/// By 1 to 15 bits.
impl core::ops::Shr<u8> for Word32 {
    type Output = Self;

    #[inline(always)]
    fn shr(self, count: u8) -> Self {
        Self::new(
            self.high >> count,
            self.low >> count | self.high << (16 - count),
        )
    }
}

/// Modulo 2^32.
impl core::ops::Add for Word32 {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let carry = crate::branchless::carry(self.low, other.low);
        Self::new(
            self.high.wrapping_add(other.high).wrapping_add(carry),
            self.low.wrapping_add(other.low),
        )
    }
}

/// Modulo 2^32.
impl core::ops::Sub for Word32 {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        !(!self + other)
    }
}
