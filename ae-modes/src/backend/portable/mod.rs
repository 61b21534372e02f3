//! No kernels: the field arithmetic in Rust, on words of at most 16 bits.

pub(crate) mod binary_field;
pub(crate) mod fast_ghash;
#[cfg(feature = "experimental")]
pub(crate) mod prime_hash;
pub(crate) mod small_ghash;

use cipher::consts::U16;
use cipher16_asm::{Secret, from_zeros};
use cipher16_engine::{Block, block};
#[cfg(feature = "experimental")]
pub(crate) use prime_hash as mpy32_prime_hash;

use super::Masks;
use crate::cmac::add_doubled;

/// All ones if the low bit is set. Hidden from the compiler, which would turn its use into a branch.
#[inline(always)]
pub(crate) fn mask(bit: u16) -> u16 {
    core::hint::black_box(core::hint::black_box(bit & 1).wrapping_neg())
}

/// OCB3's masks: what `encrypt` makes of a block of zeros, and then each twice the one before.
#[inline(always)]
pub(crate) fn masks(encrypt: impl FnOnce(&mut Block<U16>)) -> Masks {
    from_zeros(move |Secret([l_star, rest @ ..]): &mut Masks| {
        encrypt(l_star);
        let mut previous = l_star;
        let mut masks = rest.as_mut_slice();
        while let [mask, rest @ ..] = masks {
            add_doubled(mask, previous);
            (previous, masks) = (mask, rest);
        }
    })
}

/// Turns OCB3's `Ktop` into the first offset: 128 bits of `Stretch`, from the public bit `bottom`.
pub(crate) fn stretch(top: &mut Block<U16>, bottom: u8) {
    let stretched = &mut Secret([0; 24]).0;
    block::copy(stretched, &top.0);
    block::copy(&mut stretched[16..], &top.0);
    block::xor(&mut stretched[16..], &top.0[1..]);
    let window = &stretched[usize::from(bottom / 8 % 8)..];
    for (byte, pair) in top.0.iter_mut().zip(window.array_windows()) {
        [*byte, _] = (u16::from_be_bytes(*pair) << (bottom % 8)).to_be_bytes();
    }
}
