//! Flash and rewritable memory, seen as two banks.

use embedded_storage::nor_flash::NorFlash;
use embedded_storage::{ReadStorage, Storage};

use crate::in_place::{NoErasingAdapter, RewritesInPlace};

/// Where a counter is kept: a [`Flash`] or a [`Rewritable`].
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot keep a counter",
    note = "wrap a flash driver in `nonce_counter::Flash`, and FRAM or EEPROM in `nonce_counter::Rewritable`"
)]
pub trait Medium: sealed::Memory {}

pub(crate) mod sealed {
    /// The family's other crates use this too: the link keeps an identity beside the banks.
    #[allow(missing_docs, clippy::missing_errors_doc, reason = "it is hidden")]
    pub trait Memory {
        type Error;
        /// The size of an erase segment, if the memory has them.
        const SEGMENT: Option<usize>;
        /// Whether two bytes can be read and written alone, or else only four.
        const HAS_SHORT_WORDS: bool;

        /// Where the first bank starts.
        fn offset(&self) -> usize;
        /// Moves the banks on, to leave room before them.
        fn skip(&mut self, bytes: usize);
        /// The size of the whole memory.
        fn capacity(&self) -> usize;
        /// Whether two banks of this size fit there.
        fn holds(&self, bank: usize) -> bool;
        fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Self::Error>;
        fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), Self::Error>;
        /// Erases a segment, if the memory has them.
        fn erase(&mut self, offset: u32) -> Result<(), Self::Error>;
    }
}

/// No capacity is above `usize::MAX`, so an offset that is gets refused all the same.
#[inline]
fn narrow(offset: u32) -> usize {
    usize::try_from(offset).unwrap_or(usize::MAX)
}

#[inline]
fn fits(offset: usize, bank: usize, capacity: usize) -> bool {
    offset
        .checked_add(2 * bank)
        .is_some_and(|end| end <= capacity && u32::try_from(end).is_ok())
}

/// Two erase segments of NOR flash.
#[derive(Debug)]
pub struct Flash<F> {
    driver: F,
    offset: usize,
}

/// What [`Flash::owning`] makes.
pub type OwnedFlash<F> = Flash<F>;

impl<'a, F: NorFlash> Flash<&'a mut F> {
    /// The two segments that start at `offset`. Flash that is read or written in units of more than four bytes does not compile.
    pub fn new(flash: &'a mut F, offset: u32) -> Self {
        Self::owning(flash, offset)
    }
}

impl<F: NorFlash> Flash<F> {
    /// Like [`new`](Flash::new), but keeps the driver, and so can live in a `static`.
    pub fn owning(flash: F, offset: u32) -> Self {
        const {
            assert!(
                4 % F::READ_SIZE == 0 && 4 % F::WRITE_SIZE == 0,
                "records are read and written in units of at most 4 bytes"
            );
        }
        Self {
            driver: flash,
            offset: narrow(offset),
        }
    }
}

impl<F: NorFlash> Medium for Flash<F> {}

impl<F: NorFlash> sealed::Memory for Flash<F> {
    type Error = F::Error;
    const SEGMENT: Option<usize> = Some(F::ERASE_SIZE);
    const HAS_SHORT_WORDS: bool = F::READ_SIZE <= 2 && F::WRITE_SIZE <= 2;

    fn offset(&self) -> usize {
        self.offset
    }

    fn skip(&mut self, bytes: usize) {
        self.offset = self.offset.saturating_add(bytes);
    }

    fn capacity(&self) -> usize {
        self.driver.capacity()
    }

    fn holds(&self, bank: usize) -> bool {
        fits(self.offset, bank, self.driver.capacity()) && self.offset.is_multiple_of(bank)
    }

    #[inline(always)]
    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), F::Error> {
        self.driver.read(offset, bytes)
    }

    #[inline(always)]
    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), F::Error> {
        self.driver.write(offset, bytes)
    }

    fn erase(&mut self, offset: u32) -> Result<(), F::Error> {
        self.driver.erase(offset, offset + F::ERASE_SIZE as u32)
    }
}

/// FRAM or EEPROM, where a write disturbs no other byte. For flash, take [`Flash`].
#[derive(Debug)]
pub struct Rewritable<S> {
    driver: S,
    offset: usize,
}

/// What [`Rewritable::owning`] makes.
pub type OwnedRewritable<S> = Rewritable<S>;

impl<'a, S> Rewritable<Borrowed<'a, S>> {
    /// The bytes that start at `offset`: 24 for a [`NonceCounter`](crate::NonceCounter), and 56 for a [`Link`](crate::Link).
    pub fn new<Choice>(storage: &'a mut S, offset: u32) -> Self
    where
        S: RewritesInPlace + NoErasingAdapter<Choice>, // For flash, use `Flash::new` on the driver itself.
    {
        Self {
            driver: Borrowed(storage),
            offset: narrow(offset),
        }
    }
}

impl<S> Rewritable<S> {
    /// Like [`new`](Rewritable::new), but keeps the driver, and so can live in a `static`.
    pub fn owning<Choice>(storage: S, offset: u32) -> Self
    where
        S: RewritesInPlace + NoErasingAdapter<Choice>, // For flash, use `Flash::owning` on the driver itself.
    {
        Self {
            driver: storage,
            offset: narrow(offset),
        }
    }
}

impl<S: RewritesInPlace> Medium for Rewritable<S> {}

impl<S: RewritesInPlace> sealed::Memory for Rewritable<S> {
    type Error = S::Fault;
    const SEGMENT: Option<usize> = None;
    const HAS_SHORT_WORDS: bool = true;

    fn offset(&self) -> usize {
        self.offset
    }

    fn skip(&mut self, bytes: usize) {
        self.offset = self.offset.saturating_add(bytes);
    }

    fn capacity(&self) -> usize {
        self.driver.capacity()
    }

    fn holds(&self, bank: usize) -> bool {
        fits(self.offset, bank, self.driver.capacity())
    }

    #[inline(always)]
    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), S::Error> {
        self.driver.read(offset, bytes)
    }

    #[inline(always)]
    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), S::Error> {
        self.driver.write(offset, bytes)
    }

    #[inline(always)]
    fn erase(&mut self, _: u32) -> Result<(), S::Error> {
        Ok(())
    }
}

/// The driver that [`Rewritable::new`] borrows. `embedded-storage` does not give a reference its `Storage` trait.
#[derive(Debug)]
pub struct Borrowed<'a, S>(&'a mut S);

impl<S: ReadStorage> ReadStorage for Borrowed<'_, S> {
    type Error = S::Error;

    #[inline(always)]
    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), S::Error> {
        self.0.read(offset, bytes)
    }

    fn capacity(&self) -> usize {
        self.0.capacity()
    }
}

impl<S: Storage> Storage for Borrowed<'_, S> {
    #[inline(always)]
    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), S::Error> {
        self.0.write(offset, bytes)
    }
}
