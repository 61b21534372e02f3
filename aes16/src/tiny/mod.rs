#![doc = include_str!("README.md")]

mod types;

pub use aead;

// Every backend has a module for each form of the S-box, as `portable` shows.
cipher16_asm::by_cpu! {
    if feature = "asm";
    msp430 | avr => {
        use cipher16_asm::native::aes_tiny as backend;

        /// The most stack that a kernel uses.
        const STACK: usize = if cfg!(target_arch = "msp430") { 80 } else { 48 };
    }
    _ => {
        mod portable;
        use portable as backend;

        const STACK: usize = cipher16_engine::wiping::HELPERS;
    }
}

types::tiny_types!(computed, cache_safe: true);

/// The same types, with the multiplication taking two bits for each turn of its loop.
pub mod unrolled2 {
    super::types::tiny_types!(unrolled2, cache_safe: true);
}

/// The same types, with the multiplication taking four bits for each turn of its loop.
pub mod unrolled4 {
    super::types::tiny_types!(unrolled4, cache_safe: true);
}

/// The same types, with the multiplication's loop gone.
pub mod unrolled8 {
    super::types::tiny_types!(unrolled8, cache_safe: true);
}

/// The same types with the S-box as a table: constant time only without a cache.
pub mod table {
    super::types::tiny_types!(table, cache_safe: false);
}
