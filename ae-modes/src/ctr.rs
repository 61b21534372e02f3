//! Counter mode as a seekable stream cipher.

use core::{marker::PhantomData, num::NonZeroUsize};

use cipher::{
    InOutBuf, InnerIvInit, Iv, IvSizeUser, OverflowError, SeekNum, StreamCipher, StreamCipherError,
    StreamCipherSeek, array::ArraySize, common::InnerUser, consts::U4, typenum::Unsigned,
};
use cipher16_engine::{Block, Engine, block};

use crate::{
    keystream::increment_public,
    length::Length,
    macros::opaque_debug,
    secret::Secret,
    sizes::{BlockSize, CounterSize},
};

/// Counter mode (NIST SP 800-38A) over a cipher with 8- or 16-byte blocks. **It does not
/// authenticate**: anyone can flip bits of the message unnoticed.
///
/// The IV is the first counter block. Its last `CounterSize` bytes count, big-endian, and the rest
/// is the nonce. The stream ends with the block whose counter is all ones; past that, `try_` methods
/// return an error, and the `cipher` crate's other methods panic, so firmware uses the former.
///
/// ```
/// # use ae_modes::{Ctr, Foreign, KeyInit};
/// # use ae_modes::cipher::{InnerIvInit, StreamCipher, StreamCipherSeek};
/// # type Aes128 = Foreign<aes::Aes128>;
/// let aes = Aes128::new(&[7; 16].into());
/// // A stream for each packet borrows the one key schedule.
/// let mut stream = Ctr::<_>::inner_iv_init(&aes, b"a nonce here\0\0\0\0".into());
/// let mut message = *b"hello";
/// stream.try_apply_keystream(&mut message)?;
/// stream.try_seek(1_u32)?;
/// stream.try_apply_keystream(&mut message[1..])?;
/// assert_eq!(&message[1..], b"ello");
/// # Ok::<(), ae_modes::cipher::StreamCipherError>(())
/// ```
pub struct Ctr<C: Engine, CounterSize = U4> {
    cipher: C,
    /// The next counter block, or the last one if the stream is `spent`.
    counter: Block<C::BlockSize>,
    /// How many blocks of key stream precede the next, modulo 2³².
    begun: u32,
    pad: Option<Pad<C::BlockSize>>,
    spent: bool,
    size: PhantomData<CounterSize>,
}

/// The key stream of a block in progress, whose last `spare` bytes are unused.
struct Pad<N: ArraySize> {
    block: Secret<Block<N>>,
    spare: NonZeroUsize,
}

opaque_debug!([C: Engine, W] Ctr<C, W>);

#[cfg(feature = "zeroize")]
impl<C: Engine + zeroize::ZeroizeOnDrop, W> zeroize::ZeroizeOnDrop for Ctr<C, W> {}

impl<C: Engine, W> InnerUser for Ctr<C, W> {
    type Inner = C;
}

impl<C: Engine, W> IvSizeUser for Ctr<C, W> {
    type IvSize = C::BlockSize;
}

impl<C: Engine<BlockSize: BlockSize>, W: CounterSize> InnerIvInit for Ctr<C, W> {
    #[inline(always)]
    fn inner_iv_init(cipher: C, iv: &Iv<Self>) -> Self {
        Self {
            counter: block::load(iv),
            cipher,
            begun: 0,
            pad: None,

            spent: false,
            size: PhantomData,
        }
    }
}

impl<C: Engine, W: CounterSize> Ctr<C, W> {
    const BLOCK: usize = C::BlockSize::USIZE;
    /// The bits of the last four bytes that count.
    const FIELD: u32 = u32::MAX >> (32 - 8 * W::U32);

    #[inline(always)]
    fn count(&self) -> u32 {
        self.counter
            .0
            .last_chunk()
            .map_or(0, |&bytes| u32::from_be_bytes(bytes))
    }

    #[inline(always)]
    fn spare(&self) -> usize {
        self.pad.as_ref().map_or(0, |pad| pad.spare.get())
    }

    /// How many blocks follow the one with this count.
    #[inline(always)]
    fn blocks_after(count: u32) -> u32 {
        !count & Self::FIELD
    }

    /// Whether there are `blocks` more counter values.
    #[inline(always)]
    fn has(&self, blocks: usize) -> bool {
        blocks == 0
            || !self.spent
                && (blocks - 1) as Length <= Length::from(Self::blocks_after(self.count()))
    }

    /// A quick test for whole blocks that cannot reach the counter's end. Unless its first byte is
    /// all ones, as in a spent stream, the other bytes have room for that many.
    #[inline(always)]
    fn is_routine(&self, length: usize) -> bool {
        !C::COMPACT
            && self.pad.is_none()
            && length.is_multiple_of(Self::BLOCK)
            && (length / Self::BLOCK) as Length <= Length::from(Self::FIELD >> 8)
            && self.counter.0[Self::BLOCK - W::USIZE] != 0xFF
    }

    #[inline(always)]
    fn count_blocks(&mut self, blocks: usize) {
        self.begun = self.begun.wrapping_add(blocks as u32);
    }

    #[inline(never)]
    fn check_and_apply(&mut self, data: InOutBuf<'_, '_, u8>) -> Result<(), StreamCipherError> {
        self.check_remaining(data.len())?;
        self.unchecked_apply_keystream_inout(data);
        Ok(())
    }

    /// Applies the unused end of the pad to the start of `data`, and returns the rest of that.
    fn use_pad<'i, 'o>(&mut self, data: InOutBuf<'i, 'o, u8>) -> InOutBuf<'i, 'o, u8> {
        let Some(pad) = &mut self.pad else {
            return data;
        };
        let spare = pad.spare.get();
        let length = data.len().min(spare);
        let (head, rest) = data.split_at(length);
        block::apply_pad(
            head,
            pad.block.0.0.get(Self::BLOCK - spare..).unwrap_or(&[]),
        );
        match NonZeroUsize::new(spare - length) {
            Some(spare) => pad.spare = spare,
            None => self.pad = None,
        }
        rest
    }

    /// Makes the next block of key stream the pad, less its first `skip` bytes.
    fn refill_pad(&mut self, skip: usize) {
        if let Some(spare) = NonZeroUsize::new(Self::BLOCK.saturating_sub(skip)) {
            let block = Secret(block::duplicate(&self.counter));
            self.cipher
                .encrypt_aligned(&mut self.pad.insert(Pad { block, spare }).block.0);
        }
        self.count_blocks(1);
        self.spent |= Self::blocks_after(self.count()) == 0;
        if !self.spent {
            increment_public(&mut self.counter.0);
        }
    }

    /// Goes through the pad, which also keeps the last counter from carrying into the nonce.
    fn apply_by_block(&mut self, mut data: InOutBuf<'_, '_, u8>) {
        while !data.is_empty() {
            if self.pad.is_none() {
                self.refill_pad(0);
            }
            data = self.use_pad(data);
        }
    }
}

impl<C: Engine, W: CounterSize> StreamCipher for Ctr<C, W> {
    #[inline(always)]
    fn check_remaining(&self, length: usize) -> Result<(), StreamCipherError> {
        let blocks = length.saturating_sub(self.spare()).div_ceil(Self::BLOCK);
        self.has(blocks).then_some(()).ok_or(StreamCipherError)
    }

    #[inline(always)]
    fn try_apply_keystream_inout(
        &mut self,
        data: InOutBuf<'_, '_, u8>,
    ) -> Result<(), StreamCipherError> {
        // Counting first spares a new stream the stores of its zero.
        let begun = self.begun;
        self.count_blocks(data.len() / Self::BLOCK);
        if !self.is_routine(data.len()) {
            self.begun = begun;
            return self.check_and_apply(data);
        }
        self.cipher.ctr(&mut self.counter, data.into_chunks().0);
        Ok(())
    }

    fn unchecked_apply_keystream_inout(&mut self, mut data: InOutBuf<'_, '_, u8>) {
        if !C::COMPACT {
            data = self.use_pad(data);
            if self.has(data.len() / Self::BLOCK + 1) {
                let blocks;
                (blocks, data) = data.into_chunks();
                self.count_blocks(blocks.len());
                self.cipher.ctr(&mut self.counter, blocks);
            }
        }
        if !data.is_empty() {
            self.apply_by_block(data);
        }
    }

    fn unchecked_write_keystream(&mut self, buffer: &mut [u8]) {
        block::clear(buffer);
        self.unchecked_apply_keystream_inout(buffer.into());
    }
}

impl<C: Engine, W: CounterSize> StreamCipherSeek for Ctr<C, W> {
    #[inline]
    fn try_current_pos<T: SeekNum>(&self) -> Result<T, OverflowError> {
        if self.spent && self.begun == 0 {
            return Err(OverflowError);
        }
        let used = Self::BLOCK - self.spare();
        T::from_block_byte(self.begun, used as u8, C::BlockSize::U8)
    }

    #[inline]
    fn try_seek<T: SeekNum>(&mut self, position: T) -> Result<(), StreamCipherError> {
        let (block, byte): (u32, u8) = position.into_block_byte(C::BlockSize::U8)?;
        let first = self
            .count()
            .wrapping_add(self.spent.into())
            .wrapping_sub(self.begun);
        let last = Self::blocks_after(first);
        let at_end = block > last;
        if at_end && (block - 1 > last || byte != 0) {
            return Err(StreamCipherError);
        }
        if let Some(count) = self.counter.0.last_chunk_mut() {
            *count = (first + block.min(last)).to_be_bytes();
        }
        (self.begun, self.spent, self.pad) = (block, at_end, None);
        if byte != 0 {
            self.refill_pad(byte.into());
        }
        Ok(())
    }
}
