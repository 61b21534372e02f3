//! What the CPUs share.

pub(crate) mod aligned;
pub(crate) mod copy;
pub(crate) mod fill;
#[macro_use]
mod select;

pub(crate) mod key_slot;
pub(crate) mod keyed;
pub(crate) mod moving;
pub(crate) mod multiplier;
pub(crate) mod no_niche;
pub mod packet;
pub(crate) mod place;
pub(crate) mod secret;
pub mod sha256;
pub(crate) mod stream;

by_cpu! {
    if all();
    msp430 | avr | thumb => {
        #[macro_use]
        mod kernels;
        #[macro_use]
        pub(crate) mod aes_tiny;
    }
    _ => {}
}

by_cpu! {
    if all();
    msp430 | avr => {
        pub(crate) mod build;
        pub(crate) mod modes;
        pub(crate) mod scream;
        #[macro_use]
        pub(crate) mod speck;
        pub mod stack;
    }
    _ => {}
}
