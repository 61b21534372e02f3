#![doc = include_str!("../README.md")]
#![no_std]

pub use cipher;

mod family;
#[cfg_attr(any(target_arch = "msp430", target_arch = "avr"), allow(dead_code))]
mod portable;

family::declare!(unrolled);

pub mod looped {
    //! The same ten ciphers in the least flash, for a few more cycles.
    //!
    //! Their kernels hold one round in a loop. Without kernels they are the same code as the types
    //! of the crate's root.

    crate::family::declare!(looped);
}
