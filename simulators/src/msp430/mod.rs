#![doc = include_str!("README.md")]

mod cache;
mod cpu;
mod device;
mod errata;
mod fault;
mod hint;
mod image;
mod listing;
mod machine;
mod memory;
pub mod mspdebug;
mod peripherals;
mod secrets;
mod trace;
mod value;

pub use crate::LeakKind;
pub use device::{Core, Device};
pub use errata::{Erratum, scan_errata};
pub use fault::{Cause, Fault};
pub use image::{Image, ImageError, Location, Symbol, SymbolKind};
pub use listing::listing;
pub use machine::{Call, Halt, Machine};
pub use secrets::Leak;
pub use trace::Step;
