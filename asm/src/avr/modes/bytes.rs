//! The modes' small operations on blocks. The compiler's loops take twice as long, and its `memcpy` and `memset`
//! half a KiB of flash.

use core::arch::asm;

use cipher::{Array, InOut, array::ArraySize, consts::U16};

use super::link;
use crate::Aligned;
use crate::shared::build::{Builder, build};
pub use crate::shared::modes::bytes::*;

type Block<N> = Aligned<Array<u8, N>>;

unsafe extern "C" {
    fn cipher16_block_copy();
    fn cipher16_block_xor(target: *mut u8, source: *const u8);
}

/// `target ^= source`, as far as the shorter one goes.
#[inline(always)]
pub fn xor(target: &mut [u8], source: &[u8]) {
    apply_pad(target.into(), source);
}

/// A block of zeros.
#[inline(always)]
pub fn zero<N: ArraySize>() -> Block<N> {
    if N::USIZE != 16 {
        return Block::default();
    }
    let (even, odd): (u8, u8);
    // SAFETY: it writes only its outputs. The compiler must not know that these are equal, or it would call `memset`.
    unsafe {
        asm!(
            "ldi {}, 0", "ldi {}, 0", out(reg_upper) even, out(reg_upper) odd,
            options(pure, nomem, nostack, preserves_flags),
        );
    }
    let zeros = from_words(|_| u16::from_le_bytes([even, odd]));
    // SAFETY: these are the same type.
    unsafe { core::mem::transmute_copy(&zeros) }
}

/// The block whose little-endian words are `word(0)` to `word(7)`.
#[inline(always)]
pub fn from_words(word: impl Fn(usize) -> u16) -> Block<U16> {
    // Spelt out, so that each index is a constant.
    macro_rules! bytes_of {
        ($($index:literal)+) => { [$(word($index) as u8, (word($index) >> 8) as u8),+] };
    }
    Aligned(Array(bytes_of!(0 1 2 3 4 5 6 7)))
}

/// The first `T` bytes of `bytes`, with zeros if it is shorter.
#[inline(always)]
fn start_of<T: ArraySize>(bytes: &[u8]) -> Array<u8, T> {
    if T::USIZE != 16 || bytes.len() < 16 {
        let mut start = Array::default();
        copy(&mut start, bytes);
        return start;
    }
    link();
    // SAFETY: the builder copies 16 bytes, which the source has and the result is.
    unsafe { build(cipher16_block_copy, bytes.as_ptr(), 16) }
}

/// A copy of `bytes`.
#[inline(always)]
pub fn load<N: ArraySize>(bytes: &Array<u8, N>) -> Block<N> {
    Aligned(start_of(bytes))
}

/// A copy of `block`.
#[inline(always)]
pub fn duplicate<N: ArraySize>(block: &Block<N>) -> Block<N> {
    load(&block.0)
}

/// `target = source`.
#[inline(always)]
pub fn copy_block<N: ArraySize>(target: &mut Block<N>, source: &Block<N>) {
    if N::USIZE != 16 {
        return target.clone_from(source);
    }
    link();
    // SAFETY: a builder takes the place of its result as its first argument. Both have 16 bytes.
    unsafe {
        let copy: unsafe extern "C" fn(*mut u8, *const u8) =
            core::mem::transmute(cipher16_block_copy as Builder);
        copy(target.0.as_mut_ptr(), source.0.as_ptr());
    }
}

/// The first `T` bytes of `block`, with zeros if it is shorter.
#[inline(always)]
pub fn truncate<T: ArraySize, N: ArraySize>(block: &Block<N>) -> Array<u8, T> {
    start_of(&block.0)
}

/// `target ^= source`.
#[inline(always)]
pub fn xor_block<N: ArraySize>(target: &mut Block<N>, source: &Block<N>) {
    xor_from(target, &source.0);
}

/// `target ^= source`, for a caller's block.
#[inline(always)]
pub fn xor_from<N: ArraySize>(target: &mut Block<N>, source: &Array<u8, N>) {
    if N::USIZE != 16 {
        return xor(&mut target.0, source);
    }
    link();
    // SAFETY: both have the 16 bytes that the kernel goes over.
    unsafe { cipher16_block_xor(target.0.as_mut_ptr(), source.as_ptr()) }
}

/// `output = input ^ pad`.
#[inline(always)]
pub fn pad_block<N: ArraySize>(data: InOut<'_, '_, Array<u8, N>>, pad: &Block<N>) {
    apply_pad(data.into_buf(), &pad.0);
}

/// [`increment`] for a whole block.
#[inline(always)]
pub fn increment_block<N: ArraySize>(number: &mut Block<N>) {
    increment(&mut number.0);
}

/// Sets a block to zeros.
#[inline(always)]
pub fn clear_block<N: ArraySize>(block: &mut Block<N>) {
    clear(&mut block.0);
}
