//! Kernels: `hummingbird2`.
