//! The ATmega328P's EEPROM.

use avr_device::atmega328p::EEPROM;
use embedded_storage::{ReadStorage, Storage};
use nonce_counter::{Medium, Rewritable};

use super::{OutOfRange, addresses};

pub(super) const START: usize = 0;
pub(super) const CAPACITY: usize = 1024;

/// The EEPROM.
pub struct Memory<'a>(&'a EEPROM);

impl<'a> Memory<'a> {
    pub(crate) fn new(eeprom: &'a EEPROM) -> Self {
        Self(eeprom)
    }

    /// The place of the nonce counter.
    pub fn medium(&mut self) -> impl Medium<Error = OutOfRange> {
        Rewritable::new(self, 0)
    }

    /// Waits for the last write, then addresses a byte and reads it.
    fn select(&self, address: usize) -> u8 {
        while self.0.eecr().read().eepe().bit_is_set() {}
        set!(self.0.eear() => address as u16, self.0.eecr() => 0x01);
        self.0.eedr().read().bits()
    }
}

impl ReadStorage for Memory<'_> {
    type Error = OutOfRange;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), OutOfRange> {
        addresses(offset, bytes.len())?
            .zip(bytes)
            .for_each(|(address, byte)| *byte = self.select(address));
        Ok(())
    }

    fn capacity(&self) -> usize {
        CAPACITY
    }
}

impl Storage for Memory<'_> {
    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), OutOfRange> {
        for (address, &byte) in addresses(offset, bytes.len())?.zip(bytes) {
            // Skipping unchanged bytes spares their cells.
            if self.select(address) != byte {
                set!(self.0.eedr() => byte);
                // SAFETY: EEMPE, then EEPE of EECR within four cycles, starts the write. No example enables interrupts.
                unsafe { core::arch::asm!("sbi 0x1f, 2", "sbi 0x1f, 1") };
            }
        }
        Ok(())
    }
}
