//! The field arithmetic of GCM, SGCM and OCB3.

use core::mem::MaybeUninit;

use cipher::{Array, consts::U16};

use super::bytes;
use crate::shared::{place::in_result, stack::forget};
use crate::{Aligned, Secret};

kernels!(
    roles: "w0=r4, w1=r5, w2=r6, w3=r7, w4=r8, w5=r9, w6=r10, w7=r11",
    files: ["fast_ghash.s", "small_ghash.s", "prime_hash.s", "ocb.s"]
);

type Bytes = Array<u8, U16>;
type Block = Aligned<Bytes>;
/// A number of SGCM's field, in little-endian words.
type Number = [u16; 9];

unsafe extern "C" {
    fn cipher16_prime_hash(table: &[Number; 4], sum: &mut Number, block: &Bytes);
    fn cipher16_block_clear(block: *mut u8);
    fn cipher16_ocb_double_masks(masks: *mut Block);
    fn cipher16_ocb_stretch(offset: &mut Block, stretch: &mut [Block; 2], bottom: u16);
}

macro_rules! ghash {
    (#[$doc:meta] $name:ident, $table:ty, $fill:ident, $kernel:ident, base: $base:literal, depth: $depth:literal) => {
        #[$doc]
        pub mod $name {
            use super::*;

            /// Multiples of H.
            pub type Table = Secret<$table>;

            unsafe extern "C" {
                fn $fill(key: &Block) -> Table;
                fn $kernel(
                    base: *const u8,
                    sum: &mut Block,
                    blocks: *const Bytes,
                    end: *const Bytes,
                );
            }

            /// The table for H.
            #[inline(always)]
            pub fn new(key: &Block) -> Table {
                link();
                // SAFETY: the key is aligned, and the kernel fills a table of this length.
                unsafe { $fill(key) }
            }

            /// The address by which the kernel knows a table.
            #[inline(always)]
            pub(crate) fn base(table: &Table) -> *const u8 {
                core::ptr::from_ref(table).cast::<u8>().wrapping_add($base)
            }

            /// For each block: `sum = (sum + block) × H`.
            #[inline(always)]
            pub fn absorb(table: &Table, sum: &mut Block, blocks: &[Bytes]) {
                if !blocks.is_empty() {
                    let blocks = blocks.as_ptr_range();
                    link();
                    // SAFETY: there is a block, the kernel takes it at any address, and it masks
                    // each index to the table's length.
                    unsafe { $kernel(base(table), sum, blocks.start, blocks.end) };
                    forget::<$depth>();
                }
            }
        }
    };
}

ghash! {
    /// With H times each high nibble and each low one.
    fast_ghash, [[[u16; 8]; 16]; 2], cipher16_ghash_fast_tables, cipher16_ghash_fast, base: 256, depth: 50
}
ghash! {
    /// With H times each pair of bits.
    small_ghash, [[u16; 8]; 4], cipher16_ghash_small_table, cipher16_ghash_small, base: 0, depth: 22
}

/// `sum = (sum + block) × H` modulo SGCM's prime, given 0, H, 2H and 3H.
#[inline(always)]
pub fn prime_hash(table: &[Number; 4], sum: &mut Number, block: &Bytes) {
    link();
    // SAFETY: the kernel reads the block by bytes, and indexes by two bits.
    unsafe { cipher16_prime_hash(table, sum, block) };
    forget::<22>();
}

#[inline(always)]
pub(crate) fn link_fields() {
    link();
}

/// OCB3's masks: what `encrypt` makes of a block of zeros, and then each twice the one before.
#[inline(always)]
pub fn ocb_masks(encrypt: impl FnOnce(&mut Block)) -> Secret<[Block; 14]> {
    link();
    super::link_modes();
    // SAFETY: one kernel writes the first block, and the other the 13 that follow.
    unsafe {
        in_result(move |place: &mut MaybeUninit<Secret<[Block; 14]>>| {
            let masks = place.as_mut_ptr().cast::<Block>();
            cipher16_block_clear(masks.cast());
            encrypt(&mut *masks);
            cipher16_ocb_double_masks(masks);
        })
    }
}

/// Turns OCB3's `Ktop` into the first offset. The time depends on `bottom`, of which six bits count.
#[inline(always)]
pub fn ocb_stretch(top: &mut Block, bottom: u8) {
    let stretch = &mut Secret([bytes::duplicate(top), bytes::zero()]).0;
    link();
    // SAFETY: both are aligned, the second block is the kernel's room, and it masks `bottom`.
    unsafe { cipher16_ocb_stretch(top, stretch, bottom.into()) }
}
