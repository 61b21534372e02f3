//! AES: from stored round keys for speed, from the bare key for size, and from tables in RAM behind a cache.

pub mod balanced;
pub mod cache_safe;
mod keys;
pub mod on_the_fly;
pub mod stored;

use cipher::{Array, consts::U16};

use crate::shared::build::Builder;

type Block = Array<u8, U16>;

kernels!(files: ["copy.s"]);

/// The builder that copies its source, in far less code than `memcpy`.
#[inline(always)]
fn copier() -> Builder {
    unsafe extern "C" {
        fn cipher16_aes_copy();
    }
    link();
    cipher16_aes_copy
}
