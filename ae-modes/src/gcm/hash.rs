//! The hashes that GCM's structure can use.

use cipher::{array::Array, consts::U16};
use cipher16_asm::Secret;
use cipher16_engine::{Block, block};

/// The code behind each hash.
mod backend {
    #[cfg(feature = "experimental")]
    pub(super) use crate::backend::{mpy32_prime_hash, prime_hash};

    cfg_select! {
        any(target_arch = "msp430", target_arch = "avr") => {
            pub(super) use crate::backend::{fast_ghash, small_ghash};
            pub(super) type GhashSum = super::Binary;
            // The kernels keep a sum in their own frame, as bytes.
            pub(super) use cipher16_asm::Plain as SumLayout;
        }
        _ => {
            pub(super) use super::rustcrypto::{self as fast_ghash, self as small_ghash, GhashSum};
            pub(super) use core::marker::Sized as SumLayout;
        }
    }
}

#[cfg(not(any(target_arch = "msp430", target_arch = "avr")))]
mod rustcrypto;

/// A hash for [`Gcm`](super::Gcm). Only this crate's types implement it.
pub trait GcmHash: Polynomial {}

impl<H: Polynomial> GcmHash for H {}

/// A keyed polynomial hash of 16-byte blocks.
pub trait Polynomial: Sized {
    type Sum: Sum;

    /// `key` is the encrypted block of zeros.
    fn new(key: &Block<U16>) -> Self;

    /// For each block, at any address: `sum = (sum + block) × H`.
    fn absorb(&self, sum: &mut Self::Sum, blocks: &[Array<u8, U16>]);

    /// The key, if the hash can run while the MSP430's accelerator works.
    #[cfg(all(target_arch = "msp430", feature = "asm"))]
    #[inline(always)]
    fn overlapping(&self) -> Option<crate::backend::OverlappingHash<'_>> {
        None
    }
}

/// An element of a hash's field. It wipes itself.
pub trait Sum: backend::SumLayout + Clone {
    fn zero() -> Self;

    /// `target ^= self`.
    fn add_to(&self, target: &mut Block<U16>);
}

/// An element of GF(2¹²⁸), as its block.
type Binary = Secret<Block<U16>>;

impl Sum for Binary {
    #[inline(always)]
    fn zero() -> Self {
        Secret(block::zero())
    }

    #[inline(always)]
    fn add_to(&self, target: &mut Block<U16>) {
        block::xor_block(target, &self.0);
    }
}

/// A number below SGCM's prime, in little-endian words.
#[cfg(feature = "experimental")]
type Residue = Secret<[u16; 9]>;

#[cfg(feature = "experimental")]
impl Sum for Residue {
    #[inline(always)]
    fn zero() -> Self {
        // Spelt out, and hidden from the compiler, which would call `memset`.
        let z = core::hint::black_box(0);
        Secret([z, z, z, z, z, z, z, z, 0])
    }

    #[inline(always)]
    fn add_to(&self, target: &mut Block<U16>) {
        // By value: AVR debug builds miscompile this closure if it holds a reference.
        let [a, b, c, d, e, f, g, h, _] = self.0;
        let low = [a, b, c, d, e, f, g, h];
        block::xor_block(target, &block::from_words(move |index| low[index]));
    }
}

macro_rules! hash {
    ($(#[$doc:meta])+ $name:ident: $backend:ident, $sum:ty $(, overlaps as $overlapping:ident)?) => {
        $(#[$doc])+
        #[derive(Clone)]
        #[repr(transparent)]
        pub struct $name(backend::$backend::Table);

        impl Polynomial for $name {
            type Sum = $sum;

            #[inline(always)]
            fn new(key: &Block<U16>) -> Self {
                Self(backend::$backend::new(key))
            }

            #[inline(always)]
            fn absorb(&self, sum: &mut $sum, blocks: &[Array<u8, U16>]) {
                backend::$backend::absorb(&self.0, &mut sum.0, blocks);
            }

            $(
                #[cfg(all(target_arch = "msp430", feature = "asm"))]
                #[inline(always)]
                fn overlapping(&self) -> Option<crate::backend::OverlappingHash<'_>> {
                    Some(crate::backend::OverlappingHash::$overlapping(&self.0))
                }
            )?
        }

        impl core::fmt::Debug for $name {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.debug_struct(stringify!($name)).finish_non_exhaustive()
            }
        }
    };
}

hash! {
    /// GHASH with about half a KiB of tables for each key, on the MSP430 and AVR. On other CPUs it is
    /// the `ghash` crate, which is constant time behind a cache.
    FastGhash: fast_ghash, backend::GhashSum, overlaps as Ghash
}

hash! {
    /// GHASH with at most 64 bytes for each key, on the MSP430 and AVR. On other CPUs it is the same
    /// as [`FastGhash`].
    SmallGhash: small_ghash, backend::GhashSum
}

#[cfg(feature = "experimental")]
hash! {
    /// SGCM's hash for any part. It needs no multiplier, and uses an AVR's if there is one.
    PrimeHash: prime_hash, Residue
}

#[cfg(feature = "experimental")]
hash! {
    /// SGCM's hash on the MSP430's MPY32 multiplier, and the same as [`PrimeHash`] on other CPUs.
    Mpy32PrimeHash: mpy32_prime_hash, Residue, overlaps as Mpy32
}

#[cfg(feature = "experimental")]
impl Mpy32PrimeHash {
    /// [`new`](Polynomial::new), without looking for the multiplier.
    #[inline(always)]
    pub(super) fn with_multiplier(multiplier: crate::Multiplier, key: &Block<U16>) -> Self {
        Self(backend::mpy32_prime_hash::with_multiplier(multiplier, key))
    }
}
