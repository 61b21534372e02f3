//! The small operations on bytes at any address. Their twins in `cipher16-engine` are the specification.

use cipher::InOutBuf;
use cipher::array::{Array, ArraySize};

use crate::Aligned;
use crate::native::modes::link_modes as link;

unsafe extern "C" {
    fn cipher16_bytes_copy(target: *mut u8, source: *const u8, length: usize);
    fn cipher16_bytes_clear(target: *mut u8, length: usize);
    fn cipher16_bytes_pad(output: *mut u8, input: *const u8, pad: *const u8, length: usize);
    fn cipher16_bytes_increment(number: *mut u8, length: usize);
    fn cipher16_add_doubled(target: *mut u8, source: *const u8, length: usize, polynomial: u16);
    fn cipher16_tags_match(computed: *const u8, received: *const u8, length: usize) -> bool;
}

/// `output = input ^ pad`, as far as the shorter one goes.
#[inline(always)]
pub fn apply_pad(data: InOutBuf<'_, '_, u8>, pad: &[u8]) {
    let length = data.len().min(pad.len());
    let (input, output) = data.into_raw();
    link();
    // SAFETY: all three have that many bytes, and each byte is read before its output is written.
    unsafe { cipher16_bytes_pad(output, input, pad.as_ptr(), length) }
}

/// `target = source`, as far as the shorter one goes.
#[inline(always)]
pub fn copy(target: &mut [u8], source: &[u8]) {
    let length = target.len().min(source.len());
    link();
    // SAFETY: both have that many bytes, and a `&mut` overlaps nothing.
    unsafe { cipher16_bytes_copy(target.as_mut_ptr(), source.as_ptr(), length) }
}

/// Sets every byte to zero. The compiler cannot leave this out, so it also wipes keys.
#[inline(always)]
pub fn clear(target: &mut [u8]) {
    link();
    // SAFETY: the length is the slice's.
    unsafe { cipher16_bytes_clear(target.as_mut_ptr(), target.len()) }
}

/// Adds one to a big-endian number, with no branch on its value.
#[inline(always)]
pub fn increment(number: &mut [u8]) {
    link();
    // SAFETY: the length is the slice's.
    unsafe { cipher16_bytes_increment(number.as_mut_ptr(), number.len()) }
}

/// `target ^= source × x`, for big-endian blocks and the low terms of their field's polynomial.
#[inline(always)]
pub fn add_doubled<N: ArraySize>(
    target: &mut Aligned<Array<u8, N>>,
    source: &Aligned<Array<u8, N>>,
    polynomial: u8,
) {
    const { assert!(matches!(N::USIZE, 1..=255)) }
    link();
    // SAFETY: both have `N` bytes, which the kernel can count.
    unsafe {
        cipher16_add_doubled(
            target.0.as_mut_ptr(),
            source.0.as_ptr(),
            N::USIZE,
            polynomial.into(),
        );
    }
}

/// Whether two slices are equal, as far as the shorter one goes, in a time that depends only on that.
#[inline(always)]
pub fn equal(left: &[u8], right: &[u8]) -> bool {
    link();
    // SAFETY: both have that many bytes, and the kernel tests their addresses.
    unsafe { cipher16_tags_match(left.as_ptr(), right.as_ptr(), left.len().min(right.len())) }
}
