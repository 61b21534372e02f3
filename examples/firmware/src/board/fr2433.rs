//! The MSP-EXP430FR2433 at 16 MHz: its clock, and its PAC's names for what the FR2xx LaunchPads have in common.

#[rustfmt::skip]
macro_rules! find {
    ($p:expr, timer_control) => { $p.ta0.ta0ctl() };
    ($p:expr, timer_count) => { $p.ta0.ta0r() };
    ($p:expr, timer_period) => { $p.ta0.ta0ccr0() };
    ($p:expr, uart_control) => { $p.e_usci_a0.uca0ctlw0() };
    ($p:expr, uart_divider) => { $p.e_usci_a0.uca0brw() };
    ($p:expr, uart_modulation) => { $p.e_usci_a0.uca0mctlw() };
    ($p:expr, uart_flags) => { $p.e_usci_a0.uca0ifg() };
    ($p:expr, uart_enables) => { $p.e_usci_a0.uca0ie() };
    ($p:expr, uart_output) => { $p.e_usci_a0.uca0txbuf() };
    ($p:expr, uart_input) => { $p.e_usci_a0.uca0rxbuf() };
    ($p:expr, uart_port) => { $p.p1.p1sel0() };
}

mod fr2xx;
mod software_aes;

pub use fr2xx::{Board, Memory};
pub(crate) use fr2xx::{SLEEP_MODE, TICKS_A_SECOND, WATCHDOG};
pub use msp430fr2433 as pac;

/// Above 8 MHz, FRAM's cache would show the key in the time of an AES with tables there.
pub type Aes = aes16::cache_safe::Aes128Enc;

/// MCLK is this many times 32,768 Hz.
const CLOCK_FACTOR: u16 = 488;
/// The DCO's range for that clock.
const DCO_RANGE: u16 = 5;
/// P1.4 and P1.5.
const UART_PINS: u8 = 0x30;

crate::cpu::wake_on!(USCI_A0, TIMER0_A1);
