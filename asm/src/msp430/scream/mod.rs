//! Kernels: `scream`.
