//! The phases of an authenticated mode, in Rust. The twins of the kernels and the interface for pieces
//! are both written over them.
//!
//! A header or a message may take several calls. All but the last bring a multiple of [`STRIDE`].

use aead::{AeadCore, Error, Result};
use cipher::InOutBuf;
use cipher::array::{Array, ArraySize};
use cipher16_asm::packet::Job;
use cipher16_engine::{Block, withhold_plaintext};

use crate::{length::Length, tag};

/// A whole number of blocks for every cipher.
pub(crate) const STRIDE: usize = 16;

/// What a mode does once it has the nonce and the header.
pub trait Message: AeadCore {
    type State;
    type BlockSize: ArraySize;

    fn seal(&self, state: &mut Self::State, data: InOutBuf<'_, '_, u8>);

    fn open(&self, state: &mut Self::State, data: InOutBuf<'_, '_, u8>);

    /// The tag before it is truncated.
    fn finish<'s>(&self, state: &'s mut Self::State) -> &'s Block<Self::BlockSize>;
}

/// A mode that needs no lengths in advance, and can take the header before the nonce.
pub trait Online: Message {
    /// The most bytes that a header may have. No slice in memory has more.
    const HEADER_LIMIT: Length = Length::MAX;
    const MESSAGE_LIMIT: Length = Length::MAX;

    fn new_state(&self) -> Self::State;

    fn absorb_header(&self, state: &mut Self::State, header: &[u8]);

    #[inline(always)]
    fn end_header(&self, _: &mut Self::State) {}

    /// Gives a new state the header that has ended in another. A clone would take AVR several `memcpy`s.
    fn copy_header(&self, state: &mut Self::State, ended: &Self::State);

    /// The nonce has a length that the mode allows.
    fn set_nonce(&self, state: &mut Self::State, nonce: &[u8]);

    /// Decrypts a whole message, and keeps the promises about the buffer if the tag is wrong.
    fn open_checked(
        &self,
        state: &mut Self::State,
        buffer: InOutBuf<'_, '_, u8>,
        nonce: &[u8],
        tag: &[u8],
    ) -> Result<()>;

    #[inline(always)]
    fn whole_header(&self, state: &mut Self::State, header: &[u8]) {
        if !header.is_empty() {
            self.absorb_header(state, header);
        }
        self.end_header(state);
    }

    #[inline(always)]
    fn encrypt_whole<T: ArraySize>(
        &self,
        state: &mut Self::State,
        nonce: &[u8],
        buffer: InOutBuf<'_, '_, u8>,
        job: Job<'_>,
    ) -> Result<Array<u8, T>> {
        if buffer.len() as Length > Self::MESSAGE_LIMIT {
            return Err(Error);
        }
        self.set_nonce(state, nonce);
        self.seal(state, buffer);
        tag::conclude(job, self.finish(state))
    }

    #[inline(always)]
    fn decrypt_whole(
        &self,
        state: &mut Self::State,
        nonce: &[u8],
        buffer: InOutBuf<'_, '_, u8>,
        tag: &[u8],
    ) -> Result<()> {
        if buffer.len() as Length > Self::MESSAGE_LIMIT {
            return Err(Error);
        }
        self.set_nonce(state, nonce);
        self.open_checked(state, buffer, nonce, tag)
    }
}

/// A mode that authenticates its ciphertext, and so can refuse a forgery without decrypting it.
pub trait EncryptThenMac: AeadCore {
    type State;
    type BlockSize: ArraySize;

    fn apply_keystream(&self, state: &mut Self::State, data: InOutBuf<'_, '_, u8>);

    fn authenticate(&self, state: &mut Self::State, ciphertext: &[u8]);

    /// The tag before it is truncated. The key stream stays where it is.
    fn full_tag<'s>(&self, state: &'s mut Self::State) -> &'s Block<Self::BlockSize>;

    #[inline(always)]
    fn check_then_decrypt(
        &self,
        state: &mut Self::State,
        buffer: InOutBuf<'_, '_, u8>,
        tag: &[u8],
    ) -> Result<()> {
        self.authenticate(state, buffer.get_in());
        if !tag::matches(self.full_tag(state), tag) {
            withhold_plaintext(buffer, |_ciphertext| {});
            return Err(Error);
        }
        self.apply_keystream(state, buffer);
        Ok(())
    }
}

impl<M: EncryptThenMac> Message for M {
    type State = M::State;
    type BlockSize = M::BlockSize;

    #[inline(always)]
    fn seal(&self, state: &mut M::State, mut data: InOutBuf<'_, '_, u8>) {
        self.apply_keystream(state, data.reborrow());
        self.authenticate(state, data.get_out());
    }

    #[inline(always)]
    fn open(&self, state: &mut M::State, data: InOutBuf<'_, '_, u8>) {
        self.authenticate(state, data.get_in());
        self.apply_keystream(state, data);
    }

    #[inline(always)]
    fn finish<'s>(&self, state: &'s mut M::State) -> &'s Block<M::BlockSize> {
        self.full_tag(state)
    }
}
