#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

mod endpoint;
mod error;
mod frame;
#[cfg(feature = "host")]
pub mod host;
mod identity;
mod install;
mod line;
mod listening;
mod node;
mod pace;
mod store;

pub use endpoint::Endpoint;
pub use error::Error;
pub use frame::{Aes, OVERHEAD, address_of};
#[doc(hidden)]
pub use frame::{Frame, HEADER_BYTES, TAG_BYTES};
pub use identity::{Identity, Role};
pub use listening::{Gateway, Listener};
pub use node::Node;
pub use nonce_counter::{Flash, Medium, Rewritable};
pub use store::STORED_BYTES;

/// Drops the first byte, and appends `byte`. `copy_within` would link `memmove`.
#[inline(never)]
fn shift_in(bytes: &mut [u8], mut byte: u8) {
    for place in bytes.iter_mut().rev() {
        byte = core::mem::replace(place, byte);
    }
}
