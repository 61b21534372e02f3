//! The operations in Rust.

use core::hint::black_box;

use cipher::{
    InOut, InOutBuf,
    array::{Array, ArraySize},
    consts::U16,
};

use super::{Aligned, Block};

/// `target ^= source`, as far as the shorter one goes.
pub fn xor(target: &mut [u8], source: &[u8]) {
    for (target, source) in target.iter_mut().zip(source) {
        *target ^= source;
    }
}

/// `output = input ^ pad`, as far as the shorter one goes.
pub fn apply_pad(data: InOutBuf<'_, '_, u8>, pad: &[u8]) {
    for (mut byte, pad) in data.into_iter().zip(pad) {
        *byte.get_out() = *byte.get_in() ^ pad;
    }
}

/// `target = source`, as far as the shorter one goes.
pub fn copy(target: &mut [u8], source: &[u8]) {
    for (target, source) in target.iter_mut().zip(source) {
        *target = *source;
    }
}

/// Sets every byte to zero.
pub fn clear(target: &mut [u8]) {
    target.fill(0);
}

/// Adds one to a big-endian number, with no branch on its value.
pub fn increment(number: &mut [u8]) {
    let mut carry = 1;
    for byte in number.iter_mut().rev() {
        [carry, *byte] = (u16::from(*byte) + u16::from(carry)).to_be_bytes();
    }
}

/// `target ^= source × x`, for big-endian blocks and the low terms of their field's polynomial.
pub fn add_doubled<N: ArraySize>(target: &mut Block<N>, source: &Block<N>, polynomial: u8) {
    let mut carry = 0;
    for (target, &byte) in target.0.iter_mut().zip(&source.0).rev() {
        let doubled;
        [carry, doubled] = (u16::from(byte) << 1 | u16::from(carry)).to_be_bytes();
        *target ^= doubled;
    }
    if let Some(last) = target.0.last_mut() {
        *last ^= black_box(black_box(carry).wrapping_neg()) & polynomial;
    }
}

/// Whether two slices are equal, as far as the shorter one goes, in a time that depends only on that.
#[inline(always)]
pub fn equal(left: &[u8], right: &[u8]) -> bool {
    let pairs = left.iter().zip(right);
    let difference = pairs.fold(0, |bits, (left, right)| bits | left ^ right);
    // The borrow of `difference - 1`, as a comparison may compile to a branch.
    let borrow = black_box(u16::from(difference)).wrapping_sub(1);
    (borrow >> 8) & 1 == 1
}

/// A block of zeros.
#[inline]
pub fn zero<N: ArraySize>() -> Block<N> {
    Block::default()
}

/// The block whose little-endian words are `word(0)` to `word(7)`.
#[inline(always)]
pub fn from_words(word: impl Fn(usize) -> u16) -> Block<U16> {
    // Spelt out, so that each call has a constant to fold.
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
    let mut block = Block::<U16>::default();
    for (pair, word) in block.0.as_chunks_mut().0.iter_mut().zip(words) {
        *pair = word.to_le_bytes();
    }
    block
}

/// An aligned copy of `bytes`.
#[inline]
pub fn load<N: ArraySize>(bytes: &Array<u8, N>) -> Block<N> {
    Aligned(bytes.clone())
}

/// A copy of `block`.
#[inline]
pub fn duplicate<N: ArraySize>(block: &Block<N>) -> Block<N> {
    block.clone()
}

/// `target = source`.
#[inline]
pub fn copy_block<N: ArraySize>(target: &mut Block<N>, source: &Block<N>) {
    target.clone_from(source);
}

/// The first `T` bytes of `block`, with zeros if it is shorter.
#[inline]
pub fn truncate<T: ArraySize, N: ArraySize>(block: &Block<N>) -> Array<u8, T> {
    let mut start = Array::default();
    copy(&mut start, &block.0);
    start
}

/// `target ^= source`.
#[inline]
pub fn xor_block<N: ArraySize>(target: &mut Block<N>, source: &Block<N>) {
    xor(&mut target.0, &source.0);
}

/// `target ^= source`, from any address.
#[inline]
pub fn xor_from<N: ArraySize>(target: &mut Block<N>, source: &Array<u8, N>) {
    xor(&mut target.0, source);
}

/// `output = input ^ pad`, at any addresses.
#[inline]
pub fn pad_block<N: ArraySize>(data: InOut<'_, '_, Array<u8, N>>, pad: &Block<N>) {
    apply_pad(data.into_buf(), &pad.0);
}

/// [`increment`] for a whole block.
#[inline]
pub fn increment_block<N: ArraySize>(number: &mut Block<N>) {
    increment(&mut number.0);
}

/// Sets a block to zeros.
#[inline(always)]
pub fn clear_block<N: ArraySize>(block: &mut Block<N>) {
    clear(&mut block.0);
}
