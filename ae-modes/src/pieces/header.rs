//! Associated data for the modes that can take it before the nonce.

use core::mem;

use aead::{Nonce, Result, Tag};
use cipher::{InOutBuf, consts::U16};
use cipher16_asm::{filled, moved, out_of_line, packet::Job};
use cipher16_engine::{Block, block};

use super::{Opener, Pass, Sealer};
use crate::{
    length::Allowance,
    macros::opaque_debug,
    phases::{Online, STRIDE},
};

/// The way into the piecewise interface of GCM, SGCM, OCB3 and EAX.
pub trait Piecewise: Online + Sized {
    /// Starts associated data that comes in pieces.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn header(&self) -> Header<'_, Self> {
        out_of_line(move || Header {
            mode: self,
            allowance: Allowance::AtMost(Self::HEADER_LIMIT),
            used: 0,
            pending: block::zero(),
            state: self.new_state(),
        })
    }

    /// Processes whole associated data, perhaps empty, once for any number of packets.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn prepare(&self, associated_data: &[u8]) -> Prepared<'_, Self> {
        Prepared::new(self, move |state| self.whole_header(state, associated_data))
    }
}

impl<M: Online> Piecewise for M {}

/// Associated data in progress.
// AVR reaches only the first 64 bytes of a struct in one instruction.
#[repr(C)]
pub struct Header<'m, M: Piecewise> {
    mode: &'m M,
    allowance: Allowance,
    used: usize,
    pending: Block<U16>,
    state: M::State,
}

opaque_debug!([M: Piecewise] Header<'_, M>);

impl<'m, M: Piecewise> Header<'m, M> {
    /// Adds a piece.
    ///
    /// # Errors
    ///
    /// If the total would pass the mode's limit. The piece is then ignored.
    pub fn update(&mut self, mut piece: &[u8]) -> Result<()> {
        self.allowance.spend(piece.len())?;
        loop {
            let room = &mut self.pending.0[self.used % STRIDE..];
            if piece.len() < room.len() {
                self.used += piece.len();
                block::copy(room, piece);
                return Ok(());
            }
            piece = self.absorb_strides(piece);
        }
    }

    /// Completes the pending stride with `piece`, or else takes its whole strides. Returns the rest.
    #[inline(never)]
    fn absorb_strides<'p>(&mut self, piece: &'p [u8]) -> &'p [u8] {
        let (strides, rest) = match mem::take(&mut self.used) % STRIDE {
            0 => {
                let (strides, rest) = piece.as_chunks::<STRIDE>();
                (strides.as_flattened(), rest)
            }
            used => {
                block::copy(&mut self.pending.0[used..], piece);
                let rest = piece.get(STRIDE - used..).unwrap_or_default();
                (&self.pending.0[..], rest)
            }
        };
        self.mode.absorb_header(&mut self.state, strides);
        rest
    }

    /// Ends the associated data.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn finish(self) -> Prepared<'m, M> {
        moved(self).end()
    }

    #[inline(never)]
    fn end(&mut self) -> Prepared<'m, M> {
        let (mode, ended) = (self.mode, &mut self.state);
        mode.whole_header(ended, &self.pending.0[..self.used % STRIDE]);
        Prepared::new(mode, move |state| mode.copy_header(state, ended))
    }
}

/// A key with its associated data processed. Each packet still needs a nonce of its own.
pub struct Prepared<'m, M: Piecewise> {
    mode: &'m M,
    state: M::State,
}

opaque_debug!([M: Piecewise] Prepared<'_, M>);

impl<'m, M: Piecewise> Prepared<'m, M> {
    #[inline(always)]
    fn new(mode: &'m M, add_header: impl FnOnce(&mut M::State)) -> Self {
        let blank = move || Self {
            mode,
            state: mode.new_state(),
        };
        filled(blank, move |prepared| add_header(&mut prepared.state))
    }

    /// Encrypts a whole message, and returns its tag.
    ///
    /// # Errors
    ///
    /// If the message is too long for the mode. The buffer is then unchanged.
    pub fn encrypt_inout_detached(
        &self,
        nonce: &Nonce<M>,
        buffer: InOutBuf<'_, '_, u8>,
    ) -> Result<Tag<M>> {
        let state = &mut self.mode.new_state();
        self.mode.copy_header(state, &self.state);
        self.mode.encrypt_whole(state, nonce, buffer, Job::Seal)
    }

    /// Checks and decrypts a whole message.
    ///
    /// # Errors
    ///
    /// If the tag is wrong: a buffer in place then holds the ciphertext, and a separate one zeros.
    /// If the message is too long for the mode, the buffer is unchanged.
    pub fn decrypt_inout_detached(
        &self,
        nonce: &Nonce<M>,
        buffer: InOutBuf<'_, '_, u8>,
        tag: &Tag<M>,
    ) -> Result<()> {
        let state = &mut self.mode.new_state();
        self.mode.copy_header(state, &self.state);
        self.mode.decrypt_whole(state, nonce, buffer, tag)
    }

    /// Starts to encrypt a message in pieces, into `output`.
    #[inline(always)]
    pub fn sealer<'b>(&self, nonce: &Nonce<M>, output: &'b mut [u8]) -> Sealer<'m, 'b, M> {
        Sealer(self.start(nonce, output))
    }

    /// Starts to decrypt a message in pieces, into `output`.
    #[inline(always)]
    pub fn opener<'b>(&self, nonce: &Nonce<M>, output: &'b mut [u8]) -> Opener<'m, 'b, M> {
        Opener(self.start(nonce, output))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn start<'b>(&self, nonce: &Nonce<M>, output: &'b mut [u8]) -> Pass<'m, 'b, M> {
        // AVR debug builds miscompile a closure that reads these through `self`.
        let (mode, ended) = (self.mode, &self.state);
        filled(
            move || {
                let allowance = Allowance::AtMost(M::MESSAGE_LIMIT);
                Pass::new(mode, mode.new_state(), allowance, output)
            },
            move |Pass { mode, state, .. }| {
                mode.copy_header(state, ended);
                mode.set_nonce(state, nonce);
            },
        )
    }
}
