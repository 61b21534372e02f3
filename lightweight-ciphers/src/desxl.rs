//! DESXL (Leander, Paar, Poschmann and Schramm, FSE 2007).
//!
//! As in the DES standard, the tables number bits from 1, starting at the most significant.

use cipher16_engine::block::xor;

use crate::types::block_cipher;

block_cipher! {
    /// DESXL. The key is the DESL key, whose parity bits are ignored, then the input whitening,
    /// then the output whitening: eight bytes each.
    Desxl, "DESXL", key: U24, block: U8, encrypt, decrypt, avr: desxl
}

const ROUNDS: usize = 16;

cipher16_asm::flash_table! {
    static PC1: [u8; 56] = [
        57, 49, 41, 33, 25, 17,  9,  1, 58, 50, 42, 34, 26, 18,
        10,  2, 59, 51, 43, 35, 27, 19, 11,  3, 60, 52, 44, 36,
        63, 55, 47, 39, 31, 23, 15,  7, 62, 54, 46, 38, 30, 22,
        14,  6, 61, 53, 45, 37, 29, 21, 13,  5, 28, 20, 12,  4,
    ];

    static PC2: [u8; 48] = [
        14, 17, 11, 24,  1,  5,  3, 28, 15,  6, 21, 10,
        23, 19, 12,  4, 26,  8, 16,  7, 27, 20, 13,  2,
        41, 52, 31, 37, 47, 55, 30, 40, 51, 45, 33, 48,
        44, 49, 39, 56, 34, 53, 46, 42, 50, 36, 29, 32,
    ];

    /// How far the key's halves have turned by each round.
    static TURNS: [u8; ROUNDS] = [1, 2, 4, 6, 8, 10, 12, 14, 15, 17, 19, 21, 23, 25, 27, 28];

    static E: [u8; 48] = [
        32,  1,  2,  3,  4,  5,  4,  5,  6,  7,  8,  9,
         8,  9, 10, 11, 12, 13, 12, 13, 14, 15, 16, 17,
        16, 17, 18, 19, 20, 21, 20, 21, 22, 23, 24, 25,
        24, 25, 26, 27, 28, 29, 28, 29, 30, 31, 32,  1,
    ];

    static P: [u8; 32] = [
        16,  7, 20, 21, 29, 12, 28, 17,  1, 15, 23, 26,  5, 18, 31, 10,
         2,  8, 24, 14, 32, 27,  3,  9, 19, 13, 30,  6, 22, 11,  4, 25,
    ];

    static S: [u8; 64] = [
        14,  5,  7,  2, 11,  8,  1, 15,  0, 10,  9,  4,  6, 13, 12,  3,
         5,  0,  8, 15, 14,  3,  2, 12, 11,  7,  6,  9, 13,  4,  1, 10,
         4,  9,  2, 14,  8,  7, 13,  0, 10, 12, 15,  1,  5, 11,  3,  6,
         9,  6, 15,  5,  3,  8,  4, 11,  7,  1, 12,  2,  0, 14, 10, 13,
    ];
}

type Half = [u8; 4];

fn bit<const N: usize>(bytes: &[u8; N], number: u8) -> u8 {
    let index = usize::from(number.wrapping_sub(1));
    bytes[(index / 8).min(N - 1)] >> (7 - index % 8) & 1
}

/// Bit `j`, from 0, of a round key: `PC2` of the turned halves of `PC1`.
fn round_key_bit(key: &[u8; 24], round: usize, j: usize) -> u8 {
    let unturned = PC2.get(j) - 1;
    let end_of_half = if unturned < 28 { 28 } else { 56 };
    let turned = unturned + TURNS.get(round);
    let position = if turned < end_of_half {
        turned
    } else {
        turned - 28
    };
    bit(key, PC1.get(position.into()))
}

fn f(right: &Half, key: &[u8; 24], round: usize) -> Half {
    let mut j = 0;
    let mut substitute_next_group = || {
        let mut group = 0;
        for _ in 0..6_u8 {
            group = group << 1 | bit(right, E.get(j)) ^ round_key_bit(key, round, j);
            j += 1;
        }
        let (row, column) = (group >> 4 & 2 | group & 1, group >> 1 & 15);
        S.get(usize::from(row << 4 | column))
    };
    let mut substituted = [0; 4];
    for byte in &mut substituted {
        *byte = substitute_next_group() << 4 | substitute_next_group();
    }

    let mut permuted = [0; 4];
    for j in 0..32 {
        permuted[j / 8] = permuted[j / 8] << 1 | bit(&substituted, P.get(j));
    }
    permuted
}

/// DESL, with its round keys in the given order.
fn desl(key: &[u8; 24], block: &mut [u8; 8], rounds: impl Iterator<Item = usize>) {
    let [l0, l1, l2, l3, r0, r1, r2, r3] = *block;
    let (mut left, mut right) = ([l0, l1, l2, l3], [r0, r1, r2, r3]);
    for round in rounds {
        xor(&mut left, &f(&right, key, round));
        (left, right) = (right, left);
    }
    block[..4].copy_from_slice(&right);
    block[4..].copy_from_slice(&left);
}

fn encrypt(key: &[u8; 24], block: &mut [u8; 8]) {
    xor(block, &key[8..16]);
    desl(key, block, 0..ROUNDS);
    xor(block, &key[16..]);
}

fn decrypt(key: &[u8; 24], block: &mut [u8; 8]) {
    xor(block, &key[16..]);
    desl(key, block, (0..ROUNDS).rev());
    xor(block, &key[8..16]);
}
