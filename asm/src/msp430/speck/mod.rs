//! Speck's kernels.

#[macro_use]
mod bindings;

pub use bindings::{looped, unrolled};

with_sets!(assemble!(
    crate::function_macros!(),
    include_str!("steps.s"),
    include_str!("blocks.s"),
    include_str!("kernels.s")
));

/// What the kernels read round keys by.
type Limb = u16;

/// Limbs in a schedule for words of `bytes` bytes. The unrolled Speck32 keeps it in both orders.
const fn schedule_limbs(bytes: usize, rounds: usize, unrolled: bool) -> usize {
    let copies = if unrolled && bytes == 2 { 2 } else { 1 };
    copies * rounds * bytes.div_ceil(2)
}
