#![doc = include_str!("../README.md")]
#![no_std]

pub use aead::{self, AeadInOut, KeyInit, consts};
pub use cipher16_engine::KeySlot;
pub use digest::{self, Digest};

/// A `Debug` that shows the type's name alone. Generic parameters go in brackets.
macro_rules! opaque_debug {
    ($([$($generics:tt)*] $name:ident $(<$($argument:tt),+>)?),+) => {$(
        impl<$($generics)*> core::fmt::Debug for $name $(<$($argument),+>)? {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.debug_struct(stringify!($name)).finish_non_exhaustive()
            }
        }
    )+};
}

mod duplex;
mod hash;
mod in_place;
mod packet;
mod permutation;
pub mod pieces;
mod sponge;
mod whole;

pub use hash::{AsconCxof128, AsconHash256, AsconXof128, CustomizationTooLong, Reader};
#[doc(hidden)]
pub use in_place::AsconInPlace;
pub use packet::{AsconAead, AsconAead128, TagSize};
// For the benchmarks.
#[doc(hidden)]
pub use permutation::permute;

/// The five 64-bit words, each with its lowest byte first.
type State = cipher16_engine::Aligned<[u8; 40]>;

/// A key or a nonce.
type Bytes = cipher::Array<u8, consts::U16>;

/// A key at an address that kernels can read by words.
type Key = cipher16_engine::Aligned<Bytes>;

/// Byte by byte, since zeroizing a slice costs a `memset` and a `memcpy`.
#[cfg(feature = "zeroize")]
fn wipe(bytes: &mut [u8]) {
    bytes.iter_mut().for_each(zeroize::Zeroize::zeroize);
}
