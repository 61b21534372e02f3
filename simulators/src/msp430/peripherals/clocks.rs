//! The clock systems of the FRAM parts. A setting takes effect at once, and the FLL locks at once.

use super::{Access, Peripheral, misuse};
use crate::msp430::device::Family;
use crate::msp430::fault::Outcome;
use crate::msp430::value::Value;

/// REFO, and a LaunchPad's crystal.
const WATCH_HZ: u32 = 32_768;
const VLO_HZ: u32 = 10_000;

/// MCLK's rate, and its cycles in one of each other clock.
#[derive(Clone, Copy)]
pub(crate) struct Periods {
    pub(crate) mclk_hz: u32,
    pub(crate) smclk: u64,
    pub(crate) aclk: u64,
    pub(crate) vlo: u64,
}

impl Periods {
    /// A 32 kHz crystal beside the default 1 MHz. Only on an FR2xx do the clock registers change them.
    pub(crate) const DEFAULT: Self = Self {
        mclk_hz: 32 * WATCH_HZ,
        smclk: 1,
        aclk: 32,
        vlo: 32,
    };
}

pub(super) struct ClockSystem {
    /// An FR2xx has an FLL, and an FR5xx a DCO with fixed steps.
    has_fll: bool,
    /// CSCTL0 to CSCTL8.
    registers: [u16; 9],
}

impl ClockSystem {
    pub(super) fn new(family: Family) -> Self {
        let has_fll = family == Family::Fram2xx;
        let registers = if has_fll {
            [0, 0x0033, 0x101F, 0, 0x0100, 0x1000, 0, 0, 0]
        } else {
            [0, 0x000C, 0x0033, 0x0033, 0, 0, 0, 0, 0]
        };
        Self { has_fll, registers }
    }

    pub(super) fn mclk_hz(&self) -> u32 {
        if self.has_fll {
            let source = match self.field(4, 0, 3) {
                0 => self.fll_hz(),
                3 => VLO_HZ,
                _ => WATCH_HZ,
            };
            return source >> self.field(5, 0, 3);
        }
        let source = match self.field(2, 0, 3) {
            3 => self.stepped_dco_hz(),
            // The others are slower, but for a fast crystal, whose speed cannot be known.
            _ => WATCH_HZ,
        };
        source >> self.field(3, 0, 3).min(5)
    }

    pub(super) fn periods(&self) -> Periods {
        if !self.has_fll {
            return Periods::DEFAULT;
        }
        let period = |hz: u32| u64::from(self.mclk_hz() / hz).max(1);
        let is_aclk_vlo = self.field(4, 8, 2) == 2;
        Periods {
            mclk_hz: self.mclk_hz(),
            smclk: 1 << self.field(5, 4, 2),
            aclk: period(if is_aclk_vlo { VLO_HZ } else { WATCH_HZ }),
            vlo: period(VLO_HZ),
        }
    }

    /// `width` bits of a register, from bit `lowest` on.
    fn field(&self, register: usize, lowest: u32, width: u32) -> u32 {
        u32::from(self.registers[register]) >> lowest & ((1 << width) - 1)
    }

    /// By DCORSEL and DCOFSEL.
    fn stepped_dco_hz(&self) -> u32 {
        const KHZ: [[u32; 8]; 2] = [
            [1000, 2670, 3330, 4000, 5330, 6670, 8000, 8000],
            [1000, 5330, 6670, 8000, 16_000, 21_000, 24_000, 24_000],
        ];
        1000 * KHZ[self.field(1, 6, 1) as usize][self.field(1, 1, 3) as usize]
    }

    /// DCOCLKDIV: FLLN + 1 times the reference.
    fn fll_hz(&self) -> u32 {
        (self.field(2, 0, 10) + 1) * WATCH_HZ
    }

    /// Whether the DCO's range reaches what the FLL asks of it. The bounds are generous, and not TI's.
    fn can_lock(&self) -> bool {
        const RANGE_MHZ: [u32; 8] = [1, 2, 4, 8, 12, 16, 20, 24];
        const DIVIDERS: [u32; 8] = [1, 2, 4, 8, 16, 32, 40, 48];
        let middle = 1_000_000 * RANGE_MHZ[self.field(1, 1, 3) as usize];
        let dco = self.fll_hz() * DIVIDERS[self.field(2, 12, 3) as usize];
        (middle / 2..=middle * 2).contains(&dco)
    }

    fn index(&self, address: u16) -> Option<usize> {
        let (base, count) = if self.has_fll {
            (0x0180, 9)
        } else {
            (0x0160, 7)
        };
        Some(usize::from(address.wrapping_sub(base) / 2)).filter(|&index| index < count)
    }
}

impl Peripheral for ClockSystem {
    fn owns(&self, address: u16) -> bool {
        self.index(address).is_some()
    }

    fn read(&mut self, access: Access) -> Outcome<Value> {
        // In CSCTL0.
        const READ_PASSWORD: u16 = 0x9600;
        const TAP: u16 = 0x01FF;
        // In CSCTL7.
        const UNLOCKED: u16 = 0x0300;
        let index = self.index(access.address).unwrap_or_default();
        let bits = self.registers[index];
        Ok(access.extract(match (self.has_fll, index) {
            (false, 0) => READ_PASSWORD,
            // The tap falls past its middle as DCOFTRIM rises, which ends TI's loop for trimming.
            (true, 0) => bits & !TAP | (480 - 64 * self.field(1, 4, 3) as u16),
            (true, 7) if self.can_lock() => bits & !UNLOCKED,
            (true, 7) => {
                return misuse(
                    "clock system",
                    "the FLL cannot lock, as DCORSEL does not suit FLLN and FLLD",
                );
            }
            _ => bits,
        }))
    }

    fn write(&mut self, access: Access, value: Value) -> Outcome {
        let register = &mut self.registers[self.index(access.address).unwrap_or_default()];
        *register = access.merge(*register, value);
        Ok(())
    }
}
