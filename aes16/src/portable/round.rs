//! The steps of a round, and the cipher that they make.

use cipher16_asm::aes_field::{INVERSE_SBOX, SBOX};

/// Sixteen bytes, column by column.
pub(crate) type State = [u8; 16];

/// The S-box or its inverse, wherever it is kept.
pub(crate) trait Sbox: Copy {
    fn substitute(self, byte: u8) -> u8;
}

/// The S-box in flash.
#[derive(Clone, Copy)]
pub(crate) struct Forward;

impl Sbox for Forward {
    #[inline(always)]
    fn substitute(self, byte: u8) -> u8 {
        SBOX.get(usize::from(byte))
    }
}

/// The inverse S-box in flash.
#[derive(Clone, Copy)]
pub(crate) struct Inverse;

impl Sbox for Inverse {
    #[inline(always)]
    fn substitute(self, byte: u8) -> u8 {
        INVERSE_SBOX.get(usize::from(byte))
    }
}

/// The cipher. `add_round_key` is called `rounds + 1` times, for the first round key to the last.
#[inline(always)]
pub(crate) fn encrypt(
    state: &mut State,
    rounds: usize,
    sbox: impl Sbox,
    mut add_round_key: impl FnMut(&mut State),
) {
    for rounds_left in (0..rounds + 1).rev() {
        add_round_key(state);
        if rounds_left > 0 {
            sub_bytes(state, sbox);
            shift_rows(state);
        }
        if rounds_left > 1 {
            mix_columns(state);
        }
    }
}

/// The inverse cipher. `add_round_key` is called for the last round key to the first.
#[inline(always)]
pub(crate) fn decrypt(
    state: &mut State,
    rounds: usize,
    inverse: impl Sbox,
    mut add_round_key: impl FnMut(&mut State),
) {
    for rounds_done in 0..rounds + 1 {
        if rounds_done > 1 {
            inverse_mix_columns(state);
        }
        if rounds_done > 0 {
            inverse_shift_rows(state);
            sub_bytes(state, inverse);
        }
        add_round_key(state);
    }
}

/// AddRoundKey, for a whole round key or one word of it.
pub(crate) fn add_key<const N: usize>(state: &mut [u8; N], key: &[u8; N]) {
    for (byte, key) in state.iter_mut().zip(key) {
        *byte ^= key;
    }
}

pub(crate) fn sub_bytes<const N: usize>(state: &mut [u8; N], sbox: impl Sbox) {
    for byte in state {
        *byte = sbox.substitute(*byte);
    }
}

pub(crate) fn shift_rows(s: &mut State) {
    [s[1], s[5], s[9], s[13]] = [s[5], s[9], s[13], s[1]];
    [s[2], s[6], s[10], s[14]] = [s[10], s[14], s[2], s[6]];
    [s[3], s[7], s[11], s[15]] = [s[15], s[3], s[7], s[11]];
}

pub(crate) fn inverse_shift_rows(s: &mut State) {
    [s[5], s[9], s[13], s[1]] = [s[1], s[5], s[9], s[13]];
    [s[10], s[14], s[2], s[6]] = [s[2], s[6], s[10], s[14]];
    [s[15], s[3], s[7], s[11]] = [s[3], s[7], s[11], s[15]];
}

/// Each byte gains the sum of its column, and twice the sum of itself and the byte below.
pub(crate) fn mix_columns(state: &mut State) {
    for column in state.as_chunks_mut().0 {
        let [a, b, c, d] = *column;
        let sum = a ^ b ^ c ^ d;
        let [ab, bc] = double([a ^ b, b ^ c]);
        let [cd, da] = double([c ^ d, d ^ a]);
        *column = [a ^ sum ^ ab, b ^ sum ^ bc, c ^ sum ^ cd, d ^ sum ^ da];
    }
}

/// The inverse polynomial is MixColumns' times 4x² + 5.
pub(crate) fn inverse_mix_columns(state: &mut State) {
    for column in state.as_chunks_mut().0 {
        let [a, b, c, d] = *column;
        let [ac, bd] = double(double([a ^ c, b ^ d]));
        *column = [a ^ ac, b ^ bd, c ^ ac, d ^ bd];
    }
    mix_columns(state);
}

/// Doubles two field elements. Given one alone, the compiler turns its mask into a branch.
pub(crate) fn double(pair: [u8; 2]) -> [u8; 2] {
    let pair = u16::from_le_bytes(pair);
    let overflow = pair & 0x8080;
    let mask = overflow.wrapping_sub(overflow >> 7);
    (((pair & 0x7f7f) << 1) ^ (mask & 0x1b1b)).to_le_bytes()
}
