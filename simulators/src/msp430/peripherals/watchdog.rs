//! The watchdog, with the special function registers that hold its interrupt bits.

use super::clocks::Periods;
use super::{Access, Peripheral, Request};
use crate::msp430::device::Family;
use crate::msp430::fault::{Outcome, stop};
use crate::msp430::value::{Value, Width};
use crate::msp430::{Cause, Device};

const PASSWORD: u16 = 0x5A00;
const READ_PASSWORD: u16 = 0x6900;
const HOLD: u16 = 0x80;
const INTERVAL_MODE: u16 = 0x10;
const CLEAR: u16 = 0x08;
/// WDTIE in the enable register, and WDTIFG in the flag register.
const INTERRUPT: u16 = 0x01;

pub(crate) struct Watchdog {
    family: Family,
    vector: u16,
    periods: Periods,
    control: u16,
    enables: u16,
    flags: u16,
    /// MCLK cycles counted up to the time `updated`.
    count: u64,
    updated: u64,
}

enum Register {
    Control,
    Enables,
    Flags,
}

impl Watchdog {
    pub(super) fn new(device: &Device, now: u64) -> Self {
        let family = device.family;
        let control = if family == Family::Flash2xx { 0 } else { 4 };
        Self {
            family,
            vector: device.vectors.watchdog,
            periods: Periods::DEFAULT,
            control,
            enables: 0,
            flags: 0,
            count: 0,
            updated: now,
        }
    }

    /// When it will reset the chip.
    pub(crate) fn deadline(&self) -> Option<u64> {
        self.expiry().filter(|_| self.control & INTERVAL_MODE == 0)
    }

    fn expiry(&self) -> Option<u64> {
        (self.control & HOLD == 0)
            .then(|| self.updated + self.interval().saturating_sub(self.count))
    }

    fn interval(&self) -> u64 {
        let control = usize::from(self.control);
        let exponent = match self.family {
            Family::Flash2xx => [15, 13, 9, 6][control & 3],
            _ => [31, 27, 23, 19, 15, 13, 9, 6][control & 7],
        };
        self.tick() << exponent
    }

    /// MCLK cycles in one of its clock.
    fn tick(&self) -> u64 {
        let source = match self.family {
            Family::Flash2xx => self.control >> 2 & 1,
            _ => self.control >> 5 & 3,
        };
        match source {
            0 => self.periods.smclk,
            1 => self.periods.aclk,
            _ => self.periods.vlo,
        }
    }

    fn catch_up(&mut self, now: u64) {
        if self.control & HOLD == 0 {
            self.count += now - self.updated;
        }
        self.updated = now;
        if self.control & INTERVAL_MODE != 0 && self.count >= self.interval() {
            self.count %= self.interval();
            self.flags |= INTERRUPT;
        }
    }

    fn register(&self, address: u16) -> Option<Register> {
        let control = match self.family {
            Family::Flash2xx => 0x0120,
            Family::Flash5xx | Family::Fram5xx => 0x015C,
            Family::Fram2xx => 0x01CC,
        };
        match (self.family == Family::Flash2xx, address) {
            _ if address & !1 == control => Some(Register::Control),
            (true, 0x0000) | (false, 0x0100..=0x0101) => Some(Register::Enables),
            (true, 0x0002) | (false, 0x0102..=0x0103) => Some(Register::Flags),
            _ => None,
        }
    }
}

impl Peripheral for Watchdog {
    fn owns(&self, address: u16) -> bool {
        self.register(address).is_some()
    }

    fn read(&mut self, access: Access) -> Outcome<Value> {
        self.catch_up(access.time);
        Ok(access.extract(match self.register(access.address) {
            Some(Register::Enables) => self.enables,
            Some(Register::Flags) => self.flags,
            _ => READ_PASSWORD | self.control,
        }))
    }

    fn write(&mut self, access: Access, value: Value) -> Outcome {
        self.catch_up(access.time);
        match self.register(access.address) {
            Some(Register::Enables) => self.enables = access.merge(self.enables, value),
            Some(Register::Flags) => self.flags = access.merge(self.flags, value),
            _ if access.width == Width::Byte || value.bits & 0xFF00 != PASSWORD => {
                return stop(Cause::Reset("WDTCTL was written without its password"));
            }
            _ => {
                self.control = value.bits & 0xFF & !CLEAR;
                self.count = if value.bits & CLEAR == 0 {
                    self.count % self.interval()
                } else {
                    0
                };
            }
        }
        Ok(())
    }

    fn request(&self) -> Option<Request> {
        if self.control & INTERVAL_MODE == 0 || self.enables & INTERRUPT == 0 {
            return None;
        }
        let time = if self.flags & INTERRUPT != 0 {
            0
        } else {
            self.expiry()?
        };
        Some(Request {
            time,
            vector: self.vector,
        })
    }

    fn acknowledge(&mut self, taken: Request) {
        if taken.vector == self.vector {
            self.catch_up(taken.time);
            self.flags &= !INTERRUPT;
        }
    }

    fn set_periods(&mut self, periods: Periods, now: u64) {
        self.catch_up(now);
        let ticks = self.count / self.tick();
        self.periods = periods;
        self.count = ticks * self.tick();
    }
}
