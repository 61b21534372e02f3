//! What the examples share: one small interface to nine boards. `cipher16 new` copies these modules.

#![no_std]
#![feature(asm_experimental_arch)]
#![cfg_attr(target_arch = "avr", feature(abi_avr_interrupt))]
#![cfg_attr(target_arch = "msp430", feature(abi_msp430_interrupt))]

#[macro_use]
mod register;

#[cfg_attr(feature = "g2553", path = "board/g2553.rs")]
#[cfg_attr(feature = "f5529", path = "board/f5529.rs")]
#[cfg_attr(feature = "cc430", path = "board/cc430.rs")]
#[cfg_attr(feature = "fr2355", path = "board/fr2355.rs")]
#[cfg_attr(feature = "fr2433", path = "board/fr2433.rs")]
#[cfg_attr(feature = "fr5969", path = "board/fr5969.rs")]
#[cfg_attr(feature = "fr5994", path = "board/fr5994.rs")]
#[cfg_attr(feature = "uno", path = "board/uno.rs")]
#[cfg_attr(feature = "attiny85", path = "board/attiny85.rs")]
mod board;
#[cfg_attr(target_arch = "avr", path = "cpu/avr.rs")]
#[cfg_attr(target_arch = "msp430", path = "cpu/msp430.rs")]
mod cpu;
mod halt;
mod text;

pub use board::*;
pub use cpu::{entry, interrupt};
pub use halt::halt;
