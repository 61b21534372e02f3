//! The Arduino Uno at 16 MHz: 9600 baud, the LED on pin 13.

use avr_device::atmega328p::Peripherals;

use crate::Memory;

/// The board's UART, LED, cycle timer and storage.
pub struct Board(Peripherals);

impl Board {
    /// Sets everything up. Call it once.
    pub fn start() -> Self {
        // SAFETY: nothing else takes the peripherals.
        let p = unsafe { Peripherals::steal() };
        set! {
            p.TC1.tccr1b() => 0x01, // the CPU's clock, undivided
            p.PORTB.ddrb() => 0x20,
            p.USART0.ubrr0() => 103,
            p.USART0.ucsr0a() => 0, // a bootloader may have doubled the speed
            p.USART0.ucsr0b() => 0x08,
        }
        Self(p)
    }

    /// Sends a byte on the UART.
    pub fn send(&self, byte: u8) {
        while self.0.USART0.ucsr0a().read().udre0().bit_is_clear() {}
        set!(self.0.USART0.udr0() => byte);
    }

    /// Lights the LED.
    pub fn light(&self) {
        set!(self.0.PORTB.portb() => 0x20);
    }

    /// The CPU's cycles, modulo 65536.
    pub fn cycles(&self) -> u16 {
        self.0.TC1.tcnt1().read().bits()
    }

    /// The memory that keeps the nonce counter.
    pub fn memory(&self) -> Memory<'_> {
        Memory::new(&self.0.EEPROM)
    }
}
