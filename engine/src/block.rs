//! The blocks that a mode keeps for itself, and the small steps that it takes on them.

use cipher::{
    InOutBuf,
    array::{Array, ArraySize},
};

#[cfg(target_arch = "msp430")]
pub use cipher16_asm::msp430::modes::Aligned;

/// A value that the CPU may read and write by words. Only the MSP430 needs an even address for that.
#[cfg(not(target_arch = "msp430"))]
#[derive(Clone, Copy, Default)]
#[repr(transparent)]
pub struct Aligned<T>(pub T);

/// A word-aligned block of `N` bytes.
pub type Block<N> = Aligned<Array<u8, N>>;

/// Whole blocks of a caller's buffer: at any address, in place or not, and perhaps none.
pub type Blocks<'i, 'o, N> = InOutBuf<'i, 'o, Array<u8, N>>;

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

/// Adds one to a big-endian number, with no branch on its value.
pub fn increment(number: &mut [u8]) {
    let mut carry = 1;
    for byte in number.iter_mut().rev() {
        [carry, *byte] = (u16::from(*byte) + u16::from(carry)).to_be_bytes();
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

/// A block of zeros.
pub fn zero<N: ArraySize>() -> Block<N> {
    Block::default()
}

/// An aligned copy of `bytes`.
pub fn load<N: ArraySize>(bytes: &Array<u8, N>) -> Block<N> {
    Aligned(bytes.clone())
}

/// A copy of `block`.
pub fn duplicate<N: ArraySize>(block: &Block<N>) -> Block<N> {
    block.clone()
}

/// `target ^= source`.
pub fn xor_block<N: ArraySize>(target: &mut Block<N>, source: &Block<N>) {
    xor(&mut target.0, &source.0);
}
