//! Kernels for the Cortex-M0.

pub mod aes_tiny;
