//! Kernels: `accelerator`.
