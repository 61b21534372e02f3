//! Timer A0, or the FR2355's B0, in its up and continuous modes, with compare register 0.

use super::clocks::Periods;
use super::{Access, Peripheral, Request, misuse, most_urgent};
use crate::msp430::Device;
use crate::msp430::device::Family;
use crate::msp430::fault::Outcome;
use crate::msp430::value::Value;

// Offsets from the base.
const CONTROL: u16 = 0x00;
const COMPARE_CONTROL: u16 = 0x02;
const COUNTER: u16 = 0x10;
const COMPARE: u16 = 0x12;
/// `TAxEX0`, a second divider, which a 2xx with flash lacks.
const EXPANSION: u16 = 0x20;

// TAxCTL.
const FLAG: u16 = 0x0001;
const OVERFLOW_ENABLE: u16 = 0x0002;
const CLEAR: u16 = 0x0004;
const MODE: u16 = 0x0030;
const UP: u16 = 0x0010;
const SOURCE: u16 = 0x0300;
const ACLK: u16 = 0x0100;
const SMCLK: u16 = 0x0200;

// TAxCCTL0, which has its flag in the same place.
const COMPARE_ENABLE: u16 = 0x0010;

pub(super) struct Timer {
    base: u16,
    /// The address of `TAxIV`, and what it reads after an overflow.
    cause_register: (u16, u16),
    vector: u16,
    periods: Periods,
    expansion: Option<u16>,
    control: u16,
    compare_control: u16,
    compare: u16,
    counter: u16,
    /// The time of the tick that gave `counter` its value.
    updated: u64,
}

impl Timer {
    pub(super) fn new(device: &Device) -> Self {
        let (base, cause_register) = match device.family {
            Family::Flash2xx => (0x0160, (0x012E, 0x0A)),
            Family::Flash5xx | Family::Fram5xx => (0x0340, (0x036E, 0x0E)),
            Family::Fram2xx => (0x0380, (0x03AE, 0x0E)),
        };
        let vector = device.vectors.timer;
        Self {
            base,
            cause_register,
            vector,
            periods: Periods::DEFAULT,
            expansion: (device.family != Family::Flash2xx).then_some(0),
            control: 0,
            compare_control: 0,
            compare: 0,
            counter: 0,
            updated: 0,
        }
    }

    /// MCLK cycles in a tick, if the timer is running.
    fn tick(&self) -> Option<u64> {
        let source = if self.control & SOURCE == ACLK {
            self.periods.aclk
        } else {
            self.periods.smclk
        };
        let divider = ((self.expansion.unwrap_or(0) & 7) + 1) << (self.control >> 6 & 3);
        (self.control & MODE != 0 && self.period() > 1).then_some(source * u64::from(divider))
    }

    fn period(&self) -> u64 {
        if self.control & MODE == UP {
            u64::from(self.compare) + 1
        } else {
            0x1_0000
        }
    }

    /// The counter, which in up mode wraps at once if it is past the compare register.
    fn position(&self) -> u64 {
        u64::from(self.counter).min(self.period() - 1)
    }

    /// When the counter next becomes `target`.
    fn reaches(&self, target: u16) -> Option<u64> {
        let ticks = (u64::from(target) + self.period() - self.position() - 1) % self.period() + 1;
        Some(self.updated + ticks * self.tick()?)
    }

    fn catch_up(&mut self, now: u64) {
        let Some(tick) = self.tick() else {
            self.updated = now;
            return;
        };
        self.control |= u16::from(self.reaches(0) <= Some(now));
        self.compare_control |= u16::from(self.reaches(self.compare) <= Some(now));
        let ticks = (now - self.updated) / tick;
        self.counter = ((self.position() + ticks) % self.period()) as u16;
        self.updated += ticks * tick;
    }

    fn register(&mut self, access: Access) -> Option<&mut u16> {
        self.catch_up(access.time);
        match access.register().wrapping_sub(self.base) {
            CONTROL => Some(&mut self.control),
            COMPARE_CONTROL => Some(&mut self.compare_control),
            COUNTER => Some(&mut self.counter),
            COMPARE => Some(&mut self.compare),
            EXPANSION => self.expansion.as_mut(),
            _ => None,
        }
    }

    /// Any access to `TAxIV` clears the flag that it reports.
    fn take_cause(&mut self) -> u16 {
        if self.control & (FLAG | OVERFLOW_ENABLE) != FLAG | OVERFLOW_ENABLE {
            return 0;
        }
        self.control &= !FLAG;
        self.cause_register.1
    }
}

impl Peripheral for Timer {
    fn owns(&self, address: u16) -> bool {
        let register = address & !1;
        match register.wrapping_sub(self.base) {
            CONTROL | COMPARE_CONTROL | COUNTER | COMPARE => true,
            EXPANSION => self.expansion.is_some(),
            _ => register == self.cause_register.0,
        }
    }

    fn read(&mut self, access: Access) -> Outcome<Value> {
        let register = self.register(access).copied();
        Ok(access.extract(register.unwrap_or_else(|| self.take_cause())))
    }

    fn write(&mut self, access: Access, value: Value) -> Outcome {
        match self.register(access) {
            Some(register) => *register = access.merge(*register, value),
            None => _ = self.take_cause(),
        }
        if self.control & CLEAR != 0 {
            self.control &= !CLEAR;
            (self.counter, self.updated) = (0, access.time);
        }
        match (self.control & MODE, self.control & SOURCE) {
            (MODE, _) => misuse("Timer_A", "up/down mode is not simulated"),
            (0, _) | (_, ACLK | SMCLK) => Ok(()),
            _ => misuse("Timer_A", "external clocks are not simulated"),
        }
    }

    fn request(&self) -> Option<Request> {
        let request = |control: u16, enable, target, vector| {
            let time = if control & FLAG != 0 {
                0
            } else {
                self.reaches(target)?
            };
            (control & enable != 0).then_some(Request { time, vector })
        };
        let compare = request(
            self.compare_control,
            COMPARE_ENABLE,
            self.compare,
            self.vector,
        );
        let overflow = request(self.control, OVERFLOW_ENABLE, 0, self.vector - 2);
        most_urgent(compare.into_iter().chain(overflow), self.updated)
    }

    fn acknowledge(&mut self, taken: Request) {
        if taken.vector == self.vector {
            self.catch_up(taken.time);
            self.compare_control &= !FLAG;
        }
    }

    fn set_periods(&mut self, periods: Periods, now: u64) {
        self.catch_up(now);
        self.periods = periods;
    }
}
