//! The AVR's kernels.

use cipher16_asm::avr::modes as kernels;
pub(crate) use kernels::{fast_ghash, ocb_stretch as stretch, small_ghash};
#[cfg(feature = "experimental")]
pub(crate) use prime_hash as mpy32_prime_hash;

pub(crate) use super::portable::masks;

#[cfg(feature = "experimental")]
pub(crate) mod prime_hash {
    use cipher::{array::Array, consts::U16};

    use crate::backend::portable::prime_hash::Number;
    pub(crate) use crate::backend::portable::prime_hash::{Table, new, with_multiplier};

    pub(crate) fn absorb(table: &Table, sum: &mut Number, blocks: &[Array<u8, U16>]) {
        for data in blocks {
            super::kernels::prime_hash(&table.0, sum, data);
        }
    }
}
