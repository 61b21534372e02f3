//! TEA (Wheeler and Needham, FSE 1994).

use crate::{bits::Word32, types::block_cipher};

block_cipher! {
    /// TEA, with big-endian words. **Falls to related keys**, and every key has three equivalents.
    Tea, "TEA", key: U16, block: U8, encrypt, decrypt, avr: tea
}

const CYCLES: u8 = 32;
const DELTA: Word32 = Word32::new(0x9e37, 0x79b9);
const LAST_SUM: Word32 = Word32::new(0xc6ef, 0x3720);

fn g(x: Word32, sum: Word32, a: Word32, b: Word32) -> Word32 {
    ((x << 4) + a) ^ (x + sum) ^ ((x >> 5) + b)
}

fn encrypt(key: &[u8; 16], block: &mut [u8; 8]) {
    let [k0, k1, k2, k3] = Word32::load(key);
    let [mut y, mut z] = Word32::load(block);
    let mut sum = Word32::ZERO;
    for _ in 0..CYCLES {
        sum = sum + DELTA;
        y = y + g(z, sum, k0, k1);
        z = z + g(y, sum, k2, k3);
    }
    Word32::store(block, &[y, z]);
}

fn decrypt(key: &[u8; 16], block: &mut [u8; 8]) {
    let [k0, k1, k2, k3] = Word32::load(key);
    let [mut y, mut z] = Word32::load(block);
    let mut sum = LAST_SUM;
    for _ in 0..CYCLES {
        z = z - g(y, sum, k2, k3);
        y = y - g(z, sum, k0, k1);
        sum = sum - DELTA;
    }
    Word32::store(block, &[y, z]);
}
