//! For the family's other crates, and no part of the API.
//!
//! `cipher16-link` stores only the horizon of its window. That leaves a field of the record spare, so a
//! [`Link`](crate::Link) must not open what these functions wrote.

#![allow(
    missing_docs,
    missing_debug_implementations,
    clippy::missing_errors_doc,
    reason = "the public types document the same"
)]

use core::num::NonZeroU16;

use crate::banks::Banks;
use crate::cursor::Cursor;
use crate::field::{Field, join, split};
use crate::record::{self, OF_COUNTER, OF_LINK};
use crate::{Error, Medium, ReplayWindow, replay};

pub use crate::medium::sealed::Memory;

/// The two halves of `admit`, for C, which has opened the packet already.
pub trait Receiver<M: Medium> {
    /// Spends the count, if it is new.
    fn accept(&mut self, count: u32) -> bool;
    /// Makes sure that a reset will not let that count in again.
    fn cover(&mut self, count: u32) -> Result<(), Error<M::Error>>;
}

/// The field in which a `Link` keeps the counts seen.
pub type Spare = Field;

/// What a record holds.
#[derive(Debug)]
pub struct Stored {
    pub spare: Spare,
    pub horizon: u32,
    pub limit: u32,
}

/// A sketch both installs and loads, and has one copy of this.
#[cfg_attr(target_arch = "msp430", inline(always))]
fn read_value<M: Medium>(
    medium: &mut M,
    value: &mut [Field; OF_LINK],
) -> Result<usize, Error<M::Error>> {
    Banks::read(medium, value, false)
}

/// Reads the newest record, of either version.
#[inline(always)]
pub fn read<M: Medium>(medium: &mut M) -> Result<Stored, Error<M::Error>> {
    let mut value = [[0; 2]; OF_LINK];
    read_value(medium, &mut value)?;
    let [spare, horizon, limit] = value;
    Ok(Stored {
        spare,
        horizon: join(horizon),
        limit: join(limit),
    })
}

/// Writes to a medium, and reads it back. After a failure it changes nothing more.
pub struct Writer<'a, M: Medium>(Cursor<'a, M>);

impl<'a, M: Medium> Writer<'a, M> {
    #[inline(always)]
    pub fn new(medium: &'a mut M) -> Self {
        Self(Cursor::new(medium))
    }

    #[inline(always)]
    pub fn has_failed(&self) -> bool {
        self.0.status.is_err() || self.0.differences != 0
    }

    pub fn write(&mut self, start: usize, words: &[[u8; 2]]) {
        self.0.at = start;
        for &word in words {
            self.0.write(u16::from_le_bytes(word));
        }
        self.0.at = start;
        for &word in words {
            self.0.expect(u16::from_le_bytes(word));
        }
    }

    /// Erases a segment of flash, or else a bank of a link's size.
    pub fn erase(&mut self, start: usize) {
        match M::SEGMENT {
            Some(_) if self.has_failed() => {}
            Some(segment) => self.0.erase(start, segment),
            None => {
                // A constant would be in RAM on AVR.
                let erased = &mut [[0xff; 2]; record::size(OF_LINK) / 2];
                self.write(start, core::hint::black_box(erased));
            }
        }
    }

    /// Erases the banks at `start`, and starts [`Counts`] there, or with `only_sends` a `NonceCounter`.
    #[inline(always)]
    pub fn start_counts(&mut self, mut start: usize, first: u32, spare: Spare, only_sends: bool) {
        self.erase(start);
        self.erase(start + M::SEGMENT.unwrap_or(record::size(OF_LINK)));
        let value = [spare, split(0), split(first)];
        let value = &value[if only_sends { OF_LINK - OF_COUNTER } else { 0 }..];
        for _ in 0..2 {
            record::walk::<M, OF_LINK>(&mut self.0, start, Cursor::write, value);
            record::walk::<M, OF_LINK>(&mut self.0, start, Cursor::expect, value);
            start += M::SEGMENT.unwrap_or(record::size(value.len()));
        }
    }
}

/// A [`SkippingLink`](crate::SkippingLink) whose skip may change from count to count.
#[derive(Debug)]
pub struct Counts<M> {
    banks: Banks<M, OF_LINK>,
    window: ReplayWindow,
}

impl<M: Medium> Counts<M> {
    #[inline(always)]
    pub fn open(mut medium: M, reserve: NonZeroU16) -> Result<Self, Error<M::Error>> {
        let mut value = [[0; 2]; OF_LINK];
        let ahead = read_value(&mut medium, &mut value)?;
        let banks = Banks::new(medium, value, ahead, reserve);
        let window = ReplayWindow::resume(join(banks.value[1]));
        Ok(Self { banks, window })
    }

    /// A change is stored with the next record.
    #[inline(always)]
    pub fn spare(&mut self) -> &mut Spare {
        &mut self.banks.value[0]
    }

    #[inline(always)]
    pub fn take(&mut self) -> Result<u32, Error<M::Error>> {
        self.banks.take()
    }

    #[inline(always)]
    pub fn horizon(&self) -> u32 {
        self.window.horizon()
    }

    #[inline(always)]
    pub fn is_new(&mut self, count: u32) -> bool {
        replay::mark(&mut self.window.0, count, false)
    }

    /// Spends a new count. Act on its packet only after [`cover`](Self::cover).
    #[inline(always)]
    pub fn accept(&mut self, count: u32) {
        replay::mark(&mut self.window.0, count, true);
    }

    /// Makes sure that the stored horizon is above every count accepted. A new one is `skip` counts further on.
    ///
    /// One that is more than twice that far ahead is brought back. Both are above all that was accepted, so a cut may leave either.
    #[inline(always)]
    pub fn cover(&mut self, skip: u16) -> Result<(), Error<M::Error>> {
        let (horizon, skip) = (self.horizon(), u32::from(skip));
        match join(self.banks.value[1]).checked_sub(horizon) {
            Some(lead) if lead <= 2 * skip && self.banks.is_stored() => Ok(()),
            _ => {
                self.banks.value[1] = split(horizon.saturating_add(skip));
                self.banks.store()
            }
        }
    }
}
