//! SEA(96,8) (Standaert, Piret, Gershenfeld and Quisquater, CARDIS 2006).

use core::mem::swap;

use cipher16_engine::block::xor;

use crate::{
    bits::{rotate_byte_left, rotate_byte_right},
    types::block_cipher,
};

block_cipher! {
    /// SEA with a 96-bit block and key, 8-bit words and 93 rounds.
    /// **[No independent vector confirms it](crate#sea).**
    Sea96, "SEA(96,8)", key: U12, block: U12, encrypt, decrypt, avr: sea96
}

/// The key schedule runs up to `X[46]` and back down, which makes 93 rounds.
const MIDDLE: u8 = 46;

/// The words `x5` to `x0`.
type Half = [u8; 6];

fn halves(bytes: &[u8; 12]) -> (Half, Half) {
    let [a, b, c, d, e, f, rest @ ..] = *bytes;
    ([a, b, c, d, e, f], rest)
}

/// The S-box and the bit rotation: `F`, once its key is added.
fn substitute_and_rotate(x: &mut Half) {
    for [s, q, p] in x.as_chunks_mut().0 {
        *p ^= *q & *s;
        *q ^= *p & *s;
        *s ^= *p | *q;
        (*p, *s) = (p.rotate_right(1), s.rotate_left(1));
    }
}

fn f(mut x: Half, key: &Half) -> Half {
    for (x, k) in x.iter_mut().zip(key) {
        *x = x.wrapping_add(*k);
    }
    substitute_and_rotate(&mut x);
    x
}

/// From `X[i - 2]` and `X[i - 1]` to `X[i - 1]` and `X[i]`; or, on the way down, from `X[i]` and
/// `X[i - 1]` to `X[i - 1]` and `X[i - 2]`.
fn key_round(previous: &mut Half, current: &mut Half, i: u8) {
    let mut x = *current;
    x[5] = x[5].wrapping_add(i);
    substitute_and_rotate(&mut x);
    rotate_byte_left(&mut x);
    xor(previous, &x);
    swap(previous, current);
}

/// Both directions. `combine` turns `L` and the output of `F` into the new `R`.
fn feistel(key: &[u8; 12], block: &mut [u8; 12], combine: impl Fn(&mut Half, &Half)) {
    let (mut left, mut right) = halves(block);
    let mut data_round = |round_key: &Half| {
        combine(&mut left, &f(right, round_key));
        swap(&mut left, &mut right);
    };

    let (mut previous, mut current) = halves(key);
    for i in 1..MIDDLE + 1 {
        data_round(&current);
        key_round(&mut previous, &mut current, i);
    }
    data_round(&current);
    swap(&mut previous, &mut current);
    for i in (1..MIDDLE + 1).rev() {
        data_round(&current);
        key_round(&mut previous, &mut current, i);
    }

    block[..6].copy_from_slice(&right);
    block[6..].copy_from_slice(&left);
}

fn encrypt(key: &[u8; 12], block: &mut [u8; 12]) {
    feistel(key, block, |left, f| {
        rotate_byte_left(left);
        xor(left, f);
    });
}

fn decrypt(key: &[u8; 12], block: &mut [u8; 12]) {
    feistel(key, block, |left, f| {
        xor(left, f);
        rotate_byte_right(left);
    });
}
