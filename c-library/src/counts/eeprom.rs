//! The EEPROM of a classic AVR.
//!
//! The crate is compiled once for all AVRs. `frame-avr.S` gives it the part's size of EEPROM, and picks the part's driver.

use core::convert::Infallible;
use core::slice;

use embedded_storage::{ReadStorage, Storage};

unsafe extern "C" {
    /// Its address is the size.
    static cipher16_eeprom_size: [u8; 0];
    fn cipher16_eeprom_read(address: u16) -> u8;
    fn cipher16_eeprom_write(address: u16, byte: u8);
}

/// Spares the driver the check of its bounds.
#[inline(always)]
unsafe fn in_bounds(address: u16) -> u32 {
    // SAFETY: the address is within an EEPROM, and none is that large.
    unsafe { core::hint::assert_unchecked(address < 0x8000) };
    address.into()
}

/// Exports those two functions for each address of the control register.
macro_rules! drivers {
    ($($eecr:literal)+) => {$(
        const _: () = {
            type Driver = cipher16_storage::Eeprom<{ usize::MAX }, $eecr>;

            #[unsafe(export_name = concat!("cipher16_eeprom_read_", stringify!($eecr)))]
            unsafe extern "C" fn read(address: u16) -> u8 {
                let mut byte = 0;
                // SAFETY: only a part with this register links this copy.
                let _ = unsafe { Driver::steal().read(in_bounds(address), slice::from_mut(&mut byte)) };
                byte
            }

            #[unsafe(export_name = concat!("cipher16_eeprom_write_", stringify!($eecr)))]
            unsafe extern "C" fn write(address: u16, byte: u8) {
                // SAFETY: as in `read`.
                let _ = unsafe { Driver::steal().write(in_bounds(address), &[byte]) };
            }
        };
    )+};
}

drivers!(0x1c 0x1f);

/// It does not check bounds: a counter does, as it opens.
pub(super) struct Eeprom(());

impl Eeprom {
    /// # Safety
    ///
    /// Nothing else uses the same cells, and no access is beyond the capacity.
    pub(super) unsafe fn steal() -> Self {
        Self(())
    }
}

impl ReadStorage for Eeprom {
    type Error = Infallible;

    #[inline(always)]
    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Infallible> {
        // SAFETY: the promise of `steal`.
        let read = move |index| unsafe { cipher16_eeprom_read(offset as u16 + index as u16) };
        match bytes {
            // A counter's word stays in registers. LLVM would keep the loop.
            [low, high] => (*low, *high) = (read(0), read(1)),
            _ => {
                for (index, byte) in bytes.iter_mut().enumerate() {
                    *byte = read(index);
                }
            }
        }
        Ok(())
    }

    fn capacity(&self) -> usize {
        (&raw const cipher16_eeprom_size).addr()
    }
}

impl Storage for Eeprom {
    #[inline(always)]
    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), Infallible> {
        // SAFETY: the promise of `steal`.
        let write =
            move |index, byte| unsafe { cipher16_eeprom_write(offset as u16 + index as u16, byte) };
        match *bytes {
            [low, high] => {
                write(0, low);
                write(1, high);
            }
            _ => {
                for (index, &byte) in bytes.iter().enumerate() {
                    write(index, byte);
                }
            }
        }
        Ok(())
    }
}
