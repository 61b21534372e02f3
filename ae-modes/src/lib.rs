//! Authenticated modes of operation for the MSP430 and AVR.

#![no_std]

mod ccm;
mod chain;
mod keystream;
mod length;
mod macros;
pub mod sizes;
mod tag;

pub use aead::{self, AeadCore, AeadInOut, Error, Key, KeyInit, Nonce, Tag, consts};
pub use cipher;
pub use cipher16_engine::{Engine, Foreign};
pub use digest;

pub use crate::ccm::Ccm;
