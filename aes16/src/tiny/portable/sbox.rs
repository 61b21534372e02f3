//! The S-box: computed by one multiplication in two rings, or looked up.

use core::hint::black_box;

use cipher16_asm::aes_field::{INVERSE_SBOX, SBOX};

/// x⁸ + x⁴ + x³ + x + 1, without its leading term: the field of AES.
pub(super) const FIELD: u8 = 0x1b;
/// x⁸ + 1, likewise. Here a product is a sum of rotations, as the S-box's affine map is.
const ROTATIONS: u8 = 0x01;

pub(super) trait Sbox {
    fn forward(byte: u8) -> u8;
    fn inverse(byte: u8) -> u8;
}

pub(super) struct Computed;

impl Sbox for Computed {
    fn forward(byte: u8) -> u8 {
        multiply(invert(byte), 0x1f, ROTATIONS) ^ 0x63
    }

    fn inverse(byte: u8) -> u8 {
        invert(multiply(byte, 0x4a, ROTATIONS) ^ 0x05)
    }
}

pub(super) struct Table;

impl Sbox for Table {
    fn forward(byte: u8) -> u8 {
        SBOX.get(byte.into())
    }

    fn inverse(byte: u8) -> u8 {
        INVERSE_SBOX.get(byte.into())
    }
}

/// All ones if `bit` is 1, and zero if it is 0. Hidden from the compiler, which would branch on it.
#[inline(always)]
pub(super) fn mask(bit: u8) -> u8 {
    black_box(bit).wrapping_neg()
}

/// `byte` times x, modulo x⁸ + `modulus`.
#[inline(always)]
pub(super) fn double(byte: u8, modulus: u8) -> u8 {
    (byte << 1) ^ (mask(byte >> 7) & modulus)
}

/// `a` times `b`, modulo x⁸ + `modulus`.
#[inline(never)]
fn multiply(mut a: u8, mut b: u8, modulus: u8) -> u8 {
    let mut product = 0;
    for _ in 0..8u8 {
        product ^= mask(b & 1) & a;
        a = double(a, modulus);
        b >>= 1;
    }
    product
}

/// `byte` to the power 254: its inverse in the field, or zero for zero.
fn invert(byte: u8) -> u8 {
    let mut power = byte;
    for turn in 0..13u8 {
        let factor = if turn & 1 == 0 { power } else { byte };
        power = multiply(power, factor, FIELD);
    }
    power
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_computed_sbox_is_the_table() {
        for byte in 0..=u8::MAX {
            assert_eq!(Computed::forward(byte), Table::forward(byte));
            assert_eq!(Computed::inverse(byte), Table::inverse(byte));
        }
    }
}
