#![doc = include_str!("../README.md")]
#![no_std]

mod any;
mod backend;
pub mod balanced;
pub mod cache_safe;
pub mod compact;
mod in_flash;
mod key_length;
mod portable;
#[cfg(feature = "study")]
pub mod study;
pub mod tiny;
mod types;

pub use any::{AnyAes, AnyAesDec, AnyAesEnc};
pub use cipher;
#[doc(hidden)]
pub use cipher16_asm::Table;
pub use cipher16_engine::KeySlot;
pub use in_flash::{InFlash, Scheduled};

/// One block of AES.
pub type Block = cipher::Array<u8, cipher::consts::U16>;

types::aes_types!(stored, "from stored round keys");
in_flash::scheduled_types!(stored);
