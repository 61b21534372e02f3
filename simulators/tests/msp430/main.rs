//! The simulator's tests, as one program so that it is linked once.

mod aes_module;
mod against_mspdebug;
mod cache;
mod errata;
mod extended;
mod faults;
mod flash;
mod fram;
mod host;
mod images;
mod interrupts;
mod link;
mod multiplier;
mod peripherals;
mod secrets;
mod support;
mod timing;
