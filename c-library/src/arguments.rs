//! C's pointers and lengths as Rust's references, or `None` if they cannot be.
//!
//! # Safety
//!
//! For every function: a pointer is null or covers its length, and only what is not written overlaps.

use core::{ptr, slice};

use cipher::array::{Array, ArraySize};
use cipher::consts::U16;

/// A null pointer will do for no bytes.
#[inline(always)]
pub(crate) fn start(pointer: *mut u8, length: usize) -> Option<*mut u8> {
    let pointer = if length == 0 {
        ptr::dangling_mut()
    } else {
        pointer
    };
    (length <= isize::MAX as usize && !pointer.is_null()).then_some(pointer)
}

#[inline(always)]
pub(crate) unsafe fn bytes<'a>(pointer: *const u8, length: usize) -> Option<&'a [u8]> {
    // SAFETY: the caller's promise.
    Some(unsafe { slice::from_raw_parts(start(pointer.cast_mut(), length)?, length) })
}

#[inline(always)]
pub(crate) unsafe fn bytes_mut<'a>(pointer: *mut u8, length: usize) -> Option<&'a mut [u8]> {
    // SAFETY: the caller's promise.
    Some(unsafe { slice::from_raw_parts_mut(start(pointer, length)?, length) })
}

#[inline(always)]
pub(crate) unsafe fn array<'a, N: ArraySize>(pointer: *const u8) -> Option<&'a Array<u8, N>> {
    // SAFETY: the caller's promise. An `Array` of bytes has the layout of as many bytes.
    unsafe { pointer.cast::<Array<u8, N>>().as_ref() }
}

#[inline(always)]
pub(crate) unsafe fn array_mut<'a, N: ArraySize>(pointer: *mut u8) -> Option<&'a mut Array<u8, N>> {
    // SAFETY: as in `array`.
    unsafe { pointer.cast::<Array<u8, N>>().as_mut() }
}

#[inline(always)]
pub(crate) unsafe fn blocks<'a>(
    pointer: *mut u8,
    length: usize,
) -> Option<&'a mut [Array<u8, U16>]> {
    // SAFETY: the caller's promise.
    let (blocks, rest) = Array::slice_as_chunks_mut(unsafe { bytes_mut(pointer, length) }?);
    rest.is_empty().then_some(blocks)
}

/// Lends `work` a copy in RAM of a secret in flash, and then erases that. `work` gets null for null, or for more than `N` bytes.
#[cfg(any(target_arch = "avr", cbindgen))]
#[inline(always)]
pub(crate) unsafe fn copied_from_flash<const N: usize, R>(
    secret: *const u8,
    length: usize,
    work: impl FnOnce(*const u8) -> R,
) -> R {
    let mut room = [0; N];
    let mut copy = ptr::null();
    if let Some(bytes) = room.get_mut(..length).filter(|_| !secret.is_null()) {
        for (index, byte) in bytes.iter_mut().enumerate() {
            // SAFETY: the caller's promise. A table is only ever read from flash.
            *byte = unsafe { &*secret.add(index).cast::<cipher16_asm::Table<u8, 1>>() }.get(0);
        }
        copy = bytes.as_ptr();
    }
    let result = work(copy);
    cipher16_engine::block::clear(&mut room);
    result
}
