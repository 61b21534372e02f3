#![doc = include_str!("../README.md")]
#![no_std]

pub mod block;
mod bulk;
mod cipher_traits;
mod foreign;
mod verdict;

pub use block::{Aligned, Block, Blocks};
pub use bulk::{Engine, OcbTable, ocb_mask};
pub use cipher;
pub use foreign::Foreign;
pub use verdict::tags_match;
