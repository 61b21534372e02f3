//! A memory whose power can fail in the middle of any byte or erase.

use embedded_storage::nor_flash::{ErrorType, NorFlash, NorFlashErrorKind, ReadNorFlash};
use embedded_storage::{ReadStorage, Storage};
use fastrand::Rng;

pub(crate) const SEGMENT: usize = 64;

/// How far the operation that loses power gets.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Progress {
    Nowhere,
    SomeBits,
    /// An erase reaches only the later records, so that an old one seems the newest.
    LaterBytes,
    AllTheWay,
}

#[derive(Clone)]
pub(crate) struct Memory {
    pub(crate) bytes: Vec<u8>,
    /// The steps (byte writes and erases) that succeed before the power fails.
    pub(crate) cut: Option<(usize, Progress)>,
    pub(crate) erases: usize,
    /// Whether writes succeed without changing anything.
    pub(crate) worn_out: bool,
    rng: Rng,
}

impl Memory {
    pub(crate) fn blank() -> Self {
        Self {
            bytes: vec![0xff; 3 * SEGMENT],
            cut: None,
            erases: 0,
            worn_out: false,
            rng: Rng::with_seed(7),
        }
    }

    /// Takes the bytes from `start` to their `goal`, as far as the power lasts.
    fn step(
        &mut self,
        start: usize,
        goal: &[u8],
        through_any_value: bool,
    ) -> Result<(), NorFlashErrorKind> {
        let progress = match &mut self.cut {
            Some((0, progress)) => Some(*progress),
            Some((steps, _)) => {
                *steps -= 1;
                None
            }
            None => None,
        };
        for (index, (byte, goal)) in self.bytes[start..].iter_mut().zip(goal).enumerate() {
            *byte = match progress {
                _ if self.worn_out => *byte,
                None | Some(Progress::AllTheWay) => *goal,
                Some(Progress::LaterBytes) if index >= 12 => *goal,
                Some(Progress::SomeBits) if through_any_value => self.rng.u8(..),
                Some(Progress::SomeBits) => *byte ^ ((*byte ^ goal) & self.rng.u8(..)),
                Some(_) => *byte,
            };
        }
        progress.map_or(Ok(()), |_| Err(NorFlashErrorKind::Other))
    }
}

impl ErrorType for Memory {
    type Error = NorFlashErrorKind;
}

impl ReadNorFlash for Memory {
    const READ_SIZE: usize = 1;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), NorFlashErrorKind> {
        bytes.copy_from_slice(&self.bytes[offset as usize..][..bytes.len()]);
        Ok(())
    }

    fn capacity(&self) -> usize {
        self.bytes.len()
    }
}

impl NorFlash for Memory {
    const WRITE_SIZE: usize = 2;
    const ERASE_SIZE: usize = SEGMENT;

    fn erase(&mut self, from: u32, to: u32) -> Result<(), NorFlashErrorKind> {
        assert!((from as usize).is_multiple_of(SEGMENT) && to == from + SEGMENT as u32);
        self.erases += 1;
        self.step(from as usize, &[0xff; SEGMENT], false)
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), NorFlashErrorKind> {
        assert!(offset.is_multiple_of(2) && bytes.len().is_multiple_of(2));
        for (at, byte) in (offset as usize..).zip(bytes) {
            assert!(
                self.bytes[at] == 0xff || self.worn_out,
                "flash written twice"
            );
            self.step(at, &[*byte], false)?;
        }
        Ok(())
    }
}

impl ReadStorage for Memory {
    type Error = NorFlashErrorKind;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), NorFlashErrorKind> {
        ReadNorFlash::read(self, offset, bytes)
    }

    fn capacity(&self) -> usize {
        self.bytes.len()
    }
}

impl Storage for Memory {
    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), NorFlashErrorKind> {
        (offset as usize..)
            .zip(bytes)
            .try_for_each(|(at, byte)| self.step(at, &[*byte], true))
    }
}
