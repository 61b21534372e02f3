//! Checking a tag, and what follows when it is wrong.

use aead::Error;
use cipher::{InOutBuf, array::ArraySize};
use cipher16_engine::{Block, block, tags_match};

/// Whether `received` is the start of a full tag.
#[inline]
pub(crate) fn matches<N: ArraySize>(full: &Block<N>, received: &[u8]) -> bool {
    tags_match(full.0.get(..received.len()).unwrap_or(&full.0), received)
}

/// Ends a failed decryption: a separate output gets zeros, and one in place goes to `restore`,
/// which must leave the ciphertext there.
#[inline]
pub(crate) fn refuse(
    mut buffer: InOutBuf<'_, '_, u8>,
    restore: impl FnOnce(InOutBuf<'_, '_, u8>),
) -> Error {
    if buffer.get_in().as_ptr() == buffer.get_out().as_ptr() {
        restore(buffer);
    } else {
        block::clear(buffer.get_out());
    }
    Error
}
