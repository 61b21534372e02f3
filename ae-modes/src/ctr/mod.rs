//! Counter mode as a seekable stream cipher.

mod position;

use core::marker::PhantomData;

use cipher::{
    InOutBuf, InnerIvInit, Iv, IvSizeUser, OverflowError, SeekNum, StreamCipher, StreamCipherError,
    StreamCipherSeek, common::InnerUser, consts::U4, typenum::Unsigned,
};
use cipher16_asm::Stream;
use cipher16_engine::{Blocks, Engine, block};

use crate::{
    macros::opaque_debug,
    sizes::{BlockSize, CounterSize},
};

/// Counter mode (NIST SP 800-38A) over a cipher with 8- or 16-byte blocks. **It does not
/// authenticate**: anyone can flip bits of the message unnoticed.
///
/// The IV is the first counter block. Its last `CounterSize` bytes count, big-endian, and the rest
/// is the nonce. The stream ends with the block whose counter is all ones; past that, `try_` methods
/// return an error, and the `cipher` crate's other methods panic, so firmware uses the former.
///
/// `Ctr<C, U16>` counts as OpenSSL and most libraries do: a counter that fills the block has no nonce to
/// run into, so it wraps to zero. With 8 or 16 bytes of counter, a stream has at most 2³¹ blocks, or 2⁶³
/// on a 64-bit CPU.
///
/// ```
/// # use ae_modes::{Ctr, Foreign, KeyInit};
/// # use ae_modes::cipher::{InnerIvInit, StreamCipher, StreamCipherSeek};
/// # type Aes = Foreign<aes::Aes128>;
/// let aes = Aes::new(&[7; 16].into());
/// // A stream for each packet borrows the one key schedule.
/// let mut stream = Ctr::<_>::inner_iv_init(&aes, b"a nonce here\0\0\0\0".into());
/// let mut message = *b"hello";
/// stream.try_apply_keystream(&mut message)?;
/// stream.try_seek(1_u32)?;
/// stream.try_apply_keystream(&mut message[1..])?;
/// assert_eq!(&message[1..], b"ello");
/// # Ok::<(), ae_modes::cipher::StreamCipherError>(())
/// ```
///
/// A counter that is longer than the block does not compile:
///
/// ```compile_fail,E0080
/// # use ae_modes::{Ctr, Foreign, consts::U16};
/// # type Speck64 = Foreign<speck_cipher::Speck64_128>;
/// let stream = Ctr::<Speck64, U16>::new(&[7; 16].into(), &[0; 8].into());
/// ```
// The kernels want the address of the stream, so it comes first.
#[repr(C)]
pub struct Ctr<C: Engine, CounterSize = U4> {
    stream: Stream<C::BlockSize>,
    cipher: C,
    size: PhantomData<CounterSize>,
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
            stream: Self::start(iv),
            cipher,
            size: PhantomData,
        }
    }
}

impl<C: Engine<BlockSize: BlockSize> + cipher::KeyInit, W: CounterSize> Ctr<C, W> {
    /// As `KeyIvInit::new`, but the copies that building makes do not stay in the caller's frame.
    #[must_use]
    #[inline(never)]
    pub fn new(key: &cipher::Key<C>, iv: &Iv<Self>) -> Self {
        Self {
            stream: Self::start(iv),
            cipher: C::new(key),
            size: PhantomData,
        }
    }
}

impl<C: Engine, W: CounterSize> Ctr<C, W> {
    const BLOCK: usize = C::BlockSize::USIZE;

    #[inline(always)]
    fn start(iv: &Iv<Self>) -> Stream<C::BlockSize> {
        const { assert!(W::USIZE <= Self::BLOCK, "CTR's counter is at most a block.") }
        cipher16_asm::by_cpu! {
            if feature = "asm";
            msp430 | avr => { Stream::by_kernel(iv) }
            _ => { Stream::new(iv) }
        }
    }

    /// Whether the stream has so many more bytes. If it has, they must then be used.
    #[cold]
    #[inline(never)]
    fn reserve(&mut self, bytes: usize) -> bool {
        let Some(is_the_last) = self.is_spent_by_bytes(bytes) else {
            return false;
        };
        if is_the_last {
            self.stream.spent = true;
        }
        true
    }

    /// Applies the key stream, whether or not there is that much of it.
    #[inline(always)]
    fn apply(&mut self, data: InOutBuf<'_, '_, u8>) {
        cipher16_asm::by_cpu! {
            if feature = "asm";
            msp430 | avr => {
                if Self::BLOCK == 16 {
                    return self.cipher.ctr_stream(&mut self.stream, data);
                }
            }
            _ => {}
        }
        if !C::COMPACT && self.stream.spare() == 0 && data.len().is_multiple_of(Self::BLOCK) {
            return self
                .cipher
                .ctr(&mut self.stream.counter, data.into_chunks().0);
        }
        self.apply_ragged(data);
    }

    /// The twin of the kernel.
    fn apply_ragged(&mut self, mut data: InOutBuf<'_, '_, u8>) {
        while !data.is_empty() {
            let spare = self.stream.spare();
            if spare == 0 {
                let blocks;
                (blocks, data) = data.into_chunks();
                self.advance(blocks);
            } else {
                let head = data.len().min(spare);
                let piece;
                (piece, data) = data.split_at(head);
                let pad = &self.stream.pad.0.0;
                block::apply_pad(piece, pad.get(Self::BLOCK - spare..).unwrap_or(&[]));
                self.stream.set_spare(spare - head);
            }
        }
    }

    /// Applies the key stream to whole blocks, or with none makes the next block of it the pad.
    fn advance(&mut self, blocks: Blocks<'_, '_, C::BlockSize>) {
        let Self { stream, cipher, .. } = self;
        let mut blocks = blocks;
        if blocks.is_empty() {
            stream.set_spare(Self::BLOCK);
            block::clear_block(&mut stream.pad.0);
            blocks = InOutBuf::from_mut(&mut stream.pad.0.0);
        }
        cipher.ctr(&mut stream.counter, blocks);
    }
}

impl<C: Engine, W: CounterSize> StreamCipher for Ctr<C, W> {
    #[inline(always)]
    fn check_remaining(&self, length: usize) -> Result<(), StreamCipherError> {
        self.is_spent_by_bytes(length)
            .map(drop)
            .ok_or(StreamCipherError)
    }

    #[inline(always)]
    fn try_apply_keystream_inout(
        &mut self,
        data: InOutBuf<'_, '_, u8>,
    ) -> Result<(), StreamCipherError> {
        // For a narrow counter on AVR, the quick test would cost each call site more than it saves.
        let is_worth_a_test = !C::COMPACT && (Self::IS_WIDE || !cfg!(target_arch = "avr"));
        let needs_no_check = is_worth_a_test && self.is_far_from_end();
        if !needs_no_check && !self.reserve(data.len()) {
            return Err(StreamCipherError);
        }
        self.apply(data);
        Ok(())
    }

    #[inline]
    fn unchecked_apply_keystream_inout(&mut self, data: InOutBuf<'_, '_, u8>) {
        if Self::HAS_NONCE && !self.reserve(data.len()) {
            self.stream.spent = true;
        }
        self.apply(data);
    }

    fn unchecked_write_keystream(&mut self, buffer: &mut [u8]) {
        block::clear(buffer);
        self.unchecked_apply_keystream_inout(buffer.into());
    }
}

impl<C: Engine, W: CounterSize> StreamCipherSeek for Ctr<C, W> {
    #[inline]
    fn try_current_pos<T: SeekNum>(&self) -> Result<T, OverflowError> {
        self.position()
    }

    #[inline]
    fn try_seek<T: SeekNum>(&mut self, position: T) -> Result<(), StreamCipherError> {
        let byte = self.move_to(position)?;
        self.stream.set_spare(0);
        if byte != 0 {
            self.advance([].as_mut_slice().into());
            self.stream.set_spare(Self::BLOCK - usize::from(byte));
        }
        Ok(())
    }
}
