//! A message in pieces, gathered and transformed in the caller's buffer.

use core::mem;

use aead::{Error, Result, Tag};
use cipher16_asm::moved;
use cipher16_engine::{Block, block};

use crate::{
    length::Allowance,
    macros::opaque_debug,
    phases::{Message, STRIDE},
    tag,
};

/// Input waits until there is this much, as a cipher is faster on several blocks at once.
const BATCH: usize = 4 * STRIDE;

/// The caller's buffer: output, then input that waits, then what a drain has left behind.
/// Dropping it clears them all.
struct Gathered<'b> {
    buffer: &'b mut [u8],
    /// The end of the output, a multiple of [`STRIDE`] until the message ends.
    transformed: usize,
    /// The end of the input.
    filled: usize,
    /// The furthest that it was filled before a drain.
    stale: usize,
    allowance: Allowance,
}

impl<'b> Gathered<'b> {
    #[inline(always)]
    fn push(&mut self, piece: &[u8]) -> Result<()> {
        let room = self.buffer.get_mut(self.filled..).ok_or(Error)?;
        let place = room.get_mut(..piece.len()).ok_or(Error)?;
        self.allowance.spend(piece.len())?;
        self.filled += piece.len();
        if cfg!(target_arch = "avr") {
            block::copy(place, piece);
        } else {
            // Elsewhere `memcpy` is the faster, as it can go by words.
            place.copy_from_slice(piece);
        }
        Ok(())
    }

    /// The input that waits, which the caller must transform: its whole strides, or all if the message `ends`.
    #[inline(always)]
    fn take_input(&mut self, ends: bool) -> Option<&mut [u8]> {
        let rest = if ends { 0 } else { self.filled % STRIDE };
        let start = mem::replace(&mut self.transformed, self.filled - rest);
        let input = self.buffer.get_mut(start..self.transformed)?;
        (!input.is_empty()).then_some(input)
    }

    /// The output so far.
    #[inline(always)]
    fn output(&self) -> &[u8] {
        self.buffer.get(..self.transformed).unwrap_or_default()
    }

    /// Frees the room of the output. Less than a stride of input may wait.
    #[inline(never)]
    fn discard_output(&mut self) {
        let (transformed, filled) = (mem::take(&mut self.transformed), self.filled);
        self.stale = self.stale.max(filled);
        self.filled = filled - transformed;
        if let Some(used) = self.buffer.get_mut(..filled)
            && let Some((output, input)) = used.split_at_mut_checked(transformed)
        {
            block::copy(output, input);
        }
    }

    /// Gives up the message, and keeps the rest of the buffer to clear.
    #[inline(never)]
    fn release(&mut self) -> &'b mut [u8] {
        let (buffer, filled) = (mem::take(&mut self.buffer), mem::take(&mut self.filled));
        self.stale = self.stale.saturating_sub(filled);
        let message;
        (message, self.buffer) = buffer.split_at_mut_checked(filled).unwrap_or_default();
        message
    }
}

impl Drop for Gathered<'_> {
    #[inline(never)]
    fn drop(&mut self) {
        if let Some(written) = self.buffer.get_mut(..self.stale.max(self.filled)) {
            block::clear(written);
        }
    }
}

/// A message in progress. `OPENS` is its direction.
// AVR reaches only the first 64 bytes of a struct, or of its caller's frame, in one instruction.
// So the state comes last, and the methods are out of line.
#[repr(C)]
pub(super) struct Pass<'m, 'b, M: Message> {
    output: Gathered<'b>,
    pub(super) mode: &'m M,
    pub(super) state: M::State,
}

impl<'m, 'b, M: Message> Pass<'m, 'b, M> {
    #[inline(always)]
    pub(super) fn new(
        mode: &'m M,
        state: M::State,
        allowance: Allowance,
        buffer: &'b mut [u8],
    ) -> Self {
        let output = Gathered {
            buffer,
            transformed: 0,
            filled: 0,
            stale: 0,
            allowance,
        };
        Self {
            mode,
            state,
            output,
        }
    }

    #[inline(never)]
    fn transform<const OPENS: bool>(&mut self, ends: bool) {
        let Some(input) = self.output.take_input(ends) else {
            return;
        };
        if OPENS {
            self.mode.open(&mut self.state, input.into());
        } else {
            self.mode.seal(&mut self.state, input.into());
        }
    }

    #[inline(never)]
    fn update<const OPENS: bool>(&mut self, piece: &[u8]) -> Result<()> {
        self.output.push(piece)?;
        if self.output.filled - self.output.transformed >= BATCH {
            self.transform::<OPENS>(false);
        }
        Ok(())
    }

    /// Lends out all the output that there can be, and then frees its room.
    #[inline(always)]
    fn drain<const OPENS: bool, R>(&mut self, consume: impl FnOnce(&[u8]) -> R) -> R {
        self.transform::<OPENS>(false);
        let result = consume(self.output.output());
        self.output.discard_output();
        result
    }

    /// Ends the message. Gives it, and the tag before it is truncated.
    #[inline(never)]
    fn close<const OPENS: bool>(&mut self) -> Result<(&mut Gathered<'b>, &Block<M::BlockSize>)> {
        self.output.allowance.close()?;
        self.transform::<OPENS>(true);
        Ok((&mut self.output, self.mode.finish(&mut self.state)))
    }
}

/// Encrypts a message in pieces. Dropped unfinished, it leaves zeros where it wrote.
pub struct Sealer<'m, 'b, M: Message>(pub(super) Pass<'m, 'b, M>);

opaque_debug!([M: Message] Sealer<'_, '_, M>);

impl<'b, M: Message> Sealer<'_, 'b, M> {
    /// Adds a piece of plaintext.
    ///
    /// # Errors
    ///
    /// If the piece does not fit in the buffer, or would make the message too long. It is then
    /// ignored, and the sealer can go on.
    pub fn update(&mut self, plaintext: &[u8]) -> Result<()> {
        self.0.update::<false>(plaintext)
    }

    /// Passes the ciphertext so far to `send`, and frees its room, so that the message may be longer
    /// than the buffer. Up to 15 bytes wait for the rest of their block.
    pub fn drain<R>(&mut self, send: impl FnOnce(&[u8]) -> R) -> R {
        self.0.drain::<false, R>(send)
    }

    /// Ends the message, and returns the ciphertext that was not drained, and the tag.
    ///
    /// # Errors
    ///
    /// If CCM was told of more bytes than came.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn finish(self) -> Result<(&'b mut [u8], Tag<M>)> {
        let mut pass = moved(self.0);
        let (output, tag) = pass.close::<false>()?;
        Ok((output.release(), block::truncate(tag)))
    }
}

/// Decrypts a message in pieces. Unless the tag proves right, it leaves zeros where it wrote.
///
/// It holds the buffer until then, so an early look does not compile:
///
/// ```compile_fail,E0503
/// # use ae_modes::{Foreign, Gcm, KeyInit, pieces::Piecewise};
/// # let gcm = Gcm::<Foreign<aes::Aes128>>::new(&[7; 16].into());
/// let mut buffer = [0; 16];
/// let mut opener = gcm.prepare(b"").opener(&[1; 12].into(), &mut buffer);
/// opener.update(&[9; 16]).unwrap();
/// let command = buffer[0];
/// ```
pub struct Opener<'m, 'b, M: Message>(pub(super) Pass<'m, 'b, M>);

opaque_debug!([M: Message] Opener<'_, '_, M>);

impl<'b, M: Message> Opener<'_, 'b, M> {
    /// Adds a piece of ciphertext.
    ///
    /// # Errors
    ///
    /// If the piece does not fit in the buffer, or would make the message too long. It is then
    /// ignored, and the opener can go on.
    pub fn update(&mut self, ciphertext: &[u8]) -> Result<()> {
        self.0.update::<true>(ciphertext)
    }

    /// Passes the plaintext so far to `store`, and frees its room, for a message longer than RAM.
    ///
    /// **These bytes may be an attacker's.** Only store them, and act on none of them until
    /// [`finish`](Self::finish) succeeds.
    pub fn drain_unverified<R>(&mut self, store: impl FnOnce(&[u8]) -> R) -> R {
        self.0.drain::<true, R>(store)
    }

    /// Checks the tag, and returns the plaintext that was not drained.
    ///
    /// # Errors
    ///
    /// If the tag is wrong, or CCM was told of more bytes than came.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn finish(self, tag: &Tag<M>) -> Result<&'b mut [u8]> {
        let mut pass = moved(self.0);
        let (output, computed) = pass.close::<true>()?;
        if !tag::matches(computed, tag) {
            return Err(Error);
        }
        Ok(output.release())
    }
}
