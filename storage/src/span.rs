//! The bounds check that every access goes through.

use crate::Error;

/// The addresses that a driver may touch.
#[derive(Clone, Copy)]
pub(crate) struct Span {
    pub(crate) start: usize,
    pub(crate) length: usize,
}

impl Span {
    pub(crate) const fn new(start: usize, length: usize) -> Self {
        Self { start, length }
    }

    /// The address of `length` bytes at `offset`.
    #[inline]
    pub(crate) fn address(self, offset: u32, length: usize) -> Result<usize, Error> {
        match usize::try_from(offset) {
            Ok(offset) if length <= self.length && offset <= self.length - length => {
                Ok(self.start + offset)
            }
            _ => Err(Error::OutOfBounds),
        }
    }

    /// # Safety
    ///
    /// The span is mapped memory that holds nothing of Rust's.
    #[inline]
    pub(crate) unsafe fn read(self, offset: u32, bytes: &mut [u8]) -> Result<(), Error> {
        let address = self.address(offset, bytes.len())?;
        each_byte(address, bytes.iter_mut(), |address, byte| {
            // SAFETY: the address is within the span.
            *byte = unsafe { (address as *const u8).read_volatile() };
        });
        Ok(())
    }
}

/// Calls `visit` with each of `bytes` and its address, from `start` on.
///
/// A single word is unrolled, so that it can stay in registers. LLVM would keep the loop, even for a length that it knows.
#[inline(always)]
pub(crate) fn each_byte<T>(
    start: usize,
    mut bytes: impl ExactSizeIterator<Item = T>,
    mut visit: impl FnMut(usize, T),
) {
    if bytes.len() == 2
        && let (Some(low), Some(high)) = (bytes.next(), bytes.next())
    {
        visit(start, low);
        visit(start + 1, high);
    } else {
        bytes
            .enumerate()
            .for_each(|(index, byte)| visit(start + index, byte));
    }
}
