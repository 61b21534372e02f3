//! The information memory of an MSP430 with FRAM, which is written like RAM.

use core::ops::Index;

use embedded_storage::{ReadStorage, Storage};

use crate::Error;
use crate::span::{Span, each_byte};

const INFORMATION: Span = Span::new(0x1800, 512);

/// On an FR2xx this is SYSCFG0. On an FR5969 and its kin it is CSCTL0, whose low byte always reads as zero.
const SYSCFG0: usize = 0x0160;
const PASSWORD: u16 = 0xa500;
/// While this bit is set, as it is from reset, the chip drops writes to information FRAM.
const DFWP: u16 = 0x02;

/// The 512 bytes of information FRAM. It lifts an FR2xx's write protection for each byte, and then restores it.
#[derive(Debug)]
pub struct Fram(());

impl Fram {
    /// The driver for a part that has no feature in this crate.
    ///
    /// # Safety
    ///
    /// The part has FRAM from 0x1800 to 0x19FF, and nothing else uses it.
    #[inline]
    pub const unsafe fn steal() -> Self {
        Self(())
    }

    /// Takes the memory over from a HAL that owns it, as the `InfoMemory` of `msp430-hal` does.
    ///
    /// # Panics
    ///
    /// If `owner` does not index the 512 bytes of information memory.
    #[inline(always)]
    pub fn from_hal(owner: impl Index<usize, Output = u8> + 'static) -> Self {
        let last = INFORMATION.length - 1;
        assert!(
            (&raw const owner[last]).addr() == INFORMATION.start + last,
            "that is not information memory"
        );
        Self(())
    }
}

impl ReadStorage for Fram {
    type Error = Error;

    #[inline]
    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Error> {
        // SAFETY: the driver owns this memory.
        unsafe { INFORMATION.read(offset, bytes) }
    }

    #[inline]
    fn capacity(&self) -> usize {
        INFORMATION.length
    }
}

impl Storage for Fram {
    #[inline]
    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), Error> {
        let address = INFORMATION.address(offset, bytes.len())?;
        // SAFETY: the driver owns this memory.
        each_byte(address, bytes.iter(), |address, &byte| unsafe {
            store(address, byte);
        });
        Ok(())
    }
}

/// # Safety
///
/// The address is in information FRAM, and holds nothing of Rust's.
#[inline(never)]
unsafe fn store(address: usize, byte: u8) {
    // SAFETY: no handler can find the memory open, or close it too soon, and the other bits of SYSCFG0 stay as they are.
    without_interrupts(|| unsafe {
        let settings = u16::from((SYSCFG0 as *const u8).read_volatile());
        if settings & DFWP == 0 {
            (address as *mut u8).write_volatile(byte);
        } else {
            let closed = PASSWORD | settings;
            (SYSCFG0 as *mut u16).write_volatile(closed ^ DFWP);
            (address as *mut u8).write_volatile(byte);
            (SYSCFG0 as *mut u16).write_volatile(closed);
        }
    });
}

/// Not by `critical-section`, so that firmware for FRAM needs no implementation of that.
#[inline(always)]
fn without_interrupts(work: impl FnOnce()) {
    cfg_select! {
        target_arch = "msp430" => {
            let status: u16;
            // SAFETY: it only masks interrupts, which takes effect after one more instruction.
            unsafe { core::arch::asm!("mov r2, {}", "dint", "nop", out(reg) status, options(nostack)) };
            work();
            // SAFETY: it puts back the status register that it found.
            unsafe { core::arch::asm!("mov {}, r2", "nop", in(reg) status, options(nostack)) };
        }
        _ => { work(); }
    }
}
