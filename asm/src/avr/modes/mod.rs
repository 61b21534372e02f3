//! Kernels: `modes`.
