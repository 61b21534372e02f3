//! The AVR's kernels. SGCM's hashes are the portable ones.

use cipher::array::ArraySize;
use cipher16_asm::avr::modes as kernels;
pub(crate) use kernels::{fast_ghash, ocb_stretch as stretch, small_ghash};

#[cfg(feature = "experimental")]
pub(crate) use super::portable::{mpy32_prime_hash, prime_hash};

#[inline(always)]
pub(crate) fn double<N: ArraySize>(block: &mut cipher16_engine::Block<N>) {
    kernels::double(block, super::portable::polynomial::<N>());
}
