//! A CC430F5137 or F6137 at its default 1.05 MHz: 115200 baud on P1.6, an LED on P1.0.

use cc430f5137::Peripherals;
use hal_cc430_aes::{Accelerator, Cc430};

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
            p.timer0_a5.tactl() => 0x0224, // SMCLK, continuous
            p.port_1_2.p1out() => 0,
            p.port_1_2.p1dir() => 0x41,
            uart.uca0ctl1() => 0x81, // held in reset, SMCLK
            uart.uca0br0() => 9,
            uart.uca0br1() => 0,
            uart.uca0mctl() => 0x02,
            p.port_1_2.p1sel() => 0x60,
            uart.uca0ctl1() => 0x80,
        }
        Self(p)
    }

    /// Sends a byte on the UART.
    pub fn send(&self, byte: u8) {
        while self.0.usci_a0_uart_mode.uca0ifg().read().bits() & 0x02 == 0 {}
        set!(self.0.usci_a0_uart_mode.uca0txbuf() => byte);
    }

    /// Lights the LED.
    pub fn light(&self) {
        set!(self.0.port_1_2.p1out() => 0x01);
    }

    /// The CPU's cycles, modulo 65536.
    pub fn cycles(&self) -> u16 {
        self.0.timer0_a5.tar().read().bits()
    }

    /// The AES accelerator. Call it once.
    pub fn accelerator(&self) -> Accelerator<Cc430> {
        // SAFETY: nothing else uses this peripheral.
        Accelerator::from(unsafe { Peripherals::steal() }.aes_accelerator)
    }

    /// The memory that keeps the nonce counter.
    pub fn memory(&self) -> Memory<'_> {
        Memory::new(&self.0.flash)
    }
}
