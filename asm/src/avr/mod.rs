//! Kernels for AVR.

pub mod aes;
pub mod aes_tiny;
pub mod ascon;
pub mod lightweight;
pub mod modes;
pub mod scream;
pub(crate) mod sha256;
pub mod speck;

pub use crate::shared::stack;
