//! SCREAM's tweakable block cipher.

mod bindings;
mod linear;

use cipher::{Array, consts::U16};

pub use bindings::Kernel;

/// The kernels read the key by words.
pub type Key = super::modes::Aligned<Array<u8, U16>>;

/// `scream_slot` in `kernels.s`.
const TWEAKEY_SLOT: usize = 18;

/// The images of a row's bits 1 to 8, then of its other bits as a byte swap leaves them.
const fn tables(inverse: bool) -> [[u16; 256]; 2] {
    let mut tables = [[0; 256]; 2];
    let mut index = 0;
    while index < 256 {
        let offset = 2 * index as u16;
        tables[0][index] = linear::image(offset, inverse);
        tables[1][index] = linear::image(offset.swap_bytes(), inverse);
        index += 1;
    }
    tables
}

static FORWARD: [[u16; 256]; 2] = tables(false);
static INVERSE: [[u16; 256]; 2] = tables(true);

core::arch::global_asm!(
    include_str!("rounds.s"),
    include_str!("kernels.s"),
    x0 = const 4,
    x1 = const 5,
    x2 = const 6,
    x3 = const 7,
    x4 = const 8,
    x5 = const 9,
    x6 = const 10,
    x7 = const 11,
    keys = const 12,
    t = const 13,
    mask = const 14,
    rc = const 15,
    forward = sym FORWARD,
    inverse = sym INVERSE,
);
