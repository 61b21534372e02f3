//! Kernels: `aes_tiny`.
