//! Where the modes and the ciphers of cipher16 meet.

#![no_std]

mod cipher_traits;
mod verdict;

pub use cipher;
pub use verdict::tags_match;
