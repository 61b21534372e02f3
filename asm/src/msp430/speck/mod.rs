//! Speck's kernels.

use core::mem::MaybeUninit;

use crate::shared::copy::copy_bytes;
use crate::shared::speck::Kernel;
use crate::{Aligned, Plain, Secret};

speck_kernels!(
    roles: "keys=r12, low_byte=r12, input=r13, output=r14, number=r14, slot=r15",
    files: ["../../shared/speck.s", "steps.s", "blocks.s", "kernels.s"]
);

/// What the kernels read round keys by.
type Limb = u16;

/// Limbs in a schedule for words of `bytes` bytes. The unrolled Speck32 keeps it in both orders.
const fn schedule_limbs(bytes: usize, rounds: usize, unrolled: bool) -> usize {
    let copies = if unrolled && bytes == 2 { 2 } else { 1 };
    copies * rounds * bytes.div_ceil(2)
}

/// Runs a kernel on a block at any address. The modes' blocks are aligned, so they link no test for that.
///
/// # Safety
///
/// The kernel must be for these keys and such a block, and the pointers valid.
#[inline(always)]
unsafe fn run<Keys, Block: Plain>(
    kernel: Kernel<Keys, Block>,
    unrolled: bool,
    keys: &Keys,
    input: *const Block,
    output: *mut Block,
) {
    let takes_odd_addresses = unrolled || size_of::<Block>() == 4;
    // SAFETY: the caller's promise, and the addresses are as `blocks.s` wants them.
    unsafe {
        if takes_odd_addresses || (input.addr() | output.addr()) & 1 == 0 {
            kernel(keys, input, output);
        } else {
            run_on_a_copy(keys, input, output, kernel);
        }
    }
}

/// # Safety
///
/// As for [`run`].
#[inline(never)]
unsafe fn run_on_a_copy<Keys, Block: Plain>(
    keys: &Keys,
    input: *const Block,
    output: *mut Block,
    kernel: Kernel<Keys, Block>,
) {
    let mut place = MaybeUninit::<Aligned<Secret<Block>>>::uninit();
    let copy = place.as_mut_ptr().cast::<Block>();
    // SAFETY: the caller's promise. The first copy fills the place.
    unsafe {
        copy_bytes(copy, input);
        kernel(keys, copy, copy);
        copy_bytes(output, copy);
        place.assume_init_drop();
    }
}
