#![doc = include_str!("../README.md")]
#![no_std]

mod backend;
pub mod compact;
mod portable;
#[cfg(feature = "study")]
pub mod study;
pub mod tiny;
mod types;

pub use cipher;

/// One block of AES.
pub type Block = cipher::Array<u8, cipher::consts::U16>;

types::aes_types!(stored, "from stored round keys");
