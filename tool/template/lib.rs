//! The board, and what both firmwares need around it.

#![no_std]
#![feature(abi_{cpu}_interrupt, asm_experimental_arch)]

#[macro_use]
mod register;

mod board;
mod cpu;
mod halt;
mod text;

pub use board::*;
pub use cpu::{entry, interrupt};
pub use halt::halt;
