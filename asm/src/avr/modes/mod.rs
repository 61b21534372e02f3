//! The modes' field arithmetic and small steps, and what all kernels called through C share.

pub mod bytes;
mod ghash;
pub(super) mod kernels;
mod masks;
mod prime_hash;

pub use ghash::{fast_ghash, small_ghash};
pub use masks::{double, ocb_stretch};
pub use prime_hash::prime_hash;

/// What the MSP430 keeps at an even address. AVR needs no alignment.
#[derive(Clone, Copy, Default)]
#[repr(transparent)]
pub struct Aligned<T>(pub T);
