//! The MSP-EXP430FR2355 at 24 MHz: its clock, and its PAC's names for what the FR2xx LaunchPads have in common.

#[rustfmt::skip]
macro_rules! find {
    ($p:expr, timer_control) => { $p.tb0.tb0ctl() };
    ($p:expr, timer_count) => { $p.tb0.tb0r() };
    ($p:expr, timer_period) => { $p.tb0.tb0ccr0() };
    ($p:expr, uart_control) => { $p.e_usci_a1.uca1ctlw0() };
    ($p:expr, uart_divider) => { $p.e_usci_a1.uca1brw() };
    ($p:expr, uart_modulation) => { $p.e_usci_a1.uca1mctlw() };
    ($p:expr, uart_flags) => { $p.e_usci_a1.uca1ifg() };
    ($p:expr, uart_enables) => { $p.e_usci_a1.uca1ie() };
    ($p:expr, uart_output) => { $p.e_usci_a1.uca1txbuf() };
    ($p:expr, uart_input) => { $p.e_usci_a1.uca1rxbuf() };
    ($p:expr, uart_port) => { $p.p4.p4sel0() };
}

mod fr2xx;
mod software_aes;

pub use fr2xx::{Board, Memory};
pub(crate) use fr2xx::{SLEEP_MODE, TICKS_A_SECOND, WATCHDOG};
pub use msp430fr2355 as pac;

/// Above 8 MHz, FRAM's cache would show the key in the time of an AES with tables there.
pub type Aes = aes16::cache_safe::Aes128Enc;

/// MCLK is this many times 32,768 Hz.
const CLOCK_FACTOR: u16 = 732;
/// The DCO's range for that clock.
const DCO_RANGE: u16 = 7;
/// P4.3 and P4.2.
const UART_PINS: u8 = 0x0c;

crate::cpu::wake_on!(EUSCI_A1, TIMER0_B1);
