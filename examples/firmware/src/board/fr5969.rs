//! The MSP-EXP430FR5969 at 8 MHz, the most without wait states: 9600 baud, LED2 on P1.0.

use hal_cc430_aes::{Accelerator, Fr59xx};
use msp430fr5969::Peripherals;

use crate::Memory;

/// The board's UART, LED, cycle timer and storage.
pub struct Board(Peripherals);

impl Board {
    /// Stops the watchdog and sets everything up. Call it once.
    pub fn start() -> Self {
        // SAFETY: nothing else takes the peripherals.
        let p = unsafe { Peripherals::steal() };
        let uart = &p.usci_a0_uart_mode;
        set! {
            p.watchdog_timer.wdtctl() => 0x5a80,
            p.timer_0_a3.ta0ctl() => 0x0224, // SMCLK, continuous
            p.cs.csctl0() => 0xa500, // unlock the clock system
            p.cs.csctl3() => 0x0222, // divide by 4 while the clock overshoots (erratum CS12)
            p.cs.csctl1() => 0x0046, // 8 MHz
        }
        let changed = p.timer_0_a3.ta0r().read().bits();
        while p.timer_0_a3.ta0r().read().bits().wrapping_sub(changed) < 60 {}
        set! {
            p.cs.csctl2() => 0x0133,
            p.cs.csctl3() => 0,
            p.port_1_2.p1out() => 0,
            p.port_1_2.p1dir() => 0x01,
            uart.uca0ctl1() => 0x81, // held in reset, SMCLK
            uart.uca0br0() => 52,
            uart.uca0br1() => 0,
            uart.uca0mctlw() => 0x4911,
            p.port_1_2.p2sel1() => 0x03,
            p.pmm.pm5ctl0() => 0, // the pins are locked until now
            uart.uca0ctl1() => 0x80,
        }
        Self(p)
    }

    /// Sends a byte on the UART.
    pub fn send(&self, byte: u8) {
        // The PAC lists the flags only under the module's SPI mode.
        while self.0.usci_a0_spi_mode.uca0ifg_spi().read().bits() & 0x02 == 0 {}
        set!(self.0.usci_a0_uart_mode.uca0txbuf() => byte.into());
    }

    /// Lights the LED.
    pub fn light(&self) {
        set!(self.0.port_1_2.p1out() => 0x01);
    }

    /// The CPU's cycles, modulo 65536.
    pub fn cycles(&self) -> u16 {
        self.0.timer_0_a3.ta0r().read().bits()
    }

    /// The AES accelerator. Call it once.
    pub fn accelerator(&self) -> Accelerator<Fr59xx> {
        // SAFETY: nothing else uses this peripheral.
        Accelerator::from(unsafe { Peripherals::steal() }.aes_accelerator)
    }

    /// The memory that keeps the nonce counter.
    pub fn memory(&self) -> Memory<'_> {
        Memory::new()
    }
}
