//! The board's non-volatile memory, behind the traits of `embedded-storage`.

#[cfg_attr(
    any(feature = "g2553", feature = "f5529", feature = "cc430"),
    path = "information_flash.rs"
)]
#[cfg_attr(any(feature = "fr5969", feature = "fr5994"), path = "fram.rs")]
#[cfg_attr(feature = "uno", path = "eeprom.rs")]
mod driver;

use core::ops::Range;

use embedded_storage::nor_flash::{NorFlashError, NorFlashErrorKind};

pub use driver::Memory;

/// An access went past the end of the memory, or an erase was not of whole segments.
#[derive(Debug)]
pub struct OutOfRange;

impl NorFlashError for OutOfRange {
    fn kind(&self) -> NorFlashErrorKind {
        NorFlashErrorKind::OutOfBounds
    }
}

/// The addresses of `length` bytes at `offset`.
fn addresses(offset: u32, length: usize) -> Result<Range<usize>, OutOfRange> {
    let offset = usize::try_from(offset).map_err(|_| OutOfRange)?;
    let end = offset
        .checked_add(length)
        .filter(|&end| end <= driver::CAPACITY)
        .ok_or(OutOfRange)?;
    Ok(driver::START + offset..driver::START + end)
}

#[cfg(target_arch = "msp430")]
fn read_mapped(offset: u32, bytes: &mut [u8]) -> Result<(), OutOfRange> {
    for (address, byte) in addresses(offset, bytes.len())?.zip(bytes) {
        // SAFETY: the address is in information memory, which holds nothing of Rust's.
        *byte = unsafe { (address as *const u8).read_volatile() };
    }
    Ok(())
}

#[cfg(target_arch = "msp430")]
fn write_mapped(offset: u32, bytes: &[u8]) -> Result<(), OutOfRange> {
    for (address, &byte) in addresses(offset, bytes.len())?.zip(bytes) {
        // SAFETY: as for reading.
        unsafe { (address as *mut u8).write_volatile(byte) };
    }
    Ok(())
}
