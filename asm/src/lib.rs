#![doc = include_str!("../README.md")]
#![no_std]
#![cfg_attr(
    any(target_arch = "msp430", target_arch = "avr"),
    feature(asm_experimental_arch)
)]
#![allow(unsafe_code)]

pub mod aes_field;
#[cfg(target_arch = "avr")]
pub mod avr;
#[cfg(target_arch = "msp430")]
pub mod msp430;
mod table;
#[cfg(all(target_arch = "arm", target_os = "none"))]
pub mod thumb;

pub use table::{Entry, Table};
