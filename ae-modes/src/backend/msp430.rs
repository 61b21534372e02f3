//! The MSP430's kernels, and their tables.

use cipher::array::ArraySize;
use cipher16_asm::msp430::modes as kernels;
pub(crate) use kernels::ocb_stretch as stretch;

#[inline(always)]
pub(crate) fn double<N: ArraySize>(block: &mut cipher16_engine::Block<N>) {
    kernels::double(block, super::portable::polynomial::<N>());
}

pub(crate) mod fast_ghash {
    pub(crate) use cipher16_asm::msp430::modes::{ghash_fast as absorb, ghash_fast_tables as table};

    pub(crate) use crate::backend::portable::fast_ghash::Table;
}

pub(crate) mod small_ghash {
    use cipher::{array::Array, consts::U16};
    use cipher16_asm::msp430::modes::ghash_small;
    use cipher16_engine::{Block, block};

    use crate::{
        backend::portable::binary_field::{Element, fill_multiples, read},
        secret::Secret,
    };

    /// H times each pair of bits.
    pub(crate) type Table = [Element; 4];

    #[inline(never)]
    pub(crate) fn table(key: &Block<U16>) -> Table {
        let mut table = Table::default();
        fill_multiples(&mut table, &mut Secret(read(key)).0);
        table
    }

    pub(crate) fn absorb(table: &Table, sum: &mut Block<U16>, blocks: &[Array<u8, U16>]) {
        for data in blocks {
            block::xor_from(sum, data);
            ghash_small(table, sum);
        }
    }
}

#[cfg(feature = "experimental")]
pub(crate) mod prime_hash {
    use cipher::{array::Array, consts::U16};
    use cipher16_asm::msp430::modes::prime_hash;
    use cipher16_engine::Block;

    use crate::{
        backend::portable::prime_hash::{self as portable, Number},
        secret::Secret,
    };

    /// 0, H, 2H and 3H.
    pub(crate) type Table = [Number; 4];

    #[inline(never)]
    pub(crate) fn table(key: &Block<U16>) -> Table {
        let h = Secret(portable::table(key));
        let mut table = Table::default();
        for (times, entry) in table.iter_mut().enumerate() {
            (0..times).for_each(|_| portable::add(entry, &h.0));
        }
        table
    }

    pub(crate) fn absorb(table: &Table, sum: &mut Number, blocks: &[Array<u8, U16>]) {
        for data in blocks {
            prime_hash(table, sum, data);
        }
    }
}

#[cfg(feature = "experimental")]
pub(crate) mod mpy32_prime_hash {
    use cipher::{array::Array, consts::U16};
    use cipher16_asm::msp430::modes::MPY32_ROW_ORDER;
    pub(crate) use cipher16_asm::msp430::modes::mpy32_hash as absorb;
    use cipher16_engine::Block;

    use crate::{
        backend::portable::prime_hash::{self as portable, C, Number},
        secret::Secret,
    };

    /// cH, and then H × 2³²ⁱ for each limb i of a factor.
    pub(crate) type Table = [Number; 5];

    #[inline(never)]
    pub(crate) fn table(key: &Block<U16>) -> Table {
        let mut table = Table::default();
        let [c_h, rows @ ..] = &mut table;
        let mut h = Secret(portable::table(key));
        *c_h = h.0;
        scale(c_h, C.into());
        for row in rows {
            arrange(row, &h.0);
            scale(&mut h.0, 1 << 16);
            scale(&mut h.0, 1 << 16);
        }
        table
    }

    fn arrange(row: &mut Number, number: &Number) {
        for (word, &place) in row.iter_mut().zip(&MPY32_ROW_ORDER) {
            *word = number.get(place).copied().unwrap_or(0);
        }
    }

    /// Multiplies by the kernel itself: a factor of one limb needs only the table's first row.
    #[inline(never)]
    fn scale(number: &mut Number, factor: u32) {
        let mut table = Secret(Table::default());
        arrange(&mut table.0[1], number);
        let mut block = Array::<u8, U16>::default();
        block[..4].copy_from_slice(&factor.to_le_bytes());
        *number = [0; 9];
        absorb(&table.0, number, &[block]);
    }
}
