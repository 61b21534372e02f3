//! HIGHT (Hong et al., CHES 2006).

use crate::{
    bits::{rotate_byte_left, rotate_byte_right},
    types::block_cipher,
};

block_cipher! {
    /// HIGHT, in the byte order of KISA's code. The Internet-Draft prints its strings reversed.
    Hight, "HIGHT", key: U16, block: U8, encrypt, decrypt, avr: hight
}

const ROUNDS: usize = 32;
/// Where the whitening bytes `WK[0..3]` and `WK[4..7]` start in the key.
const INPUT_WHITENING: usize = 12;
const OUTPUT_WHITENING: usize = 0;

cipher16_asm::flash_table! {
    /// The states of a 7-bit LFSR.
    static DELTA: [u8; 128] = {
        let mut d = [0x5a; 128];
        let mut i = 0;
        while i < 127 {
            d[i + 1] = d[i] >> 1 | ((d[i] ^ d[i] >> 3) & 1) << 6;
            i += 1;
        }
        d
    };
}

fn f0(x: u8) -> u8 {
    x.rotate_left(1) ^ x.rotate_left(2) ^ x.rotate_left(7)
}

fn f1(x: u8) -> u8 {
    x.rotate_left(3) ^ x.rotate_left(4) ^ x.rotate_left(6)
}

/// `SK[n]`.
fn subkey(key: &[u8; 16], n: usize) -> u8 {
    let m = n.wrapping_sub(n / 16) % 8;
    key[m | n & 8].wrapping_add(DELTA.get(n))
}

/// `combine` adds to encrypt and subtracts to decrypt, here and in [`mix`].
fn whiten(x: &mut [u8; 8], key: &[u8; 16], start: usize, combine: impl Fn(u8, u8) -> u8) {
    let wk = |i: usize| key[(start + i) % 16];
    x[0] = combine(x[0], wk(0));
    x[2] ^= wk(1);
    x[4] = combine(x[4], wk(2));
    x[6] ^= wk(3);
}

fn mix(x: &mut [u8; 8], key: &[u8; 16], round: usize, combine: impl Fn(u8, u8) -> u8) {
    let sk = |i| subkey(key, 4 * round + i);
    x[1] = combine(x[1], f1(x[0]) ^ sk(0));
    x[3] ^= f0(x[2]).wrapping_add(sk(1));
    x[5] = combine(x[5], f1(x[4]) ^ sk(2));
    x[7] ^= f0(x[6]).wrapping_add(sk(3));
}

fn encrypt(key: &[u8; 16], x: &mut [u8; 8]) {
    whiten(x, key, INPUT_WHITENING, u8::wrapping_add);
    for round in 0..ROUNDS {
        mix(x, key, round, u8::wrapping_add);
        if round != ROUNDS - 1 {
            rotate_byte_right(x);
        }
    }
    whiten(x, key, OUTPUT_WHITENING, u8::wrapping_add);
}

fn decrypt(key: &[u8; 16], x: &mut [u8; 8]) {
    whiten(x, key, OUTPUT_WHITENING, u8::wrapping_sub);
    for round in (0..ROUNDS).rev() {
        if round != ROUNDS - 1 {
            rotate_byte_left(x);
        }
        mix(x, key, round, u8::wrapping_sub);
    }
    whiten(x, key, INPUT_WHITENING, u8::wrapping_sub);
}
