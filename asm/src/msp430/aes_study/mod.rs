//! Kernels: `aes_study`.
