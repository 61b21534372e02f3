#![doc = include_str!("README.md")]

mod types;

pub use aead;

// Every backend has a module for each form of the S-box, as `portable` shows.
cfg_select! {
    all(feature = "asm", target_arch = "msp430") => {
        use cipher16_asm::msp430::aes_tiny as backend;
    }
    all(feature = "asm", target_arch = "avr") => {
        use cipher16_asm::avr::aes_tiny as backend;
    }
    _ => {
        mod portable;
        use portable as backend;
    }
}

types::tiny_types!(computed);

/// The same types, with the multiplication taking two bits for each turn of its loop.
pub mod unrolled2 {
    super::types::tiny_types!(unrolled2);
}

/// The same types, with the multiplication taking four bits for each turn of its loop.
pub mod unrolled4 {
    super::types::tiny_types!(unrolled4);
}

/// The same types, with the multiplication's loop gone.
pub mod unrolled8 {
    super::types::tiny_types!(unrolled8);
}

/// The same types with the S-box as a table: constant time only without a cache.
pub mod table {
    super::types::tiny_types!(table);
}
