//! The MSP-EXP430FR5969: its PAC's names for what the FR59xx LaunchPads have in common.

#[rustfmt::skip]
macro_rules! find {
    ($p:expr, watchdog) => { $p.watchdog_timer };
    ($p:expr, timer) => { $p.timer_0_a3 };
    ($p:expr, port_1) => { $p.port_1_2 };
    ($p:expr, port_2) => { $p.port_1_2 };
    ($p:expr, uart) => { $p.usci_a0_uart_mode };
    ($p:expr, uart_control) => { $p.usci_a0_uart_mode.uca0ctl1() };
    ($p:expr, uart_divider) => { $p.usci_a0_uart_mode.uca0br0() };
    // The PAC lists the flags only under the module's SPI mode.
    ($p:expr, uart_flags) => { $p.usci_a0_spi_mode.uca0ifg_spi() };
    ($p:expr, uart_enables) => { $p.usci_a0_spi_mode.uca0ie_spi() };
    ($p:expr, aes) => { $p.aes_accelerator };
    ($p:expr, fram) => { $p.fram };
}

mod fr59xx;

pub use fr59xx::{Board, Memory};
pub(crate) use fr59xx::{SLEEP_MODE, TICKS_A_SECOND, WATCHDOG};
pub use msp430fr5969 as pac;

crate::cpu::wake_on!(USCI_A0);
