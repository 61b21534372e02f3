//! The information memory of a FRAM part, which is written like RAM.

use core::marker::PhantomData;

use embedded_storage::{ReadStorage, Storage};
use nonce_counter::{Medium, Rewritable};

use super::{OutOfRange, read_mapped, write_mapped};
use crate::Board;

pub(super) const START: usize = 0x1800;
pub(super) const CAPACITY: usize = 512;

/// The information FRAM.
pub struct Memory<'a>(PhantomData<&'a Board>);

impl Memory<'_> {
    pub(crate) fn new() -> Self {
        Self(PhantomData)
    }

    /// The place of the nonce counter.
    pub fn medium(&mut self) -> impl Medium<Error = OutOfRange> {
        Rewritable::new(self, 0)
    }
}

impl ReadStorage for Memory<'_> {
    type Error = OutOfRange;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), OutOfRange> {
        read_mapped(offset, bytes)
    }

    fn capacity(&self) -> usize {
        CAPACITY
    }
}

impl Storage for Memory<'_> {
    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), OutOfRange> {
        write_mapped(offset, bytes)
    }
}
