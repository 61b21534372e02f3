//! The field arithmetic of the modes.

pub(super) mod kernels;

use core::mem::MaybeUninit;

use cipher::{Array, consts::U16};

type Block = Array<u8, U16>;

kernels::kernels!(files: ["ghash.s"]);

/// Multiples of a factor, one for each value of a few bits.
type Page<const ENTRIES: usize> = [[u8; 16]; ENTRIES];

/// H times each high nibble, and times each low one.
pub type FastTable = [Page<16>; 2];

/// H times each pair of bits.
pub type SmallTable = [Page<4>; 1];

unsafe extern "C" {
    fn cipher16_ghash_fill_page(page: *mut u8, factor: &mut Block, offset: u8);
    fn cipher16_ghash_fast(
        table: &FastTable,
        sum: &mut Block,
        data: *const Block,
        end: *const Block,
    );
    fn cipher16_ghash_small(
        table: &SmallTable,
        sum: &mut Block,
        data: *const Block,
        end: *const Block,
    );
}

/// A table for GHASH. `key` is left as a multiple of itself.
#[inline(always)]
pub fn ghash_table<const ENTRIES: usize, const PAGES: usize>(
    key: &mut Block,
) -> [Page<ENTRIES>; PAGES] {
    const { assert!(matches!(ENTRIES, 4 | 16)) }
    let mut table = MaybeUninit::<[Page<ENTRIES>; PAGES]>::uninit();
    link();
    for page in 0..PAGES {
        // SAFETY: rules 1, 3 and 4. The kernel fills twice as many bytes as its offset.
        unsafe {
            let page = table.as_mut_ptr().cast::<Page<ENTRIES>>().add(page);
            cipher16_ghash_fill_page(page.cast(), key, (size_of::<Page<ENTRIES>>() / 2) as u8);
        }
    }
    // SAFETY: every page has been filled.
    unsafe { table.assume_init() }
}

macro_rules! absorb {
    ($($name:ident($table:ty) = $kernel:ident;)+) => {$(
        /// For each block: `sum = (sum + block) × H`.
        #[inline(always)]
        pub fn $name(table: &$table, sum: &mut Block, blocks: &[Block]) {
            if !blocks.is_empty() {
                let data = blocks.as_ptr_range();
                link();
                // SAFETY: rules 1, 3 and 4, and there is a block.
                unsafe { $kernel(table, sum, data.start, data.end) }
            }
        }
    )+};
}

absorb! {
    fast_ghash(FastTable) = cipher16_ghash_fast;
    small_ghash(SmallTable) = cipher16_ghash_small;
}
