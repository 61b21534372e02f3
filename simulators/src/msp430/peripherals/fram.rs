//! The FRAM controller, which sets the wait states.

use super::{Access, Peripheral, misuse};
use crate::msp430::Cause;
use crate::msp430::device::{Family, Fram};
use crate::msp430::fault::{Outcome, stop};
use crate::msp430::value::{Value, Width};

const PASSWORD: u16 = 0xA5;
const READ_PASSWORD: u16 = 0x9600;

// Offsets from the base.
const FRCTL0: u16 = 0;
const FRCTL0_HIGH: u16 = 1;
const GCCTL0: u16 = 4;
const GCCTL1: u16 = 6;

/// In FRCTL0 of `FRCTL_A`: the controller chooses the wait states.
const AUTO: u16 = 0x08;
/// What it chooses, even at a slow clock.
const AUTO_WAIT_STATES: u8 = 3;
/// FRPWR, in GCCTL0.
const POWERED: u16 = 0x04;

/// FRAM's own top speed. Each wait state allows as much again.
const FRAM_HZ: u32 = 8_000_000;

pub(super) struct Controller {
    base: u16,
    part: Fram,
    is_unlocked: bool,
    /// By half their offset.
    registers: [u16; 4],
}

impl Controller {
    pub(super) fn new(family: Family, part: Fram) -> Self {
        let base = match family {
            Family::Fram2xx => 0x01A0,
            _ => 0x0140,
        };
        Self {
            base,
            part,
            is_unlocked: false,
            registers: [0, 0, POWERED, 0],
        }
    }

    pub(super) fn wait_states(&self) -> u8 {
        let control = self.registers[0];
        let field = control as u8 >> 4;
        match self.part.has_frctl_a {
            true if control & AUTO != 0 => AUTO_WAIT_STATES,
            true => field,
            false => field & 7,
        }
    }

    /// Silicon resets when FRAM is read too fast, but for the FR5994, which slows down and blocks writes.
    pub(super) fn check_speed(&self, mclk_hz: u32) -> Outcome {
        let needed = (mclk_hz.div_ceil(FRAM_HZ) - 1) as u8;
        // What is sold as 16 MHz is often the next multiple of 32768 Hz.
        if mclk_hz / 1_000_000 > self.part.top_mhz {
            return misuse("clock system", "MCLK is above the part's top speed");
        }
        if needed > self.wait_states() {
            return stop(Cause::TooFewWaitStates {
                khz: mclk_hz / 1000,
                needed,
                set: self.wait_states(),
            });
        }
        Ok(())
    }

    fn register(&mut self, access: Access) -> &mut u16 {
        &mut self.registers[usize::from(access.address - self.base) / 2]
    }
}

impl Peripheral for Controller {
    fn owns(&self, address: u16) -> bool {
        let offset = (address & !1).wrapping_sub(self.base);
        matches!(offset, FRCTL0 | GCCTL0 | GCCTL1)
    }

    fn read(&mut self, access: Access) -> Outcome<Value> {
        let mut bits = *self.register(access);
        if access.register() == self.base {
            bits = READ_PASSWORD | bits & 0xFF;
        }
        Ok(access.extract(bits))
    }

    fn write(&mut self, access: Access, value: Value) -> Outcome {
        match (access.address - self.base, access.width) {
            (FRCTL0_HIGH, _) => {
                self.is_unlocked = value.bits == PASSWORD;
                return Ok(());
            }
            (FRCTL0, Width::Word) => self.is_unlocked = value.bits >> 8 == PASSWORD,
            _ => {}
        }
        if !self.is_unlocked {
            return stop(Cause::Reset(
                "a FRAM control register was written without the password in FRCTL0",
            ));
        }
        let register = self.register(access);
        *register = access.merge(*register, value);
        Ok(())
    }
}
