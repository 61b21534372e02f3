//! The block cipher on a CPU with kernels.

use cipher::InOut;

use crate::kernels::Kernel;
use crate::{AlignedBytes, Bytes, Tweakeys, Version};

#[inline(always)]
pub(crate) fn transform<V: Version, const STEPS: usize, T: Tweakeys, const DECRYPT: bool>(
    key: &AlignedBytes,
    tweak: &Bytes,
    block: InOut<'_, '_, Bytes>,
) {
    // Only the MSP430 has a type for alignment.
    #[cfg(not(target_arch = "msp430"))]
    let key = &key.0;
    const { Kernel::new(V::NUMBER, STEPS, T::PRECOMPUTED, DECRYPT) }.run(key, tweak, block);
}
