//! Kernels: `aes`.
