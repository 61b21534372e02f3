//! The FR2xx LaunchPads at their top clock: 9600 baud, LED1 on P1.0.

use core::arch::asm;

use cipher16_link::Rewritable;
use cipher16_storage::Fram;

use super::{CLOCK_FACTOR, DCO_RANGE, UART_PINS, pac};

/// LPM0. These parts can lock up if an interrupt comes on the way into LPM3 (errata CS13 and PMM32).
pub(crate) const SLEEP_MODE: u16 = 0x10;
/// ACLK is REFO.
pub(crate) const TICKS_A_SECOND: u16 = 32_768;
/// Clears the watchdog, which then waits for 2¹⁹ ticks.
pub(crate) const WATCHDOG: u16 = 0x5a2b;

const HERTZ: u32 = CLOCK_FACTOR as u32 * TICKS_A_SECOND as u32;
/// FRAM runs at 8 MHz at most.
const WAIT_STATES: u16 = (HERTZ / 8_000_000) as u16;
const CYCLES_A_BIT: u16 = (HERTZ / 9600) as u16;

/// The memory that keeps the identity and its counts.
pub type Memory = Rewritable<Fram>;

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
        set!(p.wdt_a.wdtctl() => 0x5a80);
        raise_clock(&p);
        set! {
            find!(p, timer_control) => 0x0224, // SMCLK, continuous
            p.p1.p1out() => 0,
            p.p1.p1dir() => 0x01,
            find!(p, uart_control) => 0x81, // held in reset, SMCLK
            find!(p, uart_divider) => CYCLES_A_BIT / 16,
            find!(p, uart_modulation) => (CYCLES_A_BIT % 16) << 4 | 0x01, // 16 samples a bit
            find!(p, uart_port) => UART_PINS,
            p.pmm.pm5ctl0() => 0, // the pins are locked until now
            find!(p, uart_control) => 0x80,
        }
        Self { peripherals: p }.begin()
    }

    /// Turns the LED on or off.
    pub fn light(&self, on: bool) {
        let pins = self.peripherals.p1.p1out();
        set!(pins => pins.read().bits() & !0x01 | u8::from(on));
    }

    /// The CPU's cycles, modulo 65536, until `receive` or `sleep` takes the timer.
    pub fn cycles(&self) -> u16 {
        find!(self.peripherals, timer_count).read().bits()
    }

    /// The memory that keeps the identity. Hold only one at a time: two would hand out the same counts.
    pub fn memory(&self) -> Memory {
        // SAFETY: only `start` uses this peripheral otherwise.
        Rewritable::owning(unsafe { pac::Peripherals::steal() }.frctl.into(), 0)
    }

    // The registers that `cpu` waits on.

    pub(crate) fn uart_flags(&self) -> u8 {
        find!(self.peripherals, uart_flags).read().bits() as u8
    }

    pub(crate) fn wake_on_uart(&self, flags: u8) {
        set!(find!(self.peripherals, uart_enables) => flags.into());
    }

    pub(crate) fn write_uart(&self, byte: u8) {
        set!(find!(self.peripherals, uart_output) => byte.into());
    }

    pub(crate) fn read_uart(&self) -> u8 {
        find!(self.peripherals, uart_input).read().bits() as u8
    }

    pub(crate) fn start_timer(&self, ticks: u16) {
        self.stop_timer();
        set! {
            find!(self.peripherals, timer_period) => ticks,
            find!(self.peripherals, timer_control) => 0x0116, // ACLK, up from zero, with an interrupt at the end
        }
    }

    pub(crate) fn stop_timer(&self) {
        set!(find!(self.peripherals, timer_control) => 0);
    }

    pub(crate) fn timer_has_ended(&self) -> bool {
        find!(self.peripherals, timer_control).read().bits() & 0x0001 != 0
    }

    pub(crate) fn set_watchdog(&self, control: u16) {
        set!(self.peripherals.wdt_a.wdtctl() => control);
    }
}

/// The FLL is stopped, by SCG0, while its settings change.
fn raise_clock(p: &pac::Peripherals) {
    const SCG0: u16 = 0x40;
    const UNLOCKED: u16 = 0x0300;
    set!(p.frctl.frctl0() => 0xa500 | WAIT_STATES << 4);
    // SAFETY: the CPU keeps its clock.
    unsafe { asm!("bis #{}, r2", "nop", const SCG0) };
    set! {
        p.cs.csctl3() => 0x0010, // the FLL follows REFO
        p.cs.csctl0() => 0, // from the DCO's lowest tap
        p.cs.csctl1() => 0x0031 | DCO_RANGE << 1, // the other bits are as from reset
        p.cs.csctl2() => CLOCK_FACTOR - 1,
    }
    // SAFETY: as above. The settings take three cycles to apply.
    unsafe { asm!("nop", "nop", "nop", "bic #{}, r2", "nop", const SCG0) };
    while p.cs.csctl7().read().bits() & UNLOCKED != 0 {}
}
