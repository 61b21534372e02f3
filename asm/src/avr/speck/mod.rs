//! Speck's kernels.

use crate::shared::speck::Kernel;

speck_kernels!(files: ["../../shared/speck.s", "steps.s", "multiplying.s", "kernels.s"]);

/// What the kernels read round keys by.
type Limb = u8;

/// Limbs in a schedule for words of `bytes` bytes.
const fn schedule_limbs(bytes: usize, rounds: usize, _unrolled: bool) -> usize {
    rounds * bytes
}

/// Runs a kernel. Every one takes a block at any address.
///
/// # Safety
///
/// The kernel must be for these keys and such a block, and the pointers valid.
#[inline(always)]
unsafe fn run<Keys, Block>(
    kernel: Kernel<Keys, Block>,
    _unrolled: bool,
    keys: &Keys,
    input: *const Block,
    output: *mut Block,
) {
    // SAFETY: the caller's promise.
    unsafe { kernel(keys, input, output) }
}
