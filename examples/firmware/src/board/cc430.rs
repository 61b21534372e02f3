//! A CC430F5137 or F6137 at its default 1.05 MHz: 115200 baud, out on P1.6 and in on P1.5, an LED on P1.0.

pub use cc430f5137 as pac;
use cipher16_link::Flash;
use cipher16_storage::{F5xx, InformationFlash};

/// LPM3, where only ACLK runs.
pub(crate) const SLEEP_MODE: u16 = 0xd0;
/// ACLK is REFO.
pub(crate) const TICKS_A_SECOND: u16 = 32_768;
/// Clears the watchdog, which then waits for 2¹⁹ ticks.
pub(crate) const WATCHDOG: u16 = 0x5a2b;

/// The memory that keeps the identity and its counts.
pub type Memory = Flash<InformationFlash<F5xx>>;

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
        let (uart, timer) = (&p.usci_a0_uart_mode, &p.timer0_a5);
        set! {
            p.watchdog_timer.wdtctl() => 0x5a80,
            p.ucs.ucsctl3() => 0x0020, // the FLL follows REFO
            p.ucs.ucsctl4() => 0x0244, // and so does ACLK
            timer.taccr0() => 32 * 32,
            timer.tactl() => 0x0114, // ACLK, up
        }
        // The baud rate is wrong until the FLL has settled. It moves one of 32 × 32 steps in each cycle of REFO.
        while timer.tacctl0().read().ccifg().bit_is_clear() {}
        set! {
            timer.tactl() => 0x0224, // SMCLK, continuous
            p.port_1_2.p1out() => 0,
            p.port_1_2.p1dir() => 0x41,
            uart.uca0ctl1() => 0x81, // held in reset, SMCLK
            uart.uca0br0() => 9,
            uart.uca0br1() => 0,
            uart.uca0mctl() => 0x02,
            p.port_1_2.p1sel() => 0x60,
            uart.uca0ctl1() => 0x80,
        }
        Self { peripherals: p }.begin()
    }

    /// Turns the LED on or off.
    pub fn light(&self, on: bool) {
        let pins = self.peripherals.port_1_2.p1out();
        set!(pins => pins.read().bits() & !0x01 | u8::from(on));
    }

    /// The CPU's cycles, modulo 65536, until `receive` or `sleep` takes the timer.
    pub fn cycles(&self) -> u16 {
        self.peripherals.timer0_a5.tar().read().bits()
    }

    /// The AES accelerator. Hold only one at a time: two would overwrite each other's keys.
    pub fn aes(&self) -> hal_cc430_aes::Accelerator<hal_cc430_aes::Cc430> {
        // SAFETY: no other method uses this peripheral.
        unsafe { pac::Peripherals::steal() }.aes_accelerator.into()
    }

    /// The memory that keeps the identity. Hold only one at a time: two would hand out the same counts.
    pub fn memory(&self) -> Memory {
        // SAFETY: no other method uses this peripheral.
        Flash::owning(unsafe { pac::Peripherals::steal() }.flash.into(), 0)
    }

    // The registers that `cpu` waits on.

    pub(crate) fn uart_flags(&self) -> u8 {
        self.peripherals.usci_a0_uart_mode.uca0ifg().read().bits()
    }

    pub(crate) fn wake_on_uart(&self, flags: u8) {
        set!(self.peripherals.usci_a0_uart_mode.uca0ie() => flags);
    }

    pub(crate) fn write_uart(&self, byte: u8) {
        set!(self.peripherals.usci_a0_uart_mode.uca0txbuf() => byte);
    }

    pub(crate) fn read_uart(&self) -> u8 {
        self.peripherals.usci_a0_uart_mode.uca0rxbuf().read().bits()
    }

    pub(crate) fn start_timer(&self, ticks: u16) {
        self.stop_timer();
        let timer = &self.peripherals.timer0_a5;
        set! {
            timer.taccr0() => ticks,
            timer.tactl() => 0x0116, // ACLK, up from zero, with an interrupt at the end
        }
    }

    pub(crate) fn stop_timer(&self) {
        set!(self.peripherals.timer0_a5.tactl() => 0);
    }

    pub(crate) fn timer_has_ended(&self) -> bool {
        self.peripherals.timer0_a5.tactl().read().bits() & 0x0001 != 0
    }

    pub(crate) fn set_watchdog(&self, control: u16) {
        set!(self.peripherals.watchdog_timer.wdtctl() => control);
    }
}

crate::cpu::wake_on!(USCI_A0, TIMER0_A1);
