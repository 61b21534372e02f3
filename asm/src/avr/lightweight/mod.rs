//! Kernels: `lightweight`.
