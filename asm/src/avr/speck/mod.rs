//! Speck's kernels.

#![cfg(target_feature = "movw")]

#[path = "../../msp430/speck/bindings.rs"]
#[macro_use]
mod bindings;

pub use bindings::{looped, unrolled};

/// Carries the kernels, as `global_asm!` lacks most AVR instructions. The linker drops it.
#[unsafe(no_mangle)]
#[inline(never)]
#[allow(named_asm_labels, reason = "never called, so never copied")]
extern "C" fn cipher16_speck_kernels() {
    // SAFETY: every instruction goes into another section.
    unsafe {
        with_sets!(assemble!(asm: include_str!("steps.s"), include_str!("kernels.s")));
    }
}

/// What the kernels read round keys by.
type Limb = u8;

/// Limbs in a schedule for words of `bytes` bytes.
const fn schedule_limbs(bytes: usize, rounds: usize, _unrolled: bool) -> usize {
    rounds * bytes
}
