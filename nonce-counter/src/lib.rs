#![doc = include_str!("../README.md")]
#![no_std]

mod counter;
mod error;
mod medium;
mod record;
mod replay;

pub use counter::NonceCounter;
pub use error::Error;
pub use medium::{Flash, Medium, Rewritable};
pub use replay::{Rejected, ReplayWindow};
