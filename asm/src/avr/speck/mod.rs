//! Kernels: `speck`.
