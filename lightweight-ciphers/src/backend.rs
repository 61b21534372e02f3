//! The one place that chooses between kernels and portable code.

/// Runs one direction of a block cipher: on its AVR kernel, if it names one.
#[cfg(all(feature = "asm", target_arch = "avr"))]
macro_rules! run {
    ($key:expr, $block:expr, $direction:ident, $portable:expr, $kernel:ident) => {{
        use cipher16_asm::avr::lightweight::{Direction, $kernel};
        // The kernel's twin, which is not dead code on other CPUs.
        let _ = || $portable($key, $block);
        $kernel($key, $block, Direction::$direction)
    }};
    ($key:expr, $block:expr, $direction:ident, $portable:expr) => {
        $portable($key, $block)
    };
}

/// Runs one direction of a block cipher in portable code.
#[cfg(not(all(feature = "asm", target_arch = "avr")))]
macro_rules! run {
    ($key:expr, $block:expr, $direction:ident, $portable:expr $(, $kernel:ident)?) => {
        $portable($key, $block)
    };
}

pub(crate) use run;

#[cfg(not(all(feature = "asm", target_arch = "msp430")))]
pub(crate) use crate::hummingbird2::portable::Packet as Hummingbird2Packet;
#[cfg(all(feature = "asm", target_arch = "msp430"))]
pub(crate) use cipher16_asm::msp430::hummingbird2::Packet as Hummingbird2Packet;
