//! A packet in pieces, for the C library.

use cipher16_engine::InPlace;

use crate::duplex::{Direction, Duplex};
use crate::{AsconAead128, Bytes, Key};

/// Ascon-AEAD128 as [`InPlace`].
pub struct AsconInPlace<'k> {
    key: &'k Key,
    duplex: Duplex,
}

opaque_debug!([] AsconInPlace<'_>);

impl<'k> AsconInPlace<'k> {
    /// Starts a packet.
    #[inline(always)]
    pub fn new(ascon: &'k AsconAead128, nonce: &Bytes) -> Self {
        Self {
            key: &ascon.key,
            duplex: Duplex::new(nonce),
        }
    }
}

impl InPlace for AsconInPlace<'_> {
    #[inline(always)]
    fn absorb_header(&mut self, piece: &[u8]) -> Option<()> {
        self.duplex.add_header(self.key, piece);
        Some(())
    }

    #[inline(always)]
    fn end_header(&mut self) -> Option<()> {
        self.duplex.begin_message(self.key);
        Some(())
    }

    #[inline(always)]
    fn transform(&mut self, piece: &mut [u8], opens: bool) -> Option<()> {
        let direction = if opens {
            Direction::Decrypt
        } else {
            Direction::Encrypt
        };
        self.duplex.transform(piece.into(), direction);
        Some(())
    }

    #[inline(always)]
    fn finish(&mut self) -> Option<&[u8]> {
        Some(self.duplex.finish(self.key))
    }
}
