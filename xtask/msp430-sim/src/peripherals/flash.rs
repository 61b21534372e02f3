//! The flash controller: segment erase, and byte and word programming.

use std::ops::RangeInclusive;

use super::{Access, Peripheral, misuse};
use crate::device::Family;
use crate::fault::{Outcome, stop};
use crate::value::{Value, Width};
use crate::{Cause, Device};

const NAME: &str = "flash controller";
const PASSWORD: u16 = 0xA500;
const READ_PASSWORD: u16 = 0x9600;

// Indices of FCTL1 to FCTL4.
const MODE: usize = 0;
const CLOCK: usize = 1;
const LOCKS: usize = 2;
const MORE_LOCKS: usize = 3;

// FCTL1.
const ERASE: u16 = 0x02;
const WRITE: u16 = 0x40;
// FCTL3.
const WAIT: u16 = 0x08;
const LOCK: u16 = 0x10;
const LOCK_A: u16 = 0x40;
// FCTL4.
const LOCK_INFORMATION: u16 = 0x80;

const MAIN_SEGMENT: u16 = 512;

/// What a store to flash does.
pub(crate) enum Effect {
    /// Clears the bits that are clear in the value.
    Program,
    Erase(RangeInclusive<u16>),
}

pub(crate) struct Flash {
    /// Cycles for which the CPU has yet to be held.
    pub(crate) stall: u64,
    is_2xx: bool,
    information: RangeInclusive<u16>,
    registers: [u16; 4],
}

impl Flash {
    pub(super) fn new(device: &Device) -> Self {
        Self {
            stall: 0,
            is_2xx: device.family == Family::Flash2xx,
            information: device.information.clone(),
            registers: [0, 0x42, LOCK_A | LOCK | WAIT, 0],
        }
    }

    pub(crate) fn store(&mut self, address: u16) -> Outcome<Effect> {
        if self.registers[MODE] == 0 || self.registers[LOCKS] & LOCK != 0 {
            return stop(Cause::FlashWrite(address));
        }
        let mut segment = MAIN_SEGMENT;
        if self.information.contains(&address) {
            segment = self.information.len() as u16 / 4;
            if self.registers[MORE_LOCKS] & LOCK_INFORMATION != 0 {
                return misuse(NAME, "information memory was written while LOCKINFO is set");
            }
            if self.registers[LOCKS] & LOCK_A != 0 && self.information.end() - address < segment {
                return misuse(NAME, "information segment A was written while LOCKA is set");
            }
        }

        // A 2xx counts ticks of a divided clock. The others take a fixed time, here at 1 MHz.
        let tick = u64::from(self.registers[CLOCK] & 0x3F) + 1;
        let (programming, erasing) = if self.is_2xx {
            (30 * tick, 4819 * tick)
        } else {
            (85, 32_000)
        };
        if self.registers[MODE] == WRITE {
            self.stall = programming;
            return Ok(Effect::Program);
        }
        self.stall = erasing;
        self.registers[MODE] = 0;
        Ok(Effect::Erase(
            address & !(segment - 1)..=address | (segment - 1),
        ))
    }

    fn index(&self, address: u16) -> Option<usize> {
        match (self.is_2xx, address & !1) {
            (true, 0x0128) | (false, 0x0140) => Some(MODE),
            (true, 0x012A) => Some(CLOCK),
            (true, 0x012C) | (false, 0x0144) => Some(LOCKS),
            (false, 0x0146) => Some(MORE_LOCKS),
            _ => None,
        }
    }
}

impl Peripheral for Flash {
    fn owns(&self, address: u16) -> bool {
        self.index(address).is_some()
    }

    fn read(&mut self, access: Access) -> Outcome<Value> {
        let register = self
            .index(access.address)
            .map_or(0, |index| self.registers[index]);
        Ok(access.extract(READ_PASSWORD | register))
    }

    fn write(&mut self, access: Access, value: Value) -> Outcome {
        if access.width == Width::Byte || value.bits & 0xFF00 != PASSWORD {
            return stop(Cause::Reset(
                "a flash control register was written without its password",
            ));
        }
        let bits = value.bits & 0xFF;
        match self.index(access.address) {
            Some(MODE) if !matches!(bits, 0 | ERASE | WRITE) => {
                return misuse(
                    NAME,
                    "only segment erase and byte or word writes are simulated",
                );
            }
            // Writing a 1 to LOCKA toggles it.
            Some(LOCKS) => {
                self.registers[LOCKS] =
                    WAIT | bits & LOCK | (self.registers[LOCKS] ^ bits) & LOCK_A;
            }
            Some(index) => self.registers[index] = bits,
            None => {}
        }
        Ok(())
    }
}
