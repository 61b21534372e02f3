//! The MSP-EXP430F5529LP at its default 1.05 MHz: 115200 baud, LED1 on P1.0.

mod software_aes;

use cipher16_link::Flash;
use cipher16_storage::{F5xx, InformationFlash};
pub use msp430f5529 as pac;

/// LPM3, where only ACLK runs.
pub(crate) const SLEEP_MODE: u16 = 0xd0;
/// ACLK is REFO.
pub(crate) const TICKS_A_SECOND: u16 = 32_768;
/// Clears the watchdog, which then waits for 2¹⁹ ticks.
pub(crate) const WATCHDOG: u16 = 0x5a2b;

/// The fastest AES. `aes16::compact::Aes128Enc` leaves more room.
pub type Aes = aes16::Aes128Enc;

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
        let (uart, timer) = (&p.USCI_A1_UART_MODE, &p.TIMER_0_A5);
        set! {
            p.WATCHDOG_TIMER.wdtctl => 0x5a80,
            p.UCS.ucsctl3 => 0x0020, // the FLL follows REFO
            p.UCS.ucsctl4 => 0x0244, // and so does ACLK
            timer.ta0ccr0 => 32 * 32,
            timer.ta0ctl => 0x0114, // ACLK, up
        }
        // The baud rate is wrong until the FLL has settled. It moves one of 32 × 32 steps in each cycle of REFO.
        while timer.ta0cctl0.read().ccifg().bit_is_clear() {}
        set! {
            timer.ta0ctl => 0x0224, // SMCLK, continuous
            p.PORT_1_2.p1out => 0,
            p.PORT_1_2.p1dir => 0x01,
            uart.uca1ctl1 => 0x81, // held in reset, SMCLK
            uart.uca1br0 => 9,
            uart.uca1br1 => 0,
            uart.uca1mctl => 0x02,
            p.PORT_3_4.p4sel => 0x30,
            uart.uca1ctl1 => 0x80,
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
        self.peripherals.TIMER_0_A5.ta0r.read().bits()
    }

    /// The memory that keeps the identity. Hold only one at a time: two would hand out the same counts.
    pub fn memory(&self) -> Memory {
        // SAFETY: no other method uses this peripheral.
        Flash::owning(unsafe { pac::Peripherals::steal() }.FLASH.into(), 0)
    }

    // The registers that `cpu` waits on.

    pub(crate) fn uart_flags(&self) -> u8 {
        self.peripherals.USCI_A1_UART_MODE.uca1ifg.read().bits()
    }

    pub(crate) fn wake_on_uart(&self, flags: u8) {
        set!(self.peripherals.USCI_A1_UART_MODE.uca1ie => flags);
    }

    pub(crate) fn write_uart(&self, byte: u8) {
        set!(self.peripherals.USCI_A1_UART_MODE.uca1txbuf => byte);
    }

    pub(crate) fn read_uart(&self) -> u8 {
        self.peripherals.USCI_A1_UART_MODE.uca1rxbuf.read().bits()
    }

    pub(crate) fn start_timer(&self, ticks: u16) {
        self.stop_timer();
        let timer = &self.peripherals.TIMER_0_A5;
        set! {
            timer.ta0ccr0 => ticks,
            timer.ta0ctl => 0x0116, // ACLK, up from zero, with an interrupt at the end
        }
    }

    pub(crate) fn stop_timer(&self) {
        set!(self.peripherals.TIMER_0_A5.ta0ctl => 0);
    }

    pub(crate) fn timer_has_ended(&self) -> bool {
        self.peripherals.TIMER_0_A5.ta0ctl.read().bits() & 0x0001 != 0
    }

    pub(crate) fn set_watchdog(&self, control: u16) {
        set!(self.peripherals.WATCHDOG_TIMER.wdtctl => control);
    }
}

mod handlers {
    crate::cpu::wake_on!(USCI_A1, TIMER0_A1);
}

macro_rules! vector_table {
    ($($handler:ident)+) => {
        unsafe extern "msp430-interrupt" {
            $(fn $handler();)+
        }

        #[unsafe(no_mangle)]
        #[unsafe(link_section = ".vector_table.interrupts")]
        static __INTERRUPTS: [unsafe extern "msp430-interrupt" fn(); 22] = [$($handler),+];
    };
}

// From 0xFFD2 up. The PAC's own table needs an older `msp430-rt`.
vector_table! {
    RTC PORT2 TIMER2_A1 TIMER2_A0 USCI_B1 USCI_A1 PORT1 TIMER1_A1 TIMER1_A0 DMA USB_UBM
    TIMER0_A1 TIMER0_A0 ADC12 USCI_B0 USCI_A0 WDT TIMER0_B1 TIMER0_B0 COMP_B UNMI SYSNMI
}
