#![doc = include_str!("../README.md")]
#![no_std]

pub use cipher;
pub use cipher16_engine::KeySlot;

mod backend;
mod family;
mod rounds;
mod word;

family::declare!(unrolled);

pub mod balanced {
    //! The same ten ciphers at nearly that speed, in a fraction of the flash.
    //!
    //! Their kernels hold three rounds in a loop. Without kernels they are the same code as the types
    //! of the crate's root.

    crate::family::declare!(balanced);
}

pub mod looped {
    //! The same ten ciphers in the least flash, for a few more cycles.
    //!
    //! Their kernels hold one round in a loop. Without kernels they are the same code as the types
    //! of the crate's root.

    crate::family::declare!(looped);
}

pub mod portable {
    //! The same ten ciphers in Rust on every CPU, whatever the `asm` feature says: for comparison
    //! with the kernels.

    crate::family::declare!(portable);
}
