//! The linear map of each row, by one table for each of the row's bytes.

use cipher16_asm::{Table, flash_table};

use super::Rows;

/// The images of bits 0 to 15.
type Matrix = [u16; 16];

const L: Matrix = [
    0x385c, 0x52a9, 0x7bb3, 0x96c1, 0xd76d, 0x3ae0, 0xe524, 0xfea5, 0x464b, 0xf1af, 0xa133, 0x7f74,
    0x6712, 0x7a6f, 0x701b, 0x8ab1,
];

const L_INVERSE: Matrix = [
    0xe79e, 0x7704, 0x2ad1, 0x6313, 0xdc05, 0xaef6, 0x2939, 0x82ae, 0x1e54, 0xb9be, 0x19d8, 0xa8a5,
    0x6abf, 0x7ee5, 0x7bd6, 0x86d8,
];

flash_table! {
    static FORWARD: [u16; 512] = tabulate(&L);
    static INVERSE: [u16; 512] = tabulate(&L_INVERSE);
}

/// The images of every low byte, then of every high byte.
const fn tabulate(matrix: &Matrix) -> [u16; 512] {
    let mut table = [0; 512];
    let mut index = 0;
    while index < 512 {
        let byte = index % 256;
        if byte != 0 {
            let lowest_bit = index / 256 * 8 + usize::trailing_zeros(byte) as usize;
            table[index] = table[index & (index - 1)] ^ matrix[lowest_bit];
        }
        index += 1;
    }
    table
}

pub(super) fn forward(rows: &mut Rows) {
    apply(&FORWARD, rows);
}

pub(super) fn inverse(rows: &mut Rows) {
    apply(&INVERSE, rows);
}

#[inline(always)]
fn apply(table: &Table<u16, 512>, rows: &mut Rows) {
    for row in rows {
        let [low, high] = row.to_le_bytes();
        *row = table.get(usize::from(low)) ^ table.get(usize::from(high) | 256);
    }
}
