//! What the examples share: one small interface to six boards.

#![no_std]
#![cfg_attr(target_arch = "avr", feature(asm_experimental_arch))]

#[macro_use]
mod register;

#[cfg_attr(feature = "g2553", path = "board/g2553.rs")]
#[cfg_attr(feature = "f5529", path = "board/f5529.rs")]
#[cfg_attr(feature = "cc430", path = "board/cc430.rs")]
#[cfg_attr(feature = "fr5969", path = "board/fr5969.rs")]
#[cfg_attr(feature = "fr5994", path = "board/fr5994.rs")]
#[cfg_attr(feature = "uno", path = "board/uno.rs")]
mod board;
mod print;
mod storage;

use core::num::NonZeroU16;

#[cfg(target_arch = "avr")]
pub use avr_device::entry;
#[cfg(target_arch = "msp430")]
use cipher16_msp430_start as _;
#[cfg(target_arch = "msp430")]
pub use msp430_rt::entry;

pub use board::Board;
pub use storage::{Memory, OutOfRange};

/// The fastest AES that leaves the board room for an application.
#[cfg(not(feature = "g2553"))]
pub type Aes = aes16::Aes128Enc;
/// The fastest AES that leaves the board room for an application.
#[cfg(feature = "g2553")]
pub type Aes = aes16::compact::Aes128Enc;

/// How many nonces each write to storage reserves.
pub const RESERVE: NonZeroU16 = NonZeroU16::new(100).unwrap();

/// Stops for good. A simulator ends its run here.
pub fn halt() -> ! {
    #[allow(
        clippy::empty_loop,
        reason = "a jump to itself is the usual way to halt"
    )]
    loop {}
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    halt()
}
