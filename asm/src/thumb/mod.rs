//! Kernels for the Cortex-M0.
