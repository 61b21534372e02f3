//! An ATtiny85 on its own 8 MHz oscillator: 9600 baud in software, out on PB3 and in on PB4, an LED on PB1.

mod software_aes;

use avr_device::asm::delay_cycles;
pub use avr_device::attiny85 as pac;
use cipher16_link::Rewritable;
use cipher16_storage::Eeprom;

use crate::cpu::set_protected;

/// A bit lasts 833 cycles, of which the loops take the rest.
const BIT_DELAY: u32 = 820;

/// `aes16::Aes128Enc` is faster, and leaves less room.
pub type Aes = aes16::compact::Aes128Enc;

/// The memory that keeps the identity and its counts.
pub type Memory = Rewritable<Eeprom<512, 0x1c>>;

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
        // SAFETY: it is a protected register. The value undoes the CKDIV8 fuse.
        unsafe { set_protected(p.CPU.clkpr().as_ptr(), 0x80, 0) };
        set! {
            p.CPU.mcusr() => 0, // or the watchdog could not be stopped after it has reset the chip
            p.TC0.tccr0b() => 0x04, // the CPU's clock ÷ 256
            p.PORTB.portb() => 0x18, // both lines rest high
            p.PORTB.ddrb() => 0x0a,
        }
        Self { peripherals: p }.begin()
    }

    /// Sends a byte. The CPU times the bits, and so stays awake.
    pub fn send(&self, byte: u8) {
        self.feed_watchdog();
        let pins = self.peripherals.PORTB.portb();
        // A start bit, the byte from its lowest bit, and a stop bit.
        let mut frame = u16::from(byte) << 1 | 1 << 9;
        while frame != 0 {
            // No branch depends on the bit.
            set!(pins => pins.read().bits() & !0x08 | (frame as u8 & 1) << 3);
            frame >>= 1;
            delay_cycles(BIT_DELAY);
        }
    }

    /// Waits for a byte, for about a quarter of a second. One that began before the call is lost.
    pub fn receive(&self) -> Option<u8> {
        self.feed_watchdog();
        let is_high = || self.peripherals.PORTB.pinb().read().pb4().bit_is_set();
        (0..150_000u32).find(|_| !is_high())?;
        delay_cycles(BIT_DELAY / 2);
        let mut byte = 0;
        for _ in 0..8 {
            delay_cycles(BIT_DELAY);
            byte = byte >> 1 | u8::from(is_high()) << 7;
        }
        delay_cycles(BIT_DELAY);
        Some(byte)
    }

    /// Turns the LED on or off.
    pub fn light(&self, on: bool) {
        let pins = self.peripherals.PORTB.portb();
        set!(pins => pins.read().bits() & !0x02 | u8::from(on) << 1);
    }

    /// The CPU's cycles, modulo 65536, in steps of 256.
    pub fn cycles(&self) -> u16 {
        u16::from(self.peripherals.TC0.tcnt0().read().bits()) << 8
    }

    /// The memory that keeps the identity. Hold only one at a time: two would hand out the same counts.
    pub fn memory(&self) -> Memory {
        // SAFETY: no other method uses this peripheral.
        Rewritable::owning(unsafe { pac::Peripherals::steal() }.EEPROM.into(), 0)
    }

    pub(crate) fn choose_power_down(&self) {
        set!(self.peripherals.CPU.mcucr() => 0x30);
    }

    pub(crate) fn watchdog_control(&self) -> *mut u8 {
        self.peripherals.WDT.wdtcr().as_ptr()
    }
}

#[avr_device::interrupt(attiny85)]
fn WDT() {}
