//! The MSP-EXP430G2ET at 1 MHz: 9600 baud, LED1 on P1.0.

use msp430g2553::Peripherals;

use crate::Memory;

/// The board's UART, LED, cycle timer and storage.
pub struct Board(Peripherals);

impl Board {
    /// Stops the watchdog and sets everything up. Call it once.
    pub fn start() -> Self {
        // SAFETY: nothing else takes the peripherals.
        let p = unsafe { Peripherals::steal() };
        let uart = &p.USCI_A0_UART_MODE;
        set! {
            p.WATCHDOG_TIMER.wdtctl => 0x5a80,
            p.SYSTEM_CLOCK.dcoctl => 0,
            p.SYSTEM_CLOCK.bcsctl1 => p.CALIBRATION_DATA.calbc1_1mhz.read().bits(),
            p.SYSTEM_CLOCK.dcoctl => p.CALIBRATION_DATA.caldco_1mhz.read().bits(),
            p.FLASH.fctl2 => 0xa542, // flash timing: MCLK / 3
            p.TIMER0_A3.tactl => 0x0224, // SMCLK, continuous
            p.PORT_1_2.p1out => 0,
            p.PORT_1_2.p1dir => 0x01,
            uart.uca0ctl1 => 0x81, // held in reset, SMCLK
            uart.uca0br0 => 104,
            uart.uca0br1 => 0,
            uart.uca0mctl => 0x02,
            p.PORT_1_2.p1sel => 0x06,
            p.PORT_1_2.p1sel2 => 0x06,
            uart.uca0ctl1 => 0x80,
        }
        Self(p)
    }

    /// Sends a byte on the UART.
    pub fn send(&self, byte: u8) {
        while self.0.SPECIAL_FUNCTION.ifg2.read().bits() & 0x02 == 0 {}
        set!(self.0.USCI_A0_UART_MODE.uca0txbuf => byte);
    }

    /// Lights the LED.
    pub fn light(&self) {
        set!(self.0.PORT_1_2.p1out => 0x01);
    }

    /// The CPU's cycles, modulo 65536.
    pub fn cycles(&self) -> u16 {
        self.0.TIMER0_A3.tar.read().bits()
    }

    /// The memory that keeps the nonce counter.
    pub fn memory(&self) -> Memory<'_> {
        Memory::new(&self.0.FLASH)
    }
}
