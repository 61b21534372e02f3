//! IDEA (Lai and Massey, 1991).

use crate::{
    bits::{put_words, to_words},
    branchless::{carry, mask, mean, zero_mask},
    types::block_cipher,
};

block_cipher! {
    /// IDEA. No schedule is stored, so decryption inverts 18 subkeys for each block and is several
    /// times slower than encryption.
    Idea, "IDEA", key: U16, block: U8, encrypt, decrypt, avr: idea
}

const SUBKEYS_A_ROUND: u8 = 6;
/// The first subkey of the output step, which follows eight rounds.
const OUTPUT_STEP: u8 = 8 * SUBKEYS_A_ROUND;

type State = [u16; 4];

/// `a * b` modulo 65537, where 0 stands for 65536.
fn multiply(a: u16, b: u16) -> u16 {
    let (mut high, mut low) = (0, 0_u16);
    let (mut shifted_a, mut shifted_b) = (a, b);
    for _ in 0..16_u8 {
        let bit = mask(shifted_b);
        high = mean(high, a & bit);
        low = low.wrapping_add(shifted_a & bit);
        shifted_a <<= 1;
        shifted_b >>= 1;
    }
    let borrow = carry(!low, high);
    let if_either_is_zero = 1_u16.wrapping_sub(a).wrapping_sub(b);
    low.wrapping_sub(high).wrapping_add(borrow) | zero_mask(low | high) & if_either_is_zero
}

/// `x` to the power 65535. Each pass doubles the number of ones in the exponent.
fn invert(mut x: u16) -> u16 {
    for pass in 0..4_u8 {
        let mut shifted = x;
        for _ in 0..1_u8 << pass {
            shifted = multiply(shifted, shifted);
        }
        x = multiply(shifted, x);
    }
    x
}

/// `z[n]`: the key turns by 25 bits for every eight subkeys.
fn subkey(key: &[u8; 16], n: u8) -> u16 {
    let mut offset = usize::from(n % 8) * 16;
    for _ in 0..n / 8 {
        // Hidden from the compiler, which would turn the loop into a multiplication.
        offset = core::hint::black_box(offset + 25) % 128;
    }
    let byte = |i: usize| key[(offset / 8 + i) % 16];
    let shift = offset % 8;
    u16::from_be_bytes([byte(0), byte(1)]) << shift | u16::from(byte(2)) << shift >> 8
}

fn mix_keys(x: &mut State, [z1, z2, z3, z4]: [u16; 4]) {
    *x = [
        multiply(x[0], z1),
        x[1].wrapping_add(z2),
        x[2].wrapping_add(z3),
        multiply(x[3], z4),
    ];
}

/// The multiply-add structure, which is its own inverse.
fn multiply_add(x: &mut State, z5: u16, z6: u16) {
    let [a, b, c, d] = *x;
    let e = multiply(a ^ c, z5);
    let f = multiply((b ^ d).wrapping_add(e), z6);
    let g = e.wrapping_add(f);
    *x = [a ^ f, b ^ g, c ^ f, d ^ g];
}

fn cross(x: &mut State) {
    (x[1], x[2]) = (x[2], x[1]);
}

fn encrypt(key: &[u8; 16], block: &mut [u8; 8]) {
    let mut x = to_words(block);
    let mut n = 0;
    loop {
        let z = |j| subkey(key, n + j);
        mix_keys(&mut x, [z(0), z(1), z(2), z(3)]);
        if n == OUTPUT_STEP {
            break;
        }
        multiply_add(&mut x, z(4), z(5));
        n += SUBKEYS_A_ROUND;
        if n != OUTPUT_STEP {
            cross(&mut x);
        }
    }
    put_words(block, &x);
}

fn decrypt(key: &[u8; 16], block: &mut [u8; 8]) {
    let mut x = to_words(block);
    let mut n = OUTPUT_STEP;
    loop {
        let z = |j| subkey(key, n + j);
        let inverses = [
            invert(z(0)),
            z(1).wrapping_neg(),
            z(2).wrapping_neg(),
            invert(z(3)),
        ];
        mix_keys(&mut x, inverses);
        if n == 0 {
            break;
        }
        if n != OUTPUT_STEP {
            cross(&mut x);
        }
        n -= SUBKEYS_A_ROUND;
        multiply_add(&mut x, subkey(key, n + 4), subkey(key, n + 5));
    }
    put_words(block, &x);
}

#[cfg(test)]
mod tests {
    use super::*;

    fn value(word: u16) -> u64 {
        if word == 0 { 65536 } else { word.into() }
    }

    #[test]
    fn multiplies_modulo_65537() {
        for a in [0, 1, 2, 255, 256, 0x7fff, 0x8000, 0x8001, 0xffff] {
            for b in (0..=u16::MAX).step_by(15).chain([1, 2, 256, 0x8000]) {
                assert_eq!(value(multiply(a, b)), value(a) * value(b) % 65537);
            }
            assert_eq!(multiply(a, invert(a)), 1);
        }
    }
}
