//! The MSP-EXP430FR5994: its PAC's names for what the FR59xx LaunchPads have in common.

#[rustfmt::skip]
macro_rules! find {
    ($p:expr, watchdog) => { $p.wdt_a };
    ($p:expr, timer) => { $p.ta0 };
    ($p:expr, port_1) => { $p.p1 };
    ($p:expr, port_2) => { $p.p2 };
    ($p:expr, uart) => { $p.e_usci_a0 };
    ($p:expr, uart_control) => { $p.e_usci_a0.uca0ctlw0() };
    ($p:expr, uart_divider) => { $p.e_usci_a0.uca0brw() };
    ($p:expr, uart_flags) => { $p.e_usci_a0.uca0ifg() };
    ($p:expr, uart_enables) => { $p.e_usci_a0.uca0ie() };
    ($p:expr, aes) => { $p.aes256 };
    ($p:expr, fram) => { $p.frctl_a };
}

mod fr59xx;

pub use fr59xx::{Board, Memory};
pub(crate) use fr59xx::{SLEEP_MODE, TICKS_A_SECOND, WATCHDOG};
pub use msp430fr5994 as pac;

crate::cpu::wake_on!(EUSCI_A0);
