//! GCM's phases in Rust: for packets in pieces, and for whole ones where there is no kernel.

use core::slice;

use aead::Result;
use cipher::{
    InOutBuf,
    array::{Array, ArraySize},
    consts::U16,
};
use cipher16_asm::Secret;
use cipher16_engine::{Engine, block};

use super::{Block, Gcm, GcmHash, Sum};
use crate::{
    keystream,
    length::Length,
    phases::{EncryptThenMac, Online},
    sizes::GcmTagSize,
};

/// Hashes `data`, with zeros to the end of its last block.
fn absorb_padded<H: GcmHash>(hash: &H, sum: &mut H::Sum, data: &[u8]) {
    let (blocks, tail) = Array::slice_as_chunks(data);
    hash.absorb(sum, blocks);
    if !tail.is_empty() {
        let mut last = block::zero();
        block::copy(&mut last.0, tail);
        hash.absorb(sum, slice::from_ref(&last.0));
    }
}

/// Hashes the block of two lengths, each a 64-bit count of bits.
#[inline(always)]
fn absorb_lengths<H: GcmHash>(hash: &H, sum: &mut H::Sum, first: Length, second: Length) {
    let lengths = block::from_words(
        #[inline(always)]
        |index| {
            let bytes = if index < 4 { first } else { second };
            bits_word(bytes, 3 - index % 4).swap_bytes()
        },
    );
    hash.absorb(sum, slice::from_ref(&lengths.0));
}

/// A word of eight times `bytes`, by 16-bit shifts, which need no helper. Place 0 is the lowest.
// Eight unoptimised copies at each use would not fit an AVR.
#[cfg_attr(not(debug_assertions), inline(always))]
fn bits_word(bytes: Length, place: usize) -> u16 {
    let bytes = bytes.to_le_bytes();
    let pairs = bytes.as_chunks().0;
    let [word, below] = [pairs.get(place), pairs.get(place.wrapping_sub(1))];
    u16::from_le_bytes(*word.unwrap_or(&[0; 2])) << 3
        | u16::from_le_bytes(*below.unwrap_or(&[0; 2])) >> 13
}

/// Adds one to the last 32 bits, with no branch on them.
fn increment_32(counter: &mut [u8]) {
    block::increment(counter.get_mut(12..).unwrap_or(&mut []));
}

/// Applies the key stream of [`increment_32`] to the whole blocks, several at once, and gives the rest.
#[cfg(not(any(target_arch = "msp430", target_arch = "avr")))]
#[inline]
fn apply_wrapping_blocks<'i, 'o>(
    cipher: &impl Engine<BlockSize = U16>,
    counter: &mut Block,
    data: InOutBuf<'i, 'o, u8>,
) -> InOutBuf<'i, 'o, u8> {
    use cipher::{InnerIvInit, IvState, StreamCipherCore};

    let (blocks, rest) = data.into_chunks();
    let mut stream =
        ::ctr::CtrCore::<_, ::ctr::flavors::Ctr32BE>::inner_iv_init(cipher, &counter.0);
    stream.apply_keystream_blocks_inout(blocks);
    counter.0 = stream.iv_state();
    rest
}

/// One packet in progress.
pub struct State<S: Sum> {
    sum: S,
    counter: Secret<Block>,
    /// The encrypted first counter, and at the end the tag.
    mask: Secret<Block>,
    /// Whether the counter is a hash of the nonce.
    is_hashed: bool,
    header_length: Length,
    message_length: Length,
}

/// A limit of the standard, or what a [`Length`] can count if that is less.
const fn limit(bytes: u64) -> Length {
    if bytes >> (Length::BITS - 1) > 1 {
        Length::MAX
    } else {
        bytes as Length
    }
}

impl<C: Engine<BlockSize = U16>, N: ArraySize, T: GcmTagSize, H: GcmHash> Online
    for Gcm<C, N, T, H>
{
    const HEADER_LIMIT: Length = limit((1 << 61) - 1);
    const MESSAGE_LIMIT: Length = limit((1 << 36) - 32);

    #[inline(always)]
    fn new_state(&self) -> Self::State {
        State {
            sum: Sum::zero(),
            counter: Secret(block::zero()),
            mask: Secret(block::zero()),
            is_hashed: false,
            header_length: 0,
            message_length: 0,
        }
    }

    #[inline(always)]
    fn absorb_header(&self, state: &mut Self::State, header: &[u8]) {
        absorb_padded(&self.key.derived, &mut state.sum, header);
        state.header_length += header.len() as Length;
    }

    #[inline(always)]
    fn copy_header(&self, state: &mut Self::State, ended: &Self::State) {
        state.sum.clone_from(&ended.sum);
        state.header_length = ended.header_length;
    }

    #[inline(always)]
    fn set_nonce(&self, state: &mut Self::State, nonce: &[u8]) {
        let counter = &mut state.counter.0;
        state.is_hashed = nonce.len() != 12;
        if nonce.len() == 12 {
            block::copy(&mut counter.0, nonce);
            counter.0[15] = 1;
            block::copy_block(&mut state.mask.0, counter);
            counter.0[15] = 2;
        } else {
            let sum = &mut H::Sum::zero();
            absorb_padded(&self.key.derived, sum, nonce);
            absorb_lengths(&self.key.derived, sum, 0, nonce.len() as Length);
            sum.add_to(counter);
            block::copy_block(&mut state.mask.0, counter);
            increment_32(&mut counter.0);
        }
        self.key.cipher.encrypt_aligned(&mut state.mask.0);
    }

    #[inline(always)]
    fn open_checked(
        &self,
        state: &mut Self::State,
        buffer: InOutBuf<'_, '_, u8>,
        _: &[u8],
        tag: &[u8],
    ) -> Result<()> {
        self.check_then_decrypt(state, buffer, tag)
    }
}

impl<C: Engine<BlockSize = U16>, N: ArraySize, T: GcmTagSize, H: GcmHash> EncryptThenMac
    for Gcm<C, N, T, H>
{
    type State = State<H::Sum>;
    type BlockSize = U16;

    #[inline(always)]
    fn apply_keystream(&self, state: &mut Self::State, data: InOutBuf<'_, '_, u8>) {
        let (cipher, counter) = (&self.key.cipher, &mut state.counter.0);
        if N::USIZE != 12 && state.is_hashed {
            // Such a counter would tell of the hash key, and may wrap.
            #[cfg(not(any(target_arch = "msp430", target_arch = "avr")))]
            let data = apply_wrapping_blocks(cipher, counter, data);
            keystream::apply_by_block(cipher, counter, data, increment_32);
        } else {
            // The limit on the message keeps this counter from carrying into the nonce.
            keystream::apply(cipher, counter, data);
        }
    }

    #[inline(always)]
    fn authenticate(&self, state: &mut Self::State, ciphertext: &[u8]) {
        absorb_padded(&self.key.derived, &mut state.sum, ciphertext);
        state.message_length += ciphertext.len() as Length;
    }

    #[inline(always)]
    fn full_tag<'s>(&self, state: &'s mut Self::State) -> &'s Block {
        absorb_lengths(
            &self.key.derived,
            &mut state.sum,
            state.header_length,
            state.message_length,
        );
        state.sum.add_to(&mut state.mask.0);
        &state.mask.0
    }
}
