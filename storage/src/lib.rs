#![doc = include_str!("../README.md")]
#![no_std]
#![cfg_attr(
    any(target_arch = "avr", target_arch = "msp430"),
    feature(asm_experimental_arch)
)]
#![allow(unsafe_code)]

mod clock;
#[cfg(any(target_arch = "avr", doc))]
mod eeprom;
mod error;
mod flash;
mod fram;
mod pac;
mod region;
mod span;

#[cfg(any(target_arch = "avr", doc))]
pub use eeprom::Eeprom;
pub use embedded_storage;
pub use error::Error;
pub use flash::{Controller, F2xx, F5xx, InformationFlash, MainFlash};
pub use fram::Fram;
pub use region::Region;
