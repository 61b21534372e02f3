//! The small operations on blocks. Their twins in `cipher16-engine` are the specification.
//!
//! Blocks of 16 bytes at even addresses go by words, and all else by bytes.

use core::{arch::asm, mem::transmute_copy};

use cipher::InOut;
use cipher::array::{Array, ArraySize};
use cipher::consts::U16;

use super::link;
use crate::Aligned;
pub use crate::shared::modes::bytes::*;

type Block<N> = Aligned<Array<u8, N>>;

unsafe extern "C" {
    fn cipher16_bytes_xor(target: *mut u8, source: *const u8, length: usize);
    fn cipher16_block_load(source: *const u8) -> Block<U16>;
    fn cipher16_block_copy(target: *mut u8, source: *const u8);
    fn cipher16_block_clear(block: *mut u8);
    fn cipher16_block_xor(target: *mut u8, source: *const u8);
    fn cipher16_block_pad(output: *mut u8, input: *const u8, pad: *const u8);
    fn cipher16_block_increment(number: *mut u8);
}

/// Whether a block of `N` bytes at this address can go by words.
#[inline(always)]
fn by_words<N: ArraySize>(address: *const u8) -> bool {
    N::USIZE == 16 && address.addr().is_multiple_of(2)
}

/// The first `T` bytes, at most 16, of the words `word(0)` to `word(7)`.
///
/// They pass through registers, so the compiler stores them in their final place. Had a loop or a
/// kernel made them, it would move them there with `memcpy`.
#[inline(always)]
fn unrolled<T: ArraySize>(word: impl Fn(usize) -> u16) -> Array<u8, T> {
    let words = [
        word(0),
        word(1),
        word(2),
        word(3),
        word(4),
        word(5),
        word(6),
        word(7),
    ];
    // SAFETY: any bytes make an array of bytes, and this panics if there are too few.
    unsafe { transmute_copy(&words) }
}

/// The block whose little-endian words are `word(0)` to `word(7)`.
#[inline(always)]
pub fn from_words(word: impl Fn(usize) -> u16) -> Block<U16> {
    Aligned(unrolled(word))
}

/// `target ^= source`, as far as the shorter one goes.
#[inline(always)]
pub fn xor(target: &mut [u8], source: &[u8]) {
    let length = target.len().min(source.len());
    link();
    // SAFETY: both have that many bytes.
    unsafe { cipher16_bytes_xor(target.as_mut_ptr(), source.as_ptr(), length) }
}

/// A block of zeros.
#[inline(always)]
pub fn zero<N: ArraySize>() -> Block<N> {
    if N::USIZE != 16 {
        return Block::default();
    }
    let zero: u16;
    // SAFETY: it writes only its output. The compiler must not know this value, or it would call `memset`.
    unsafe { asm!("clr {}", out(reg) zero, options(pure, nomem, nostack, preserves_flags)) };
    Aligned(unrolled(|_| zero))
}

/// Sets a block to zeros.
#[inline(always)]
pub fn clear_block<N: ArraySize>(block: &mut Block<N>) {
    link();
    match N::USIZE {
        // SAFETY: it has 16 bytes, and is at an even address.
        16 => unsafe { cipher16_block_clear(block.0.as_mut_ptr()) },
        _ => clear(&mut block.0),
    }
}

/// An aligned copy of `bytes`.
#[inline(always)]
pub fn load<N: ArraySize>(bytes: &Array<u8, N>) -> Block<N> {
    link();
    match N::USIZE {
        // SAFETY: the kernel tests the source's address; both types are 16 aligned bytes.
        16 => unsafe { transmute_copy(&cipher16_block_load(bytes.as_ptr())) },
        _ => Aligned(bytes.clone()),
    }
}

/// A copy of `block`.
#[inline(always)]
pub fn duplicate<N: ArraySize>(block: &Block<N>) -> Block<N> {
    match N::USIZE {
        16 => Aligned(truncate(block)),
        _ => block.clone(),
    }
}

/// `target = source`.
#[inline(always)]
pub fn copy_block<N: ArraySize>(target: &mut Block<N>, source: &Block<N>) {
    link();
    match N::USIZE {
        // SAFETY: both have 16 bytes, and are at even addresses.
        16 => unsafe { cipher16_block_copy(target.0.as_mut_ptr(), source.0.as_ptr()) },
        _ => target.clone_from(source),
    }
}

/// The first `T` bytes of `block`, with zeros if it is shorter. `T` is at most 16, and `N` even.
#[inline(always)]
pub fn truncate<T: ArraySize, N: ArraySize>(block: &Block<N>) -> Array<u8, T> {
    // SAFETY: a block is at an even address. Read as bytes, its words would be put together one by one.
    let words: &[u16] =
        unsafe { core::slice::from_raw_parts(block.0.as_ptr().cast(), N::USIZE / 2) };
    unrolled(
        #[inline(always)]
        |index| words.get(index).copied().unwrap_or(0),
    )
}

/// `target ^= source`.
#[inline(always)]
pub fn xor_block<N: ArraySize>(target: &mut Block<N>, source: &Block<N>) {
    link();
    match N::USIZE {
        // SAFETY: all have 16 bytes, and are at even addresses.
        16 => unsafe { cipher16_block_xor(target.0.as_mut_ptr(), source.0.as_ptr()) },
        _ => xor(&mut target.0, &source.0),
    }
}

/// `target ^= source`, from any address.
#[inline(always)]
pub fn xor_from<N: ArraySize>(target: &mut Block<N>, source: &Array<u8, N>) {
    if by_words::<N>(source.as_ptr()) {
        link();
        // SAFETY: both have 16 bytes, and are at even addresses.
        unsafe { cipher16_block_xor(target.0.as_mut_ptr(), source.as_ptr()) }
    } else {
        xor(&mut target.0, source);
    }
}

/// `output = input ^ pad`, at any addresses.
#[inline(always)]
pub fn pad_block<N: ArraySize>(mut data: InOut<'_, '_, Array<u8, N>>, pad: &Block<N>) {
    if by_words::<N>(data.get_in().as_ptr()) && by_words::<N>(data.get_out().as_ptr()) {
        let (input, output) = data.into_raw();
        link();
        // SAFETY: all have 16 bytes, and are at even addresses.
        unsafe { cipher16_block_pad(output.cast(), input.cast(), pad.0.as_ptr()) }
    } else {
        apply_pad(data.into_buf(), &pad.0);
    }
}

/// [`increment`] for a whole block.
#[inline(always)]
pub fn increment_block<N: ArraySize>(number: &mut Block<N>) {
    link();
    match N::USIZE {
        // SAFETY: the kernel goes over 16 bytes.
        16 => unsafe { cipher16_block_increment(number.0.as_mut_ptr()) },
        _ => increment(&mut number.0),
    }
}
