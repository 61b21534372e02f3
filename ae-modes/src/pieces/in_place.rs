//! CCM and GCM in pieces, for the C library. A [`Ctr`] runs beside each mode's MAC, so no byte waits for the rest of its block.
//!
//! AVR reaches only the first 64 bytes of a struct by one instruction, so the small fields come first.

use core::mem;

use cipher::consts::{U12, U16};
use cipher::{Array, InnerIvInit, StreamCipher};
use cipher16_engine::{Block, Engine, InPlace, block};

use crate::ccm::Packet;
use crate::length::Length;
use crate::macros::opaque_debug;
use crate::phases::{EncryptThenMac, Online, STRIDE};
use crate::{AnyCcm, AnyGcm, Ctr, Gcm, GcmHash};

#[inline(never)]
fn spend(left: &mut Length, piece: &[u8]) -> Option<()> {
    *left = left.checked_sub(piece.len() as Length)?;
    Some(())
}

/// CCM as [`InPlace`].
#[repr(C)]
pub struct CcmInPlace<'k, C: Engine> {
    cipher: &'k C,
    nonce_length: usize,
    /// What is still to come of the header, and then of the message.
    left: Length,
    message_length: Length,
    packet: Packet,
    stream: Ctr<&'k C, U16>,
}

opaque_debug!([C: Engine] CcmInPlace<'_, C>);

impl<'k, C: Engine<BlockSize = U16>> CcmInPlace<'k, C> {
    /// Whether CCM has a packet of these lengths.
    #[inline(always)]
    pub fn allows(nonce: &[u8], message_length: u32, tag_length: usize) -> bool {
        // A shift by a variable would need a helper.
        let [.., third, fourth] = message_length.to_le_bytes();
        let fits = (nonce.len() < 12 || fourth == 0) && (nonce.len() < 13 || third == 0);
        AnyCcm::<C>::allows(nonce.len(), tag_length) && fits
    }

    /// Starts a packet whose lengths are [allowed](Self::allows).
    #[inline(always)]
    pub fn new(
        cipher: &'k C,
        nonce: &[u8],
        header_length: u32,
        message_length: u32,
        tag_length: usize,
    ) -> Self {
        let (header, message) = (Length::from(header_length), Length::from(message_length));
        // Formatting for a nonce of unknown length takes much code, so the nonce replaces one of the shortest length.
        let mut packet = Packet::new(&[0; 7], tag_length, header != 0, message);
        replace_nonce(&mut packet.chain.mac.0, nonce);
        replace_nonce(&mut packet.counter, nonce);
        if header != 0 {
            packet.absorb_header_length(cipher, header);
        }
        Self {
            cipher,
            nonce_length: nonce.len(),
            left: header,
            message_length: message,
            stream: Ctr::inner_iv_init(cipher, &packet.counter.0),
            packet,
        }
    }
}

/// Lengthens the nonce of a formatted block from 7 bytes. The low bits of its flags count what is left for the number.
#[inline(never)]
fn replace_nonce(block: &mut Block<U16>, nonce: &[u8]) {
    block.0[0] = block.0[0] & !7 | 14_u8.wrapping_sub(nonce.len() as u8);
    block::copy(&mut block.0[1..], nonce);
}

impl<C: Engine<BlockSize = U16>> InPlace for CcmInPlace<'_, C> {
    #[inline(always)]
    fn absorb_header(&mut self, piece: &[u8]) -> Option<()> {
        spend(&mut self.left, piece)?;
        self.packet.absorb_header(self.cipher, piece);
        Some(())
    }

    #[inline(always)]
    fn end_header(&mut self) -> Option<()> {
        self.packet.chain.flush(self.cipher);
        (mem::replace(&mut self.left, self.message_length) == 0).then_some(())
    }

    #[inline(always)]
    fn transform(&mut self, piece: &mut [u8], opens: bool) -> Option<()> {
        spend(&mut self.left, piece)?;
        if !opens {
            self.packet.chain.absorb(self.cipher, piece);
        }
        self.stream.unchecked_apply_keystream(piece);
        if opens {
            self.packet.chain.absorb(self.cipher, piece);
        }
        Some(())
    }

    #[inline(always)]
    fn finish(&mut self) -> Option<&[u8]> {
        (self.left == 0).then_some(())?;
        self.packet.finish(self.cipher, self.nonce_length);
        Some(&self.packet.tag().0)
    }
}

/// What an [`AnyGcm`] holds.
type FullGcm<C, H> = Gcm<C, U16, U16, H>;

/// GCM with a nonce of 12 bytes, as [`InPlace`].
#[repr(C)]
pub struct GcmInPlace<'k, C: Engine<BlockSize = U16>, H: GcmHash> {
    gcm: &'k FullGcm<C, H>,
    is_in_message: bool,
    /// What the header may still take, and then the message.
    left: Length,
    /// The first `used` bytes wait to be hashed with the rest of their block.
    pending: Block<U16>,
    used: usize,
    state: <FullGcm<C, H> as EncryptThenMac>::State,
    stream: Ctr<&'k C, U16>,
}

opaque_debug!([C: Engine<BlockSize = U16>, H: GcmHash] GcmInPlace<'_, C, H>);

impl<'k, C: Engine<BlockSize = U16>, H: GcmHash> GcmInPlace<'k, C, H> {
    /// Starts a packet.
    #[inline(always)]
    pub fn new(gcm: &'k AnyGcm<C, H>, nonce: &Array<u8, U12>) -> Self {
        let mut counter = block::zero::<U16>();
        block::copy(&mut counter.0, nonce);
        counter.0[15] = 2;
        let mut state = gcm.0.new_state();
        gcm.0.set_nonce(&mut state, nonce);
        Self {
            gcm: &gcm.0,
            is_in_message: false,
            left: FullGcm::<C, H>::HEADER_LIMIT,
            pending: block::zero(),
            used: 0,
            state,
            stream: Ctr::inner_iv_init(gcm.as_ref(), &counter.0),
        }
    }

    /// Hashes whole blocks, and keeps the rest.
    fn absorb(&mut self, mut piece: &[u8]) {
        if self.used != 0 {
            let room = &mut self.pending.0[self.used % STRIDE..];
            block::copy(room, piece);
            let Some(rest) = piece.get(room.len()..) else {
                self.used += piece.len();
                return;
            };
            piece = rest;
            self.used = STRIDE;
            self.flush();
        }
        let (blocks, rest) = piece.as_chunks::<STRIDE>();
        if !blocks.is_empty() {
            let bytes = blocks.as_flattened();
            Self::hash(self.gcm, &mut self.state, self.is_in_message, bytes);
        }
        block::copy(&mut self.pending.0, rest);
        self.used = rest.len();
    }

    /// Hashes what waits.
    #[inline(always)]
    fn flush(&mut self) {
        let waiting = self.pending.0.get(..self.used).unwrap_or(&[]);
        Self::hash(self.gcm, &mut self.state, self.is_in_message, waiting);
        self.used = 0;
    }

    #[inline(never)]
    fn hash(
        gcm: &FullGcm<C, H>,
        state: &mut <FullGcm<C, H> as EncryptThenMac>::State,
        is_message: bool,
        bytes: &[u8],
    ) {
        if is_message {
            gcm.authenticate(state, bytes);
        } else {
            gcm.absorb_header(state, bytes);
        }
    }
}

impl<C: Engine<BlockSize = U16>, H: GcmHash> InPlace for GcmInPlace<'_, C, H> {
    #[inline(always)]
    fn absorb_header(&mut self, piece: &[u8]) -> Option<()> {
        spend(&mut self.left, piece)?;
        self.absorb(piece);
        Some(())
    }

    #[inline(always)]
    fn end_header(&mut self) -> Option<()> {
        self.flush();
        self.is_in_message = true;
        self.left = FullGcm::<C, H>::MESSAGE_LIMIT;
        Some(())
    }

    #[inline(always)]
    fn transform(&mut self, piece: &mut [u8], opens: bool) -> Option<()> {
        spend(&mut self.left, piece)?;
        if opens {
            self.absorb(piece);
        }
        self.stream.unchecked_apply_keystream(piece);
        if !opens {
            self.absorb(piece);
        }
        Some(())
    }

    #[inline(always)]
    fn finish(&mut self) -> Option<&[u8]> {
        self.flush();
        Some(&self.gcm.full_tag(&mut self.state).0)
    }
}
