//! The hashes that GCM's structure can use.

use cipher::{array::Array, consts::U16};
use cipher16_engine::{Block, block};

use crate::{backend, secret::Secret};

/// A hash for [`Gcm`](super::Gcm). Only this crate's types implement it.
pub trait GcmHash: Polynomial {}

impl<H: Polynomial> GcmHash for H {}

/// A keyed polynomial hash of 16-byte blocks.
pub trait Polynomial {
    type Sum: Clone;

    /// `key` is the encrypted block of zeros.
    fn new(key: &Block<U16>) -> Self;

    fn zero() -> Self::Sum;

    /// For each block, at any address: `sum = (sum + block) × H`.
    fn absorb(&self, sum: &mut Self::Sum, blocks: &[Array<u8, U16>]);

    /// `target ^= sum`.
    fn add_to(target: &mut Block<U16>, sum: &Self::Sum);
}

/// An element of GF(2¹²⁸), as its block.
#[derive(Clone)]
pub struct Binary(Secret<Block<U16>>);

impl Binary {
    #[inline(always)]
    fn zero() -> Self {
        Self(Secret(block::zero()))
    }

    #[inline(always)]
    fn add_to(&self, target: &mut Block<U16>) {
        block::xor_block(target, &self.0.0);
    }
}

/// A number below SGCM's prime, in little-endian words.
#[cfg(feature = "experimental")]
#[derive(Clone)]
pub struct Residue(Secret<[u16; 9]>);

#[cfg(feature = "experimental")]
impl Residue {
    #[inline(always)]
    fn zero() -> Self {
        // Spelt out, and hidden from the compiler, which would call `memset`.
        let z = core::hint::black_box(0);
        Self(Secret([z, z, z, z, z, z, z, z, 0]))
    }

    #[inline(always)]
    fn add_to(&self, target: &mut Block<U16>) {
        // By value: AVR debug builds miscompile this closure if it holds a reference.
        let [a, b, c, d, e, f, g, h, _] = self.0.0;
        let low = [a, b, c, d, e, f, g, h];
        block::xor_block(target, &block::from_words(move |index| low[index]));
    }
}

macro_rules! hash {
    ($(#[$doc:meta])+ $name:ident: $backend:ident, $sum:ident) => {
        $(#[$doc])+
        #[derive(Clone)]
        pub struct $name(Secret<backend::$backend::Table>);

        impl Polynomial for $name {
            type Sum = $sum;

            #[inline]
            fn new(key: &Block<U16>) -> Self {
                Self(Secret(backend::$backend::table(key)))
            }

            #[inline(always)]
            fn zero() -> $sum {
                $sum::zero()
            }

            #[inline(always)]
            fn absorb(&self, sum: &mut $sum, blocks: &[Array<u8, U16>]) {
                backend::$backend::absorb(&self.0.0, &mut sum.0.0, blocks);
            }

            #[inline(always)]
            fn add_to(target: &mut Block<U16>, sum: &$sum) {
                sum.add_to(target);
            }
        }

        impl core::fmt::Debug for $name {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.debug_struct(stringify!($name)).finish_non_exhaustive()
            }
        }
    };
}

hash! {
    /// GHASH with about half a KiB of tables for each key. Constant time only without a cache.
    FastGhash: fast_ghash, Binary
}

hash! {
    /// GHASH with at most 64 bytes for each key. Its portable form uses no table, so it is the one
    /// for a CPU with a cache.
    SmallGhash: small_ghash, Binary
}

#[cfg(feature = "experimental")]
hash! {
    /// SGCM's hash for any part. It needs no multiplier, and uses an AVR's if there is one.
    PrimeHash: prime_hash, Residue
}

#[cfg(feature = "experimental")]
hash! {
    /// SGCM's hash on the MSP430's MPY32 multiplier, and the same as [`PrimeHash`] on other CPUs.
    Mpy32PrimeHash: mpy32_prime_hash, Residue
}
