//! The MSP-EXP430F5529LP at its default 1.05 MHz: 115200 baud, LED1 on P1.0.

use msp430f5529::Peripherals;

use crate::Memory;

/// The board's UART, LED, cycle timer and storage.
pub struct Board(Peripherals);

impl Board {
    /// Stops the watchdog and sets everything up. Call it once.
    pub fn start() -> Self {
        // SAFETY: nothing else takes the peripherals.
        let p = unsafe { Peripherals::steal() };
        let uart = &p.USCI_A1_UART_MODE;
        set! {
            p.WATCHDOG_TIMER.wdtctl => 0x5a80,
            p.TIMER_0_A5.ta0ctl => 0x0224, // SMCLK, continuous
            p.PORT_1_2.p1out => 0,
            p.PORT_1_2.p1dir => 0x01,
            uart.uca1ctl1 => 0x81, // held in reset, SMCLK
            uart.uca1br0 => 9,
            uart.uca1br1 => 0,
            uart.uca1mctl => 0x02,
            p.PORT_3_4.p4sel => 0x30,
            uart.uca1ctl1 => 0x80,
        }
        Self(p)
    }

    /// Sends a byte on the UART.
    pub fn send(&self, byte: u8) {
        while self.0.USCI_A1_UART_MODE.uca1ifg.read().bits() & 0x02 == 0 {}
        set!(self.0.USCI_A1_UART_MODE.uca1txbuf => byte);
    }

    /// Waits for a byte from the UART.
    pub fn receive(&self) -> u8 {
        while self.0.USCI_A1_UART_MODE.uca1ifg.read().bits() & 0x01 == 0 {}
        self.0.USCI_A1_UART_MODE.uca1rxbuf.read().bits()
    }

    /// Lights the LED.
    pub fn light(&self) {
        set!(self.0.PORT_1_2.p1out => 0x01);
    }

    /// The CPU's cycles, modulo 65536.
    pub fn cycles(&self) -> u16 {
        self.0.TIMER_0_A5.ta0r.read().bits()
    }

    /// The memory that keeps the nonce counter.
    pub fn memory(&self) -> Memory<'_> {
        Memory::new(&self.0.FLASH)
    }
}
