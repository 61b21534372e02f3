//! A packet that comes whole: through a kernel, or through its twin over the duplex.

cipher16_asm::by_cpu! {
    if feature = "asm";
    msp430 | avr => {
        mod kernels;
        pub(crate) use kernels::{open, seal, seal_into};
    }
    _ => {
        mod portable;
        pub(crate) use portable::{open, seal, seal_into};
    }
}
