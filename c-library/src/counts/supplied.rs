//! A memory that the program supplies as two functions.

use core::ffi::c_int;

use nonce_counter::Medium;
use nonce_counter::internal::Memory;

use crate::status::C16_BAD_ARGUMENT;

/// A memory of your own, for the functions that end in _memory: an external EEPROM or FRAM, or the EEPROM of a part that
/// lacks our driver. A write must disturb no other byte, even under a power cut, SO IT CANNOT BE FLASH, or an EEPROM that
/// is emulated in flash. Keep this struct unchanged while a context uses it.
#[repr(C)]
pub struct c16_memory {
    /// Returns the byte at an address, or -1 if it fails.
    pub read: Option<unsafe extern "C" fn(address: u16) -> c_int>,
    /// Stores a byte, and returns 0 once it would outlast a power cut. It gets only bytes that change.
    pub write: Option<unsafe extern "C" fn(address: u16, byte: u8) -> c_int>,
    /// Every address is below this.
    pub size: u16,
    /// Where the counter, link or identity starts.
    pub offset: u16,
}

/// The medium of a `c16_memory` whose functions are not null.
///
/// The counts of an identity lie after it, which takes a word to note. A counter's context has none to spare, and so has `Supplied<0>`.
pub(crate) struct Supplied<const SKIPS: usize> {
    memory: &'static c16_memory,
    skipped: [usize; SKIPS],
}

impl<const SKIPS: usize> Supplied<SKIPS> {
    /// # Safety
    ///
    /// `memory` is null, or stays as the header describes it.
    #[inline(always)]
    pub(crate) unsafe fn new(memory: *const c16_memory) -> Result<Self, c_int> {
        // SAFETY: the caller's promise.
        match unsafe { memory.as_ref() } {
            Some(memory) if memory.read.is_some() && memory.write.is_some() => Ok(Self {
                memory,
                skipped: [0; SKIPS],
            }),
            _ => Err(C16_BAD_ARGUMENT),
        }
    }
}

impl c16_memory {
    #[inline(never)]
    fn read(&self, mut address: u16, bytes: &mut [u8]) -> Result<(), ()> {
        for byte in bytes {
            // SAFETY: `Supplied::new` has checked the pointer.
            let read = unsafe { self.read.unwrap_unchecked()(address) };
            if read < 0 {
                return Err(());
            }
            (*byte, address) = (read as u8, address.wrapping_add(1));
        }
        Ok(())
    }

    #[inline(never)]
    fn write(&self, mut address: u16, bytes: &[u8]) -> Result<(), ()> {
        // SAFETY: `Supplied::new` has checked the pointers.
        let (read, write) =
            unsafe { (self.read.unwrap_unchecked(), self.write.unwrap_unchecked()) };
        for &byte in bytes {
            // Skipping an unchanged byte spares its cell.
            // SAFETY: the header's rules for these functions.
            if unsafe { read(address) != c_int::from(byte) && write(address, byte) != 0 } {
                return Err(());
            }
            address = address.wrapping_add(1);
        }
        Ok(())
    }
}

impl<const SKIPS: usize> Medium for Supplied<SKIPS> {}

impl<const SKIPS: usize> Memory for Supplied<SKIPS> {
    type Error = ();
    const SEGMENT: Option<usize> = None;
    const HAS_SHORT_WORDS: bool = true;

    fn offset(&self) -> usize {
        let skipped = self.skipped.first().copied().unwrap_or(0);
        usize::from(self.memory.offset).saturating_add(skipped)
    }

    fn skip(&mut self, bytes: usize) {
        const { assert!(SKIPS == 1) }
        self.skipped[0] += bytes;
    }

    fn capacity(&self) -> usize {
        self.memory.size.into()
    }

    fn holds(&self, bank: usize) -> bool {
        let room = self.capacity().checked_sub(self.offset());
        matches!(room, Some(room) if room >= 2 * bank)
    }

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), ()> {
        self.memory.read(offset as u16, bytes)
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), ()> {
        self.memory.write(offset as u16, bytes)
    }

    fn erase(&mut self, _: u32) -> Result<(), ()> {
        Ok(())
    }
}
