//! The MSP-EXP430G2ET at 1 MHz: 9600 baud, LED1 on P1.0.

mod software_aes;

use core::arch::asm;

use cipher16_link::Flash;
use cipher16_storage::{F2xx, InformationFlash};
pub use msp430g2553 as pac;

use crate::halt;

/// LPM3, where only ACLK runs.
pub(crate) const SLEEP_MODE: u16 = 0xd0;
/// ACLK is the VLO, which may run at 4 to 20 kHz.
pub(crate) const TICKS_A_SECOND: u16 = 12_000;
/// Clears the watchdog, which then waits for 2¹⁵ ticks.
pub(crate) const WATCHDOG: u16 = 0x5a0c;

/// `aes16::Aes128Enc` is faster, and leaves less room.
pub type Aes = aes16::compact::Aes128Enc;

/// The memory that keeps the identity and its counts.
pub type Memory = Flash<InformationFlash<F2xx>>;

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
        let (uart, calibration) = (&p.USCI_A0_UART_MODE, &p.CALIBRATION_DATA);
        set!(p.WATCHDOG_TIMER.wdtctl => 0x5a80);
        // An erased calibration would run the clock too fast for the chip.
        let range = calibration.calbc1_1mhz.read().bits();
        if range == 0xff {
            halt()
        }
        set! {
            p.SYSTEM_CLOCK.dcoctl => 0,
            p.SYSTEM_CLOCK.bcsctl1 => range,
            p.SYSTEM_CLOCK.dcoctl => calibration.caldco_1mhz.read().bits(),
            p.SYSTEM_CLOCK.bcsctl3 => 0x20, // ACLK from the VLO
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
        Self { peripherals: p }.begin()
    }

    /// Turns the LED on or off.
    pub fn light(&self, on: bool) {
        let pins = &self.peripherals.PORT_1_2.p1out;
        set!(pins => pins.read().bits() & !0x01 | u8::from(on));
    }

    /// The CPU's cycles, modulo 65536, until `receive` or `sleep` takes the timer.
    pub fn cycles(&self) -> u16 {
        self.peripherals.TIMER0_A3.tar.read().bits()
    }

    /// The memory that keeps the identity. Hold only one at a time: two would hand out the same counts.
    pub fn memory(&self) -> Memory {
        // SAFETY: no other method uses this peripheral.
        let controller = unsafe { pac::Peripherals::steal() }.FLASH;
        let flash = InformationFlash::<F2xx>::new(controller, 1_000_000);
        Flash::owning(flash.unwrap_or_else(|_| halt()), 0)
    }

    // The registers that `cpu` waits on.

    pub(crate) fn uart_flags(&self) -> u8 {
        self.peripherals.SPECIAL_FUNCTION.ifg2.read().bits()
    }

    pub(crate) fn wake_on_uart(&self, flags: u8) {
        // LLVM can miscompile a read of IE2: it takes the address, 1, for the step of some `count + 1` nearby.
        // SAFETY: this changes only the UART's two bits.
        unsafe {
            match flags {
                0 => asm!("bic.b #3, &1"),
                _ => asm!("bis.b {}, &1", in(reg) flags),
            }
        }
    }

    pub(crate) fn write_uart(&self, byte: u8) {
        set!(self.peripherals.USCI_A0_UART_MODE.uca0txbuf => byte);
    }

    pub(crate) fn read_uart(&self) -> u8 {
        self.peripherals.USCI_A0_UART_MODE.uca0rxbuf.read().bits()
    }

    pub(crate) fn start_timer(&self, ticks: u16) {
        self.stop_timer();
        let timer = &self.peripherals.TIMER0_A3;
        set! {
            timer.taccr0 => ticks,
            timer.tactl => 0x0116, // ACLK, up from zero, with an interrupt at the end
        }
    }

    pub(crate) fn stop_timer(&self) {
        set!(self.peripherals.TIMER0_A3.tactl => 0);
    }

    pub(crate) fn timer_has_ended(&self) -> bool {
        self.peripherals.TIMER0_A3.tactl.read().bits() & 0x0001 != 0
    }

    pub(crate) fn set_watchdog(&self, control: u16) {
        set!(self.peripherals.WATCHDOG_TIMER.wdtctl => control);
    }
}

crate::cpu::wake_on!(USCIAB0RX, USCIAB0TX, TIMER0_A1);
