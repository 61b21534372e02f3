//! The counter of a device that only sends.

use core::num::NonZeroU16;

use crate::banks::Banks;
use crate::record::OF_COUNTER;
use crate::{Error, Medium};

/// Hands out 32-bit values, each above all before it, whatever happens to the power.
#[derive(Debug)]
pub struct NonceCounter<M>(Banks<M, OF_COUNTER>);

impl<M: Medium> NonceCounter<M> {
    /// Continues the stored counter, after a reset. It writes once for every `reserve` values.
    ///
    /// # Errors
    ///
    /// If the storage is blank, damaged or of an unknown format. Nothing is written.
    #[inline(always)]
    pub fn open(medium: M, reserve: NonZeroU16) -> Result<Self, Error<M::Error>> {
        Banks::open(medium, reserve, false).map(Self)
    }

    /// Starts a counter at `first`, for a **new key**. Never call it because [`open`](Self::open) failed.
    ///
    /// A readable counter that is already beyond `first` is kept.
    ///
    /// # Errors
    ///
    /// If the storage fails, or holds an unknown format.
    pub fn provision(medium: M, first: u32, reserve: NonZeroU16) -> Result<Self, Error<M::Error>> {
        let mut stored = Banks::open(medium, reserve, true)?;
        stored.start_at(first)?;
        Ok(Self(stored))
    }

    /// The next value.
    ///
    /// # Errors
    ///
    /// If the values have run out, or more cannot be reserved. It is safe to try again.
    #[inline]
    pub fn take(&mut self) -> Result<u32, Error<M::Error>> {
        self.0.take()
    }

    /// What [`take`](Self::take) would give. It is not reserved, so never make a nonce of it.
    pub fn peek(&self) -> u32 {
        self.0.peek()
    }
}
