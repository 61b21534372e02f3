//! HMAC-SHA-256.

use cipher16_asm::sha256::{Buffer, State};
use cipher16_asm::{Secret, from_zeros, plain_struct};
use cipher16_engine::{block, tags_match};
use digest::common::KeySizeUser;
use digest::consts::{U32, U64};
use digest::{
    FixedOutput, FixedOutputReset, InvalidLength, Key, KeyInit, MacError, MacMarker, Output,
    OutputSizeUser, Reset, Update,
};

use crate::backend;
use crate::hasher::{BLOCK, Hasher, copy_state, initialize, write_digest};

// Two bytes at a time are faster than one, and link no `memset`.
const INNER_PAD: u16 = 0x3636;
const OUTER_PAD: u16 = 0x5C5C;
/// The shortest tag that is accepted, as by `Cmac` of `ae-modes`.
const SHORTEST_TAG: usize = 4;

plain_struct! {
    pub(crate) struct Hmac {
        pub(crate) hasher: Hasher,
        /// The states after the key's two blocks.
        inner: State,
        outer: State,
    }
}

impl Hmac {
    pub(crate) fn set_key(&mut self, key: &[u8]) {
        if key.len() <= BLOCK {
            return self.absorb_key(Some(key));
        }
        self.hasher.reset();
        self.hasher.update(key);
        self.hasher.finish();
        self.absorb_key(None);
    }

    /// Takes a key of up to a block, or with `None` the digest of the finished hash.
    #[inline]
    pub(crate) fn absorb_key(&mut self, key: Option<&[u8]>) {
        let Hasher { progress, buffer } = &mut self.hasher;
        let key = match key {
            Some(key) => key,
            None => {
                // The old inner state is spent, so the digest waits there and takes no stack.
                write_digest(&progress.state, &mut self.inner.0);
                &self.inner.0
            }
        };
        absorb_padded(&mut self.outer, buffer, key, OUTER_PAD);
        absorb_padded(&mut progress.state, buffer, key, INNER_PAD);
        copy_state(&mut self.inner, &progress.state);
        self.reset();
    }

    /// Leaves the tag in the hasher's state.
    #[inline(always)]
    pub(crate) fn finish(&mut self) {
        self.hasher.finish();
        self.hasher.nest_in(&self.outer);
        self.hasher.finish();
    }

    /// Gives the tag, and starts the next message.
    #[inline(never)]
    pub(crate) fn tag(&mut self) -> &[u8; 32] {
        self.finish();
        self.hasher.take_digest(&self.inner)
    }

    #[inline(always)]
    fn reset(&mut self) {
        self.hasher.resume(&self.inner);
    }
}

#[inline(always)]
fn absorb_padded(state: &mut State, buffer: &mut Buffer, key: &[u8], pad: u16) {
    pad_key(buffer, key, pad);
    initialize(state);
    backend::compress(state, buffer, None);
}

#[inline(never)]
fn pad_key(buffer: &mut Buffer, key: &[u8], pad: u16) {
    for pair in buffer.0.as_chunks_mut().0 {
        *pair = pad.to_ne_bytes();
    }
    for (place, byte) in buffer.0.iter_mut().zip(key) {
        *place = byte ^ pad as u8;
    }
}

/// HMAC-SHA-256 (RFC 2104), with a key of any length.
#[derive(Clone)]
pub struct HmacSha256(Secret<Hmac>);

holds_secrets!(HmacSha256);

impl HmacSha256 {
    /// Sets a key up where it will stay. `new_from_slice` does the same, but its `Result` costs a copy.
    #[inline(always)]
    #[must_use]
    pub fn with_key(key: &[u8]) -> Self {
        Self(from_zeros(move |Secret(hmac): &mut Secret<Hmac>| {
            hmac.set_key(key);
        }))
    }

    /// Replaces the key and starts a message. Assigning a new value would leave a copy on the stack.
    #[inline(always)]
    pub fn rekey(&mut self, key: &[u8]) {
        self.0.0.set_key(key);
    }

    /// Gives the message's tag, and starts the next message.
    #[inline(always)]
    pub fn tag_and_reset(&mut self) -> &[u8; 32] {
        self.0.0.tag()
    }

    /// Checks a tag, whole or its first four or more bytes, and starts the next message.
    ///
    /// Take the tag's length from your protocol, never from the packet. Prefer this to `Mac`'s
    /// `verify` methods on a microcontroller: it copies nothing, and its comparison is the one
    /// that the constant-time tests cover.
    ///
    /// # Errors
    ///
    /// If the tag is wrong, longer than 32 bytes, or shorter than four.
    pub fn verify_and_reset(&mut self, tag: &[u8]) -> Result<(), MacError> {
        let computed = &self.0.0.tag()[..tag.len().clamp(SHORTEST_TAG, 32)];
        tags_match(computed, tag).then_some(()).ok_or(MacError)
    }
}

impl KeySizeUser for HmacSha256 {
    type KeySize = U64;
}

impl KeyInit for HmacSha256 {
    #[inline(always)]
    fn new(key: &Key<Self>) -> Self {
        Self::with_key(key)
    }

    #[inline(always)]
    fn new_from_slice(key: &[u8]) -> Result<Self, InvalidLength> {
        Ok(Self::with_key(key))
    }
}

impl MacMarker for HmacSha256 {}

impl OutputSizeUser for HmacSha256 {
    type OutputSize = U32;
}

impl Update for HmacSha256 {
    #[inline(always)]
    fn update(&mut self, data: &[u8]) {
        self.0.0.hasher.update(data);
    }
}

impl Reset for HmacSha256 {
    #[inline(always)]
    fn reset(&mut self) {
        self.0.0.reset();
    }
}

impl FixedOutput for HmacSha256 {
    #[inline(always)]
    fn finalize_into(mut self, out: &mut Output<Self>) {
        block::copy(out, self.0.0.tag());
    }
}

impl FixedOutputReset for HmacSha256 {
    #[inline(always)]
    fn finalize_into_reset(&mut self, out: &mut Output<Self>) {
        block::copy(out, self.0.0.tag());
    }
}
