//! Information segments D and C. Segment A, which holds the G2553's calibration, is out of reach.

use embedded_storage::nor_flash::{ErrorType, NorFlash, ReadNorFlash};
use nonce_counter::{Flash, Medium};

#[cfg(feature = "cc430")]
use cc430f5137::Flash as Controller;
#[cfg(feature = "f5529")]
use msp430f5529::FLASH as Controller;
#[cfg(feature = "g2553")]
use msp430g2553::FLASH as Controller;

use super::{OutOfRange, read_mapped, write_mapped};

pub(super) const START: usize = if cfg!(feature = "g2553") {
    0x1000
} else {
    0x1800
};
const SEGMENT: usize = if cfg!(feature = "g2553") { 64 } else { 128 };
pub(super) const CAPACITY: usize = 2 * SEGMENT;

const PASSWORD: u16 = 0xa500;
const ERASE: u16 = 0x02;
const WRITE: u16 = 0x40;
const LOCK: u16 = 0x10;

/// Two segments of information flash.
pub struct Memory<'a>(&'a Controller);

impl<'a> Memory<'a> {
    pub(crate) fn new(controller: &'a Controller) -> Self {
        Self(controller)
    }

    /// The place of the nonce counter.
    pub fn medium(&mut self) -> impl Medium<Error = OutOfRange> {
        Flash::new(self, 0)
    }

    /// The CPU runs from flash, so it stalls until each write or erase is done.
    fn unlocked(&mut self, mode: u16, offset: u32, bytes: &[u8]) -> Result<(), OutOfRange> {
        #[cfg(feature = "cc430")]
        let (fctl1, fctl3) = (self.0.fctl1(), self.0.fctl3());
        #[cfg(not(feature = "cc430"))]
        let (fctl1, fctl3) = (&self.0.fctl1, &self.0.fctl3);
        set!(fctl3 => PASSWORD, fctl1 => PASSWORD | mode);
        let result = write_mapped(offset, bytes);
        set!(fctl1 => PASSWORD, fctl3 => PASSWORD | LOCK);
        result
    }
}

impl ErrorType for Memory<'_> {
    type Error = OutOfRange;
}

impl ReadNorFlash for Memory<'_> {
    const READ_SIZE: usize = 1;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), OutOfRange> {
        read_mapped(offset, bytes)
    }

    fn capacity(&self) -> usize {
        CAPACITY
    }
}

impl NorFlash for Memory<'_> {
    const WRITE_SIZE: usize = 1;
    const ERASE_SIZE: usize = SEGMENT;

    fn erase(&mut self, from: u32, to: u32) -> Result<(), OutOfRange> {
        if !(from | to).is_multiple_of(SEGMENT as u32) || from > to || to > CAPACITY as u32 {
            return Err(OutOfRange);
        }
        // Any write into a segment starts its erase.
        (from..to)
            .step_by(SEGMENT)
            .try_for_each(|segment| self.unlocked(ERASE, segment, &[0]))
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), OutOfRange> {
        self.unlocked(WRITE, offset, bytes)
    }
}
