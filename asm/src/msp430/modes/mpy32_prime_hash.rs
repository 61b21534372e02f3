//! SGCM's hash on the MPY32 multiplier, and slowly without it.

use core::mem::MaybeUninit;

use cipher::{Array, consts::U16};

use crate::shared::place::in_result;
use crate::{Aligned, Multiplier, Secret};

kernels!(
    roles: "w0=r4, w1=r5, w2=r6, w3=r7, w4=r8, w5=r9, w6=r10, w7=r11",
    files: ["mpy32_hash.s", "mpy32_key.s"]
);

type Bytes = Array<u8, U16>;
/// A number of SGCM's field, in little-endian words.
type Number = [u16; 9];

unsafe extern "C" {
    fn cipher16_mpy32_probe() -> u16;
    fn cipher16_mpy32_key(table: *mut Table, key: &Aligned<Bytes>);
    fn cipher16_mpy32_hash(table: &Table, sum: &mut Number, blocks: *const Bytes, count: usize);
}

/// The multiples of H that `mpy32_hash.s` describes.
#[derive(Clone)]
#[repr(C)]
pub struct Table {
    first: Secret<[Number; 2]>,
    /// Zero, unless the part is known to have the multiplier, and the rest is filled.
    present: u16,
    rest: Secret<[[u16; 10]; 3]>,
}

#[inline(always)]
pub(crate) fn link_hash() {
    link();
}

/// Looks for the multiplier, and makes the table from the encrypted block of zeros.
#[inline(always)]
pub fn new(key: &Aligned<Bytes>) -> Table {
    link();
    // SAFETY: the probe masks interrupts until it has put back both words that it writes.
    table(unsafe { cipher16_mpy32_probe() }, key)
}

/// The same, without looking.
#[inline(always)]
pub fn with_multiplier(_: Multiplier, key: &Aligned<Bytes>) -> Table {
    table(1, key)
}

#[inline(always)]
fn table(present: u16, key: &Aligned<Bytes>) -> Table {
    link();
    // SAFETY: the kernel uses the multiplier as `absorb` does, and whatever it leaves in the other fields
    // is numbers.
    unsafe {
        in_result(move |place: &mut MaybeUninit<Table>| {
            let table = place.as_mut_ptr();
            (&raw mut (*table).present).write(present);
            cipher16_mpy32_key(table, key);
        })
    }
}

/// For each block, `sum = (sum + block) × H`.
#[inline(always)]
pub fn absorb(table: &Table, sum: &mut Number, blocks: &[Bytes]) {
    if !blocks.is_empty() {
        link();
        // SAFETY: there is a block, at any address. The kernel uses the multiplier only if the table
        // says that it is there, and masks interrupts meanwhile.
        unsafe { cipher16_mpy32_hash(table, sum, blocks.as_ptr(), blocks.len()) };
        crate::shared::stack::forget::<46>();
    }
}
