#![doc = include_str!("../README.md")]
#![no_std]

pub use cipher16_engine::KeySlot;
pub use digest::{self, Digest, KeyInit, Mac};

/// For types that hold only a `Secret`: a `Debug` that shows the name alone, and `ZeroizeOnDrop`.
macro_rules! holds_secrets {
    ($name:ident) => {
        impl core::fmt::Debug for $name {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.debug_struct(stringify!($name)).finish_non_exhaustive()
            }
        }

        #[cfg(feature = "zeroize")]
        impl zeroize::ZeroizeOnDrop for $name {}
    };
}

mod backend;
mod block_api;
mod hash;
mod hasher;
mod hkdf;
mod hmac;

pub use self::hash::Sha256;
pub use self::hkdf::{HkdfSha256, OutputTooLong};
pub use self::hmac::HmacSha256;
