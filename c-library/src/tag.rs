//! A tag whose length C chooses.

use core::ffi::c_int;

use cipher16_engine::block;

use crate::status::{C16_OK, verdict};

/// Hands the start of a full tag over, or checks it in constant time.
///
/// # Safety
///
/// `tag` is valid, and no longer than `full`. It may be written, unless this verifies.
#[inline(always)]
pub(crate) unsafe fn conclude(full: &[u8], tag: *mut [u8], verifies: bool) -> c_int {
    // SAFETY: the caller's promise.
    unsafe {
        let computed = full.get_unchecked(..tag.len());
        if verifies {
            return verdict(block::equal(computed, &*tag).then_some(()).ok_or(()));
        }
        block::copy(&mut *tag, computed);
    }
    C16_OK
}
