#![doc = include_str!("../README.md")]
#![no_std]
#![cfg_attr(
    any(target_arch = "msp430", target_arch = "avr"),
    feature(asm_experimental_arch)
)]
// Lets `flash_table!` emit assembly in crates that do not enable the feature above.
#![cfg_attr(
    target_arch = "avr",
    feature(allow_internal_unstable),
    allow(internal_features)
)]
#![allow(unsafe_code)]

#[macro_use]
mod shared;

pub mod aes_field;
mod table;

by_cpu! {
    if all();
    msp430 => {
        pub mod msp430;
        pub use msp430 as native;
    }
    avr => {
        pub mod avr;
        pub use avr as native;
    }
    thumb => {
        pub mod thumb;
        pub use thumb as native;
    }
    _ => {}
}

pub use shared::aligned::Aligned;
pub use shared::copy::{copied, moved, returned};
pub use shared::fill::{bytes_from, filled, from_zeros};
pub use shared::key_slot::KeySlot;
pub use shared::keyed::Keyed;
pub use shared::moving::{Moving, adopting};
pub use shared::multiplier::Multiplier;
pub use shared::no_niche::NoNiche;
pub use shared::packet;
pub use shared::place::{emplace, out_of_line};
pub use shared::secret::{Plain, Secret};
pub use shared::sha256;
pub use shared::stream::{Count, Stream};
pub use table::{Entry, Opaque, Table, opaque};
