//! A chip's information memory or EEPROM, as bytes in a file.

use core::ops::Range;

use embedded_storage::nor_flash::{ErrorType, NorFlash, NorFlashErrorKind, ReadNorFlash};
use embedded_storage::{ReadStorage, Storage};
use nonce_counter::{Flash, Rewritable};

use crate::identity::{ERASED, KEY, RECORD_BYTES, Record};
use crate::{Error, Identity, Role};

/// The kind of memory that an image is of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Memory {
    /// Information flash in segments of 64 bytes, as on the G2553.
    Flash2xx,
    /// Information flash in segments of 128 bytes, as on the F5529 and the CC430.
    Flash5xx,
    /// FRAM or EEPROM.
    Rewritable,
}

/// Does to an image what [`Identity::install`] does to a chip, for a link at offset 0.
///
/// # Errors
///
/// As for [`Identity::install`].
pub fn install_in_image(identity: Identity, memory: Memory, image: &mut [u8]) -> Result<(), Error> {
    match memory {
        Memory::Flash2xx => identity.install(Flash::owning(Image::<64>(image), 0)),
        Memory::Flash5xx => identity.install(Flash::owning(Image::<128>(image), 0)),
        Memory::Rewritable => identity.install(Rewritable::owning(Image::<1>(image), 0)),
    }
}

/// Where an image holds the keys of whole identities, at any offset and of either version.
pub fn keys_in_image(image: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let marks = [Role::Node, Role::Listener, Role::Gateway].map(|role| Ok(role as u8));
    image
        .windows(RECORD_BYTES)
        .enumerate()
        .filter_map(move |(start, bytes)| {
            let mut record = Record::erased();
            record.0[..RECORD_BYTES].copy_from_slice(bytes);
            record.upgrade();
            marks
                .contains(&record.mark())
                .then_some(start + KEY.start..start + KEY.end)
        })
}

struct Image<'a, const SEGMENT: usize>(&'a mut [u8]);

impl<const SEGMENT: usize> Image<'_, SEGMENT> {
    fn cells(&mut self, offset: u32, length: usize) -> Result<&mut [u8], NorFlashErrorKind> {
        let rest = self.0.get_mut(offset as usize..);
        rest.and_then(|rest| rest.get_mut(..length))
            .ok_or(NorFlashErrorKind::OutOfBounds)
    }
}

impl<const SEGMENT: usize> ReadStorage for Image<'_, SEGMENT> {
    type Error = NorFlashErrorKind;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Self::Error> {
        bytes.copy_from_slice(self.cells(offset, bytes.len())?);
        Ok(())
    }

    fn capacity(&self) -> usize {
        self.0.len()
    }
}

impl<const SEGMENT: usize> Storage for Image<'_, SEGMENT> {
    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), Self::Error> {
        self.cells(offset, bytes.len())?.copy_from_slice(bytes);
        Ok(())
    }
}

impl<const SEGMENT: usize> ErrorType for Image<'_, SEGMENT> {
    type Error = NorFlashErrorKind;
}

impl<const SEGMENT: usize> ReadNorFlash for Image<'_, SEGMENT> {
    const READ_SIZE: usize = 1;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Self::Error> {
        ReadStorage::read(self, offset, bytes)
    }

    fn capacity(&self) -> usize {
        self.0.len()
    }
}

impl<const SEGMENT: usize> NorFlash for Image<'_, SEGMENT> {
    const WRITE_SIZE: usize = 2;
    const ERASE_SIZE: usize = SEGMENT;

    fn erase(&mut self, from: u32, to: u32) -> Result<(), Self::Error> {
        self.cells(from, (to - from) as usize)?.fill(ERASED);
        Ok(())
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), Self::Error> {
        Storage::write(self, offset, bytes)
    }
}
