#![doc = include_str!("../README.md")]
#![no_std]

#[doc(hidden)]
pub mod block;
mod bulk;
mod by_reference;
mod cipher_traits;
mod foreign;
mod in_place;
mod verdict;
#[doc(hidden)]
pub mod wiping;

cipher16_asm::by_cpu! {
    if feature = "asm";
    msp430 | avr => {
        mod steps;
        #[doc(hidden)]
        pub use steps::CtrAndCbcMac;
    }
    _ => {}
}

#[doc(inline)]
pub use block::{Aligned, Block, Blocks};
#[doc(hidden)]
pub use bulk::ocb_mask;
pub use bulk::{Engine, OcbTable};
pub use cipher;
#[doc(inline)]
pub use cipher16_asm::KeySlot;
#[doc(hidden)]
pub use cipher16_asm::out_of_line;
pub use foreign::Foreign;
#[doc(hidden)]
pub use in_place::InPlace;
pub use verdict::tags_match;
#[doc(hidden)]
pub use verdict::withhold_plaintext;
#[doc(hidden)]
pub use wiping::wipe_stack;
