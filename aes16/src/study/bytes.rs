//! The 8-bit strategies.

use cipher16_asm::aes_field::{multiply, sbox};
use cipher16_asm::flash_table;

use super::skeleton::{Column, Mix, Rounds, State, substitute};
use crate::portable::round::{add_key, double, mix_columns};

flash_table! {
    static DOUBLES: [u8; 256] = doubles(None);
    static DOUBLED_SBOX: [u8; 256] = doubles(Some(sbox()));
}

/// Twice each byte, or twice its entry in a table.
const fn doubles(of: Option<[u8; 256]>) -> [u8; 256] {
    let mut table = [0; 256];
    let mut byte = 0;
    while byte < 256 {
        table[byte] = match &of {
            Some(entries) => multiply(entries[byte], 2),
            None => multiply(byte as u8, 2),
        };
        byte += 1;
    }
    table
}

#[inline(always)]
fn substitute_column([a, b, c, d]: Column) -> Column {
    [substitute(a), substitute(b), substitute(c), substitute(d)]
}

/// MixColumns and AddRoundKey, given twice the sum of each byte and the one below it.
#[inline(always)]
fn mix([a, b, c, d]: Column, [ab, bc, cd, da]: Column, key: &Column, to: &mut Column) {
    let sum = a ^ b ^ c ^ d;
    to[0] = a ^ sum ^ ab ^ key[0];
    to[1] = b ^ sum ^ bc ^ key[1];
    to[2] = c ^ sum ^ cd ^ key[2];
    to[3] = d ^ sum ^ da ^ key[3];
}

pub(crate) struct Unrolled;

impl Mix for Unrolled {
    #[inline(always)]
    fn column(from: Column, key: &Column, to: &mut Column) {
        let column @ [a, b, c, d] = substitute_column(from);
        let [ab, cd] = double([a ^ b, c ^ d]);
        let [bc, da] = double([b ^ c, d ^ a]);
        mix(column, [ab, bc, cd, da], key, to);
    }
}

pub(crate) struct DoublingTable;

impl Mix for DoublingTable {
    #[inline(always)]
    fn column(from: Column, key: &Column, to: &mut Column) {
        let column @ [a, b, c, d] = substitute_column(from);
        let double = |byte| DOUBLES.get(usize::from(byte));
        let (ab, bc, cd) = (double(a ^ b), double(b ^ c), double(c ^ d));
        mix(column, [ab, bc, cd, ab ^ bc ^ cd], key, to);
    }
}

pub(crate) struct DoubledSbox;

impl Mix for DoubledSbox {
    #[inline(always)]
    fn column(from: Column, key: &Column, to: &mut Column) {
        let doubled = |byte| DOUBLED_SBOX.get(usize::from(byte));
        let [a, b, c, d] = substitute_column(from);
        let (even, odd) = (
            doubled(from[0]) ^ doubled(from[2]),
            doubled(from[1]) ^ doubled(from[3]),
        );
        // Each row comes from its neighbour, which keeps few enough values alive for the registers.
        let row_0 = doubled(from[0]) ^ doubled(from[1]) ^ b ^ c ^ d;
        to[0] = row_0 ^ key[0];
        to[3] = row_0 ^ odd ^ a ^ d ^ key[3];
        let row_1 = row_0 ^ even ^ a ^ b;
        to[1] = row_1 ^ key[1];
        to[2] = row_1 ^ odd ^ b ^ c ^ key[2];
    }
}

/// The steps of the portable cipher.
pub(crate) struct Looped;

impl Rounds for Looped {
    #[inline(never)]
    fn first_step(from: &[u8; 16], key: &State, to: &mut State) {
        for ((to, from), key) in to.0.iter_mut().zip(from).zip(&key.0) {
            *to = from ^ key;
        }
    }

    #[inline(always)]
    fn round(from: &State, key: &State, to: &mut State) {
        substitute_and_shift(from, &mut to.0);
        mix_columns(&mut to.0);
        add_key(&mut to.0, &key.0);
    }

    #[inline(always)]
    fn last_round(from: &State, key: &State, to: &mut [u8; 16]) {
        substitute_and_shift(from, to);
        add_key(to, &key.0);
    }
}

/// ShiftRows takes each byte from five places beyond the last.
#[inline(never)]
fn substitute_and_shift(from: &State, to: &mut [u8; 16]) {
    let mut at = 0;
    for byte in to {
        *byte = substitute(from.0[at]);
        at = (at + 5) & 15;
    }
}
