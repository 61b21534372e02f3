//! The MSP430's kernels.

use cipher16_asm::msp430::modes as kernels;
pub(crate) use kernels::{
    OverlappingHash, fast_ghash, ocb_masks as masks, ocb_stretch as stretch, small_ghash,
};

#[cfg(feature = "experimental")]
pub(crate) mod prime_hash {
    use cipher::{array::Array, consts::U16};
    use cipher16_asm::Secret;
    use cipher16_engine::Block;

    use super::kernels;
    use crate::backend::portable::prime_hash::{self as portable, Number};

    /// 0, H, 2H and 3H.
    pub(crate) type Table = Secret<[Number; 4]>;

    pub(crate) fn new(key: &Block<U16>) -> Table {
        cipher16_asm::from_zeros(move |Secret([_, once, twice, thrice]): &mut Table| {
            portable::set_key(once, key);
            *twice = *once;
            portable::add(twice, once);
            *thrice = *twice;
            portable::add(thrice, once);
        })
    }

    pub(crate) fn absorb(table: &Table, sum: &mut Number, blocks: &[Array<u8, U16>]) {
        for data in blocks {
            kernels::prime_hash(&table.0, sum, data);
        }
    }
}

#[cfg(feature = "experimental")]
pub(crate) use kernels::mpy32_prime_hash;
