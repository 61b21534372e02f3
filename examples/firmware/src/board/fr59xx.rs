//! The FR59xx LaunchPads at 8 MHz, the most without wait states: 9600 baud, an LED on P1.0.

use cipher16_link::Rewritable;
use cipher16_storage::Fram;

use super::pac;

/// LPM2. These parts can lock up if a byte reaches the UART on the way into LPM3 (erratum PMM31).
pub(crate) const SLEEP_MODE: u16 = 0x90;
/// ACLK is the VLO, which only roughly keeps to this.
pub(crate) const TICKS_A_SECOND: u16 = 9400;
/// Clears the watchdog, which then waits for 2¹⁵ ticks.
pub(crate) const WATCHDOG: u16 = 0x5a2c;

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
        let (timer, uart) = (&find!(p, timer), &find!(p, uart));
        set! {
            find!(p, watchdog).wdtctl() => 0x5a80,
            timer.ta0ctl() => 0x0224, // SMCLK, continuous
            p.cs.csctl0() => 0xa500, // unlock the clock system
            p.cs.csctl3() => 0x0222, // divide by 4 while the clock overshoots (erratum CS12)
            p.cs.csctl1() => 0x0046, // 8 MHz
        }
        let changed = timer.ta0r().read().bits();
        while timer.ta0r().read().bits().wrapping_sub(changed) < 60 {}
        set! {
            p.cs.csctl2() => 0x0133, // ACLK from the VLO
            p.cs.csctl3() => 0,
            find!(p, port_1).p1out() => 0,
            find!(p, port_1).p1dir() => 0x01,
            find!(p, uart_control) => 0x81, // held in reset, SMCLK
            find!(p, uart_divider) => 52,
            uart.uca0mctlw() => 0x4911,
            find!(p, port_2).p2sel1() => 0x03,
            p.pmm.pm5ctl0() => 0, // the pins are locked until now
            find!(p, uart_control) => 0x80,
        }
        Self { peripherals: p }.begin()
    }

    /// Turns the LED on or off.
    pub fn light(&self, on: bool) {
        let pins = find!(self.peripherals, port_1).p1out();
        set!(pins => pins.read().bits() & !0x01 | u8::from(on));
    }

    /// The CPU's cycles, modulo 65536, until `receive` or `sleep` takes the timer.
    pub fn cycles(&self) -> u16 {
        find!(self.peripherals, timer).ta0r().read().bits()
    }

    /// The AES accelerator. Hold only one at a time: two would overwrite each other's keys.
    pub fn aes(&self) -> hal_cc430_aes::Accelerator<hal_cc430_aes::Fr59xx> {
        // SAFETY: no other method uses this peripheral.
        let p = unsafe { pac::Peripherals::steal() };
        find!(p, aes).into()
    }

    /// The memory that keeps the identity. Hold only one at a time: two would hand out the same counts.
    pub fn memory(&self) -> Memory {
        // SAFETY: no other method uses this peripheral.
        let p = unsafe { pac::Peripherals::steal() };
        Rewritable::owning(find!(p, fram).into(), 0)
    }

    // The registers that `cpu` waits on.

    pub(crate) fn uart_flags(&self) -> u8 {
        find!(self.peripherals, uart_flags)
            .read()
            .bits()
            .to_le_bytes()[0]
    }

    pub(crate) fn wake_on_uart(&self, flags: u8) {
        #[allow(clippy::useless_conversion, reason = "one PAC has a byte here")]
        let flags = flags.into();
        set!(find!(self.peripherals, uart_enables) => flags);
    }

    pub(crate) fn write_uart(&self, byte: u8) {
        set!(find!(self.peripherals, uart).uca0txbuf() => byte.into());
    }

    pub(crate) fn read_uart(&self) -> u8 {
        find!(self.peripherals, uart).uca0rxbuf().read().bits() as u8
    }

    pub(crate) fn start_timer(&self, ticks: u16) {
        self.stop_timer();
        let timer = &find!(self.peripherals, timer);
        set! {
            timer.ta0ccr0() => ticks,
            timer.ta0ctl() => 0x0116, // ACLK, up from zero, with an interrupt at the end
        }
    }

    pub(crate) fn stop_timer(&self) {
        set!(find!(self.peripherals, timer).ta0ctl() => 0);
    }

    pub(crate) fn timer_has_ended(&self) -> bool {
        find!(self.peripherals, timer).ta0ctl().read().bits() & 0x0001 != 0
    }

    pub(crate) fn set_watchdog(&self, control: u16) {
        set!(find!(self.peripherals, watchdog).wdtctl() => control);
    }
}

crate::cpu::wake_on!(TIMER0_A1);
