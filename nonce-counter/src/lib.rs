#![doc = include_str!("../README.md")]
#![no_std]

mod banks;
mod counter;
mod cursor;
mod error;
mod field;
mod in_place;
#[doc(hidden)]
pub mod internal;
mod link;
mod medium;
mod record;
mod replay;

pub use counter::NonceCounter;
pub use error::Error;
pub use link::{Link, SkippingLink};
pub use medium::{Borrowed, Flash, Medium, OwnedFlash, OwnedRewritable, Rewritable};
pub use replay::{Rejected, ReplayWindow};
