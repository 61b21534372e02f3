//! The EEPROM of the classic AVRs.

use embedded_storage::{ReadStorage, Storage};

use crate::Error;
use crate::span::{Span, each_byte};

// The bits of EECR.
const EERE: u8 = 0;
const EEPE: u8 = 1;
const EEMPE: u8 = 2;

/// An EEPROM of `SIZE` bytes, whose control register has the I/O address `EECR`.
///
/// The ATmega328P's is `Eeprom<1024>`, and the ATtiny85's `Eeprom<512, 0x1c>`.
#[derive(Debug)]
pub struct Eeprom<const SIZE: usize, const EECR: u8 = 0x1f>(());

impl<const SIZE: usize, const EECR: u8> Eeprom<SIZE, EECR> {
    const CELLS: Span = Span::new(0, SIZE);
    const CONTROL: *mut u8 = (0x20 + EECR as usize) as *mut u8;
    const DATA: *mut u8 = Self::CONTROL.wrapping_add(1);
    const ADDRESS: *mut u8 = Self::CONTROL.wrapping_add(2);

    /// The driver for a part that has no feature in this crate.
    ///
    /// # Safety
    ///
    /// The part has such an EEPROM, with EEDR, EEARL and EEARH just after EECR, and nothing else uses the same cells.
    pub const unsafe fn steal() -> Self {
        Self(())
    }

    /// Gives the byte at `address`, and stores any `replacement` there before it returns.
    ///
    /// An interrupt handler may use the EEPROM meanwhile, so the registers are only touched with interrupts masked.
    /// This may itself be a handler, which has interrupted avr-libc or the like, so it leaves them as it found them.
    #[inline(never)]
    fn access(address: usize, replacement: Option<u8>) -> u8 {
        // SAFETY: these registers may be used when no write is running.
        let (saved, byte) = Self::when_idle(|| unsafe {
            let register = |index| Self::CONTROL.add(index).read_volatile();
            let saved = [register(0), register(1), register(2), register(3)];
            Self::ADDRESS.add(1).write_volatile((address >> 8) as u8);
            Self::ADDRESS.write_volatile(address as u8);
            Self::CONTROL.write_volatile(1 << EERE);
            let byte = Self::DATA.read_volatile();
            // Skipping an unchanged byte spares its cell.
            if let Some(replacement) = replacement.filter(|&replacement| replacement != byte) {
                Self::DATA.write_volatile(replacement);
                // EEPE must follow EEMPE within four cycles, which only assembly can promise.
                core::arch::asm!(
                    "sbi {eecr}, {eempe}",
                    "sbi {eecr}, {eepe}",
                    eecr = const EECR,
                    eempe = const EEMPE,
                    eepe = const EEPE,
                    options(nostack, preserves_flags),
                );
            }
            (saved, byte)
        });
        // SAFETY: as above. The bits of EECR that start something were zero.
        Self::when_idle(|| unsafe {
            let [control, data, low, high] = saved;
            Self::ADDRESS.add(1).write_volatile(high);
            Self::ADDRESS.write_volatile(low);
            Self::DATA.write_volatile(data);
            Self::CONTROL.write_volatile(control);
        });
        byte
    }

    /// Runs `work` with interrupts masked, once no write is running. Interrupts are served while it waits.
    #[inline(always)]
    fn when_idle<T>(work: impl Fn() -> T) -> T {
        // SAFETY: reading this register changes nothing.
        let is_idle = || unsafe { Self::CONTROL.read_volatile() } & 1 << EEPE == 0;
        loop {
            while !is_idle() {}
            if let Some(result) = critical_section::with(|_| is_idle().then(&work)) {
                return result;
            }
        }
    }
}

impl<const SIZE: usize, const EECR: u8> ReadStorage for Eeprom<SIZE, EECR> {
    type Error = Error;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Error> {
        let address = Self::CELLS.address(offset, bytes.len())?;
        each_byte(address, bytes.iter_mut(), |address, byte| {
            *byte = Self::access(address, None);
        });
        Ok(())
    }

    fn capacity(&self) -> usize {
        SIZE
    }
}

impl<const SIZE: usize, const EECR: u8> Storage for Eeprom<SIZE, EECR> {
    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), Error> {
        let address = Self::CELLS.address(offset, bytes.len())?;
        each_byte(address, bytes.iter(), |address, &byte| {
            Self::access(address, Some(byte));
        });
        Ok(())
    }
}
