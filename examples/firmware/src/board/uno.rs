//! The Arduino Uno at 16 MHz: 9600 baud, the LED on pin 13.

mod software_aes;

pub use avr_device::atmega328p as pac;
use cipher16_link::Rewritable;
use cipher16_storage::Eeprom;

use crate::cpu::Wait;

// The UART's control register.
const SENDS_AND_RECEIVES: u8 = 0x18;
const WAKES_WHEN_SENT: u8 = 0x40;
const WAKES_WHEN_RECEIVED: u8 = 0x80;
/// The sleep mode in which the UART keeps its clock.
const IDLE: u8 = 0x01;
/// One of the watchdog's periods.
const A_QUARTER_SECOND: u8 = 0x04;

/// The fastest AES. `aes16::compact::Aes128Enc` leaves more room.
pub type Aes = aes16::Aes128Enc;

/// The memory that keeps the identity and its counts.
pub type Memory = Rewritable<Eeprom<1024>>;

/// The board's UART, LED, timer and storage.
pub struct Board {
    /// Every register, for what the methods leave out.
    pub peripherals: pac::Peripherals,
}

impl Board {
    /// Sets everything up, starts the watchdog and enables interrupts. Call it once.
    pub fn start() -> Self {
        // SAFETY: nothing else takes the peripherals.
        let p = unsafe { pac::Peripherals::steal() };
        set! {
            p.CPU.mcusr() => 0, // or the watchdog could not be stopped after it has reset the chip
            p.TC1.tccr1b() => 0x01, // the CPU's clock, undivided
            p.PORTB.ddrb() => 0x20,
            p.USART0.ubrr0() => 103,
            p.USART0.ucsr0a() => 0, // a bootloader may have doubled the speed
            p.USART0.ucsr0b() => SENDS_AND_RECEIVES,
        }
        Self { peripherals: p }.begin()
    }

    /// Sends a byte on the UART, and waits until it has left, as power-down mode would cut it short.
    #[inline(never)]
    pub fn send(&self, byte: u8) {
        let (uart, wait) = (&self.peripherals.USART0, Wait::begin(self));
        set! {
            self.peripherals.CPU.smcr() => IDLE,
            uart.ucsr0a() => 0x40, // clears TXC
            uart.udr0() => byte,
            uart.ucsr0b() => SENDS_AND_RECEIVES | WAKES_WHEN_SENT,
        }
        // The interrupt clears TXC, and its handler TXCIE.
        while uart.ucsr0a().read().txc0().bit_is_clear()
            && uart.ucsr0b().read().txcie0().bit_is_set()
        {
            wait.sleep();
        }
        set!(uart.ucsr0b() => SENDS_AND_RECEIVES);
    }

    /// Waits for a byte from the UART, for about a quarter of a second.
    pub fn receive(&self) -> Option<u8> {
        let (p, wait) = (&self.peripherals, Wait::begin(self));
        self.set_alarm(A_QUARTER_SECOND);
        set! {
            p.CPU.smcr() => IDLE,
            p.USART0.ucsr0b() => SENDS_AND_RECEIVES | WAKES_WHEN_RECEIVED,
        }
        let has_received = || p.USART0.ucsr0a().read().rxc0().bit_is_set();
        // The interrupt clears both WDIF and WDIE.
        let is_in_time = || {
            let watchdog = p.WDT.wdtcsr().read();
            watchdog.wdie().bit_is_set() && watchdog.wdif().bit_is_clear()
        };
        while !has_received() && is_in_time() {
            wait.sleep();
        }
        set!(p.USART0.ucsr0b() => SENDS_AND_RECEIVES);
        has_received().then(|| p.USART0.udr0().read().bits())
    }

    /// Turns the LED on or off.
    pub fn light(&self, on: bool) {
        let pins = self.peripherals.PORTB.portb();
        set!(pins => pins.read().bits() & !0x20 | u8::from(on) << 5);
    }

    /// The CPU's cycles, modulo 65536.
    pub fn cycles(&self) -> u16 {
        self.peripherals.TC1.tcnt1().read().bits()
    }

    /// The memory that keeps the identity. Hold only one at a time: two would hand out the same counts.
    pub fn memory(&self) -> Memory {
        // SAFETY: no other method uses this peripheral.
        Rewritable::owning(unsafe { pac::Peripherals::steal() }.EEPROM.into(), 0)
    }

    pub(crate) fn choose_power_down(&self) {
        set!(self.peripherals.CPU.smcr() => 0x05);
    }

    pub(crate) fn watchdog_control(&self) -> *mut u8 {
        self.peripherals.WDT.wdtcsr().as_ptr()
    }
}

#[avr_device::interrupt(atmega328p)]
fn WDT() {}

#[avr_device::interrupt(atmega328p)]
fn USART_RX() {
    disable_uart_interrupts();
}

#[avr_device::interrupt(atmega328p)]
fn USART_TX() {
    disable_uart_interrupts();
}

#[inline(always)]
fn disable_uart_interrupts() {
    // SAFETY: these interrupts come only while `send` or `receive` sleeps.
    let uart = unsafe { pac::USART0::steal() };
    set!(uart.ucsr0b() => SENDS_AND_RECEIVES);
}
