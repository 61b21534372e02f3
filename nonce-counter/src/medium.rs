//! Flash and rewritable memory, seen as two banks of records.

use embedded_storage::Storage;
use embedded_storage::nor_flash::NorFlash;

use crate::record;

/// Where a counter is kept: a [`Flash`] or a [`Rewritable`].
pub trait Medium: sealed::Banks {}

pub(crate) mod sealed {
    pub trait Banks {
        type Error;
        const BANK_SIZE: u32;

        /// Where the first bank starts, if both fit.
        fn start(&self) -> Option<u32>;
        fn read(&mut self, offset: u32, record: &mut [u8]) -> Result<(), Self::Error>;
        fn write(&mut self, offset: u32, record: &[u8]) -> Result<(), Self::Error>;
        /// Makes the bank at `offset` ready for its first record.
        fn erase(&mut self, offset: u32) -> Result<(), Self::Error>;
    }
}

fn fitted(offset: u32, bank_size: u32, capacity: usize) -> Option<u32> {
    let end = usize::try_from(offset.checked_add(2 * bank_size)?).ok()?;
    (end <= capacity).then_some(offset)
}

/// Two erase segments of NOR flash.
#[derive(Debug)]
pub struct Flash<'a, F> {
    flash: &'a mut F,
    offset: u32,
}

impl<'a, F: NorFlash> Flash<'a, F> {
    /// The two segments that start at `offset`. Flash that is read or written in units of more than four bytes does not compile.
    pub fn new(flash: &'a mut F, offset: u32) -> Self {
        const {
            assert!(
                4 % F::READ_SIZE == 0 && 4 % F::WRITE_SIZE == 0,
                "records are read and written in units of at most 4 bytes"
            );
            assert!(
                F::ERASE_SIZE >= record::SIZE,
                "a segment must hold a record"
            );
        }
        Self { flash, offset }
    }
}

impl<F: NorFlash> Medium for Flash<'_, F> {}

impl<F: NorFlash> sealed::Banks for Flash<'_, F> {
    type Error = F::Error;
    const BANK_SIZE: u32 = F::ERASE_SIZE as u32;

    fn start(&self) -> Option<u32> {
        fitted(self.offset, Self::BANK_SIZE, self.flash.capacity())
            .filter(|offset| offset.is_multiple_of(Self::BANK_SIZE))
    }

    fn read(&mut self, offset: u32, record: &mut [u8]) -> Result<(), F::Error> {
        self.flash.read(offset, record)
    }

    fn write(&mut self, offset: u32, record: &[u8]) -> Result<(), F::Error> {
        self.flash.write(offset, record)
    }

    fn erase(&mut self, offset: u32) -> Result<(), F::Error> {
        self.flash.erase(offset, offset + Self::BANK_SIZE)
    }
}

/// 24 bytes of FRAM or EEPROM, where a write disturbs no other byte.
#[derive(Debug)]
pub struct Rewritable<'a, S> {
    storage: &'a mut S,
    offset: u32,
}

impl<'a, S: Storage> Rewritable<'a, S> {
    /// The 24 bytes that start at `offset`.
    pub fn new(storage: &'a mut S, offset: u32) -> Self {
        Self { storage, offset }
    }
}

impl<S: Storage> Medium for Rewritable<'_, S> {}

impl<S: Storage> sealed::Banks for Rewritable<'_, S> {
    type Error = S::Error;
    const BANK_SIZE: u32 = record::SIZE as u32;

    fn start(&self) -> Option<u32> {
        fitted(self.offset, Self::BANK_SIZE, self.storage.capacity())
    }

    fn read(&mut self, offset: u32, record: &mut [u8]) -> Result<(), S::Error> {
        self.storage.read(offset, record)
    }

    fn write(&mut self, offset: u32, record: &[u8]) -> Result<(), S::Error> {
        self.storage.write(offset, record)
    }

    fn erase(&mut self, _: u32) -> Result<(), S::Error> {
        Ok(())
    }
}
