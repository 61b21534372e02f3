//! The AVR's kernels. An item defined here takes the place of the portable one.

pub(crate) use super::portable::*;

macro_rules! ghash {
    ($name:ident, $table:ident) => {
        pub(crate) mod $name {
            use cipher::{array::Array, consts::U16};
            use cipher16_asm::avr::modes as kernels;
            use cipher16_engine::Block;

            use crate::secret::Secret;

            pub(crate) type Table = kernels::$table;

            #[inline(always)]
            pub(crate) fn table(key: &Block<U16>) -> Table {
                kernels::ghash_table(&mut Secret(key.0).0)
            }

            #[inline(always)]
            pub(crate) fn absorb(table: &Table, sum: &mut Block<U16>, blocks: &[Array<u8, U16>]) {
                kernels::$name(table, &mut sum.0, blocks);
            }
        }
    };
}

ghash!(fast_ghash, FastTable);
ghash!(small_ghash, SmallTable);
