//! The flash of the MSP430's 2xx and 5xx families.

use core::marker::PhantomData;

use embedded_storage::nor_flash::{ErrorType, NorFlash, ReadNorFlash};

use crate::span::Span;
use crate::{Error, clock};

const PASSWORD: u16 = 0xa500;
// FCTL1.
const ERASE: u16 = PASSWORD | 0x02;
const WRITE: u16 = PASSWORD | 0x40;
// FCTL2.
const FROM_MCLK: u16 = PASSWORD | 0x40;
// FCTL3. LOCKA toggles on a 1, and so stays as it is.
const LOCK: u16 = PASSWORD | 0x10;

/// WDTCTL's high byte reads as 0x69, and is written as 0x5a.
const WATCHDOG_KEYS: u16 = 0x6900 ^ 0x5a00;
const WATCHDOG_HOLD: u16 = 0x80;

const MAIN_SEGMENT: usize = 512;
const SEGMENT_OF_VECTORS: usize = 0xfe00;

/// A family's flash controller: [`F2xx`] or [`F5xx`].
pub trait Controller: sealed::Addresses {}

mod sealed {
    pub trait Addresses {
        const FCTL1: usize;
        const WDTCTL: usize;
        const INFORMATION: usize;
        const INFORMATION_SEGMENT: usize;
        /// No part of the family has a whole segment of main flash below this.
        const MAIN: usize;
    }
}

/// The controller of the G2553 and the other 2xx parts.
#[derive(Debug)]
pub enum F2xx {}

impl Controller for F2xx {}

impl sealed::Addresses for F2xx {
    const FCTL1: usize = 0x0128;
    const WDTCTL: usize = 0x0120;
    const INFORMATION: usize = 0x1000;
    const INFORMATION_SEGMENT: usize = 64;
    const MAIN: usize = 0x1200;
}

/// The controller of the F5529, the CC430 and the other 5xx parts.
#[derive(Debug)]
pub enum F5xx {}

impl Controller for F5xx {}

impl sealed::Addresses for F5xx {
    const FCTL1: usize = 0x0140;
    const WDTCTL: usize = 0x015c;
    const INFORMATION: usize = 0x1800;
    const INFORMATION_SEGMENT: usize = 128;
    const MAIN: usize = 0x4400;
}

/// Information segments D, C and B, in that order. Segment A is out of its reach.
///
/// Main flash below `TAKEN` has been given out by [`with_main`](Self::with_main), or passed over.
#[derive(Debug)]
pub struct InformationFlash<C, const TAKEN: usize = 0>(PhantomData<C>);

/// The main flash from `START` up to `END`. [`InformationFlash::with_main`] makes it.
#[derive(Debug)]
pub struct MainFlash<C, const START: usize, const END: usize>(PhantomData<C>);

impl InformationFlash<F2xx> {
    /// The driver for a part that has no feature in this crate, with an MCLK of `hertz`.
    ///
    /// # Errors
    ///
    /// As for [`set_clock`](Self::set_clock).
    ///
    /// # Safety
    ///
    /// The part is a 2xx, and nothing else uses its flash controller or information memory.
    #[inline]
    pub unsafe fn steal(hertz: u32) -> Result<Self, Error> {
        let mut flash = Self(PhantomData);
        flash.set_clock(hertz)?;
        Ok(flash)
    }

    /// [`steal`](Self::steal) for a clock that is not known at compile time, without the division.
    ///
    /// # Errors
    ///
    /// If the two bytes at `calibration` are erased.
    ///
    /// # Safety
    ///
    /// As for `steal`. Also, `divider` is 1 to 64 and brings MCLK within 257 to 476 kHz, and both bytes are in segment A.
    #[inline(always)]
    pub unsafe fn steal_divided(divider: u16, calibration: usize) -> Result<Self, Error> {
        let mut flash = Self(PhantomData);
        flash.set_divider(divider, Some(calibration))?;
        Ok(flash)
    }
}

impl<const TAKEN: usize> InformationFlash<F2xx, TAKEN> {
    /// States a new MCLK, for main flash too. With a constant, the division is done at compile time.
    ///
    /// # Errors
    ///
    /// If no divider suits it, or it is 1, 8, 12 or 16 MHz and the calibration for that is erased.
    #[inline(always)]
    pub fn set_clock(&mut self, hertz: u32) -> Result<(), Error> {
        self.set_divider(clock::divider(hertz)?, clock::calibration(hertz))
    }

    #[inline(always)]
    fn set_divider(&mut self, divider: u16, calibration: Option<usize>) -> Result<(), Error> {
        // SAFETY: every 2xx has segment A.
        let is_erased = |address| unsafe { (address as *const u8).read_volatile() } == 0xff;
        if calibration.is_some_and(|at| is_erased(at) || is_erased(at + 1)) {
            return Err(Error::ErasedCalibration);
        }
        let fctl2 = (<F2xx as sealed::Addresses>::FCTL1 + 2) as *mut u16;
        // SAFETY: the driver owns the controller.
        unsafe { fctl2.write_volatile(FROM_MCLK + (divider - 1)) };
        Ok(())
    }
}

impl InformationFlash<F5xx> {
    /// The driver for a part that has no feature in this crate.
    ///
    /// # Safety
    ///
    /// The part is a 5xx, and nothing else uses its flash controller or information memory.
    #[inline]
    pub const unsafe fn steal() -> Self {
        Self(PhantomData)
    }
}

impl<C: Controller, const TAKEN: usize> InformationFlash<C, TAKEN> {
    /// Adds a driver for the main flash from `START` up to `END`, which must be whole segments below the vectors to compile.
    /// The two share the controller safely, even with an interrupt handler.
    ///
    /// No segment is given out twice: a second call must start at or above the first one's `END` to compile.
    ///
    /// # Errors
    ///
    /// If that is not between the linker script's `_storage_start` and `_storage_end`, where it puts nothing.
    pub fn with_main<const START: usize, const END: usize>(
        self,
    ) -> Result<(InformationFlash<C, END>, MainFlash<C, START, END>), Error> {
        unsafe extern "C" {
            static _storage_start: [u8; 0];
            static _storage_end: [u8; 0];
        }
        const {
            assert!(
                (START | END).is_multiple_of(MAIN_SEGMENT),
                "main flash comes in segments of 512 bytes"
            );
            assert!(
                C::MAIN <= START && START < END && END <= SEGMENT_OF_VECTORS,
                "that is not main flash below the vectors"
            );
            assert!(
                TAKEN <= START,
                "main flash is given out once, in rising order"
            );
        }
        if (&raw const _storage_start).addr() > START || (&raw const _storage_end).addr() < END {
            return Err(Error::OutOfBounds);
        }
        Ok((InformationFlash(PhantomData), MainFlash(PhantomData)))
    }
}

/// Writes one word, or erases its segment. The CPU runs from flash, so it stalls until that is done.
///
/// # Safety
///
/// The address is even, and its segment holds nothing of Rust's.
#[inline(never)]
unsafe fn operate<C: Controller>(mode: u16, address: usize, word: u16) {
    let (fctl1, fctl3) = (C::FCTL1 as *mut u16, (C::FCTL1 + 4) as *mut u16);
    let wdtctl = C::WDTCTL as *mut u16;
    // SAFETY: no handler can see the controller unlocked or the watchdog held, and both are put back.
    critical_section::with(|_| unsafe {
        let watchdog = wdtctl.read_volatile() ^ WATCHDOG_KEYS;
        wdtctl.write_volatile(watchdog | WATCHDOG_HOLD);
        fctl3.write_volatile(PASSWORD);
        fctl1.write_volatile(mode);
        (address as *mut u16).write_volatile(word);
        fctl1.write_volatile(PASSWORD);
        fctl3.write_volatile(LOCK);
        wdtctl.write_volatile(watchdog);
    });
}

macro_rules! nor_flash {
    ($($driver:ident<C $(, $bound:ident)*>: $span:expr, $segment:expr;)+) => {$(
        impl<C: Controller $(, const $bound: usize)*> ErrorType for $driver<C $(, $bound)*> {
            type Error = Error;
        }

        impl<C: Controller $(, const $bound: usize)*> ReadNorFlash for $driver<C $(, $bound)*> {
            const READ_SIZE: usize = 1;

            fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Error> {
                // SAFETY: the driver owns its span.
                unsafe { $span.read(offset, bytes) }
            }

            fn capacity(&self) -> usize {
                $span.length
            }
        }

        impl<C: Controller $(, const $bound: usize)*> NorFlash for $driver<C $(, $bound)*> {
            const WRITE_SIZE: usize = 2;
            const ERASE_SIZE: usize = $segment;

            fn erase(&mut self, from: u32, to: u32) -> Result<(), Error> {
                // SAFETY: the driver owns its span, which is whole segments.
                unsafe { erase::<C>($span, $segment, from, to) }
            }

            fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), Error> {
                // SAFETY: as for erasing.
                unsafe { write::<C>($span, offset, bytes) }
            }
        }
    )+};
}

nor_flash! {
    InformationFlash<C, TAKEN>: Span::new(C::INFORMATION, 3 * C::INFORMATION_SEGMENT), C::INFORMATION_SEGMENT;
    MainFlash<C, START, END>: Span::new(START, END - START), MAIN_SEGMENT;
}

/// # Safety
///
/// The span is whole segments that hold nothing of Rust's.
#[inline]
unsafe fn erase<C: Controller>(
    span: Span,
    segment: usize,
    from: u32,
    to: u32,
) -> Result<(), Error> {
    let length = to
        .checked_sub(from)
        .and_then(|length| usize::try_from(length).ok());
    let mut length = length.ok_or(Error::OutOfBounds)?;
    let start = span.address(from, length)?;
    if !(start | length).is_multiple_of(segment) {
        return Err(Error::NotAligned);
    }
    while length != 0 {
        length -= segment;
        // SAFETY: the segment is within the span.
        unsafe { operate::<C>(ERASE, start + length, 0) };
    }
    Ok(())
}

/// # Safety
///
/// As for [`erase`].
#[inline]
unsafe fn write<C: Controller>(span: Span, offset: u32, bytes: &[u8]) -> Result<(), Error> {
    let address = span.address(offset, bytes.len())?;
    if !(address | bytes.len()).is_multiple_of(2) {
        return Err(Error::NotAligned);
    }
    for (index, &word) in bytes.as_chunks().0.iter().enumerate() {
        // SAFETY: the word is within the span.
        unsafe { operate::<C>(WRITE, address + 2 * index, u16::from_le_bytes(word)) };
    }
    Ok(())
}
