//! The 16- and 32-bit strategies, which look up each byte's share of its column.

use cipher16_asm::aes_field::{multiply, sbox};
use cipher16_asm::{Table, flash_table};

use super::skeleton::{Column, Mix};

flash_table! {
    static ROW_0: [u32; 256] = shares(0);
    static ROW_1: [u32; 256] = shares(1);
    static ROW_2: [u32; 256] = shares(2);
    static ROW_3: [u32; 256] = shares(3);

    static TOP_0: [u16; 256] = top_halves(0);
    static TOP_1: [u16; 256] = top_halves(1);
    static TOP_2: [u16; 256] = top_halves(2);
    static TOP_3: [u16; 256] = top_halves(3);
}

/// What SubBytes and MixColumns make of each byte in `row`, with row 0 in the low byte.
const fn shares(row: u32) -> [u32; 256] {
    let sbox = sbox();
    let mut table = [0; 256];
    let mut index = 0;
    while index < 256 {
        let byte = sbox[index];
        let share = [multiply(byte, 2), byte, byte, multiply(byte, 3)];
        table[index] = u32::from_le_bytes(share).rotate_left(8 * row);
        index += 1;
    }
    table
}

/// Rows 0 and 1 of [`shares`]. Its rows 2 and 3 are the top half for the row two further down.
const fn top_halves(row: u32) -> [u16; 256] {
    let shares = shares(row);
    let mut table = [0; 256];
    let mut index = 0;
    while index < 256 {
        table[index] = shares[index] as u16;
        index += 1;
    }
    table
}

#[inline(always)]
fn look_up<T: cipher16_asm::Entry>(table: &Table<T, 256>, byte: u8) -> T {
    table.get(usize::from(byte))
}

pub(crate) struct FourTables32;

impl Mix for FourTables32 {
    #[inline(always)]
    fn column([a, b, c, d]: Column, key: &Column, to: &mut Column) {
        let mixed =
            look_up(&ROW_0, a) ^ look_up(&ROW_1, b) ^ look_up(&ROW_2, c) ^ look_up(&ROW_3, d);
        *to = (mixed ^ u32::from_le_bytes(*key)).to_le_bytes();
    }
}

pub(crate) struct OneTable32;

impl Mix for OneTable32 {
    /// Rotating by half a column is free on a 16-bit CPU, so the odd rows share the one that is not.
    #[inline(always)]
    fn column([a, b, c, d]: Column, key: &Column, to: &mut Column) {
        let even_rows = look_up(&ROW_0, a) ^ look_up(&ROW_0, c).rotate_left(16);
        let odd_rows = look_up(&ROW_0, b) ^ look_up(&ROW_0, d).rotate_left(16);
        *to = (even_rows ^ odd_rows.rotate_left(8) ^ u32::from_le_bytes(*key)).to_le_bytes();
    }
}

pub(crate) struct FourTables16;

impl Mix for FourTables16 {
    #[inline(always)]
    fn column([a, b, c, d]: Column, key: &Column, to: &mut Column) {
        let top = look_up(&TOP_0, a) ^ look_up(&TOP_1, b) ^ look_up(&TOP_2, c) ^ look_up(&TOP_3, d);
        let bottom =
            look_up(&TOP_2, a) ^ look_up(&TOP_3, b) ^ look_up(&TOP_0, c) ^ look_up(&TOP_1, d);
        let (key, to) = (key.as_chunks().0, to.as_chunks_mut().0);
        to[0] = (top ^ u16::from_le_bytes(key[0])).to_le_bytes();
        to[1] = (bottom ^ u16::from_le_bytes(key[1])).to_le_bytes();
    }
}
