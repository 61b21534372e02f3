//! The lengths that a protocol fixes, since the tag does not.

use super::Error;

/// The length of every message, and of its associated data, under one key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    pub(super) message_bytes: usize,
    /// The message's whole words.
    pub(super) words: usize,
    /// The bits of the short field that follows the whole words, or zero.
    pub(super) field_mask: u16,
    pub(super) associated_bytes: usize,
}

impl Layout {
    /// Messages of whole bytes. An odd last byte is a short field of eight bits.
    ///
    /// # Errors
    ///
    /// [`Error::OddAssociatedData`]: the cipher defines only whole words of it.
    #[inline]
    pub const fn bytes(message_bytes: usize, associated_bytes: usize) -> Result<Self, Error> {
        if !associated_bytes.is_multiple_of(2) {
            return Err(Error::OddAssociatedData);
        }
        let field_mask = if message_bytes.is_multiple_of(2) {
            0
        } else {
            0xff
        };
        Ok(Self {
            message_bytes,
            words: message_bytes / 2,
            field_mask,
            associated_bytes,
        })
    }

    /// Messages of any number of bits, in as few bytes as hold them. Bits past the last whole word
    /// are a short field.
    ///
    /// The spare high bits of the last byte are no part of the message: they are **neither encrypted
    /// nor authenticated**, and stay as they are.
    ///
    /// # Errors
    ///
    /// As for [`bytes`](Self::bytes).
    #[inline]
    pub const fn bits(message_bits: usize, associated_bytes: usize) -> Result<Self, Error> {
        match Self::bytes(message_bits.div_ceil(8), associated_bytes) {
            Ok(layout) => Ok(Self {
                words: message_bits / 16,
                field_mask: (1 << (message_bits % 16)) - 1,
                ..layout
            }),
            error => error,
        }
    }
}
