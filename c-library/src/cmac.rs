//! CMAC.

use core::{mem::MaybeUninit, ptr};

use ae_modes::digest::{FixedOutputReset, Update};
use ae_modes::{Cmac, Engine, consts::U16};
use cipher16_engine::{Block, block};

use crate::arguments::bytes;
use crate::ciphers::*;
use crate::context::Context;
use crate::tag::conclude;

macro_rules! cmac {
    ($kind:tt $cipher:ident $($others:tt)+) => {
        functions! {
            $kind
            /// CMAC (SP 800-38B): writes the first tag_len bytes, 4 to 16, of the tag over data. Nothing is encrypted.
            /// Each call spends a block's time on the subkey. For many short messages, c16_cmac_pieces keeps it.
            fn cmac(aes: *const $cipher, data: *const u8, len: usize, tag: *mut u8, tag_len: usize) {
                let mut full = MaybeUninit::uninit();
                // SAFETY: the header's rules for pointers, and `full_tag` checks the tag's length.
                unsafe {
                    let full = checked!(full_tag(aes, data, len, tag, tag_len, &mut full));
                    conclude(&full.0, ptr::slice_from_raw_parts_mut(tag, tag_len), false)
                }
            }

            /// Checks such a tag in constant time. Returns C16_FORGED if it is wrong.
            fn cmac_verify(aes: *const $cipher, data: *const u8, len: usize, tag: *const u8, tag_len: usize) {
                let mut full = MaybeUninit::uninit();
                // SAFETY: the header's rules for pointers, and `full_tag` checks the tag's length.
                unsafe {
                    let full = checked!(full_tag(aes, data, len, tag, tag_len, &mut full));
                    conclude(&full.0, ptr::slice_from_raw_parts_mut(tag.cast_mut(), tag_len), true)
                }
            }
        }
    };
}

for_each_cipher!(cmac);

#[inline(always)]
pub(crate) fn allows_tag(length: usize) -> bool {
    matches!(length, 4..=16)
}

/// Checks every argument, the caller's tag included.
#[inline(never)]
unsafe fn full_tag<T: Context<Value: Engine<BlockSize = U16> + Sync>>(
    aes: *const T,
    data: *const u8,
    len: usize,
    tag: *const u8,
    tag_len: usize,
    full: &mut MaybeUninit<Block<U16>>,
) -> Option<&Block<U16>> {
    (allows_tag(tag_len) && !tag.is_null()).then_some(())?;
    // SAFETY: the caller's promise.
    let (data, aes) = unsafe { (bytes(data, len)?, T::ready(aes)?) };
    let mut cmac = Cmac::from(aes);
    cmac.update(data);
    let full = full.write(block::zero());
    cmac.finalize_into_reset(&mut full.0);
    Some(full)
}
