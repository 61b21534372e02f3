//! Kernels for the MSP430, in its base instruction set.

pub mod accelerator;
pub mod aes;
pub mod aes_study;
pub mod aes_tiny;
pub mod ascon;
pub mod hummingbird2;
pub mod modes;
pub mod scream;
pub(crate) mod sha256;
pub mod speck;

pub use crate::shared::stack;
