//! OCB3's phases in Rust, with the names of RFC 7253: for packets in pieces, and for whole ones where
//! there is no kernel.

use aead::{Error, Result};
use cipher::{BlockCipherDecrypt, InOutBuf, array::Array, consts::U16};
use cipher16_asm::Secret;
use cipher16_engine::{Blocks, Engine, OcbTable, block, ocb_mask, withhold_plaintext};

use super::{Block, Ocb3};
use crate::{
    backend,
    cmac::add_doubled,
    length::Length,
    phases::{Message, Online},
    sizes::{Ocb3NonceSize, TagSize},
    tag,
};

/// The first block number whose mask is not in the table.
const TABLE_SPAN: usize = 4096;

/// One packet in progress.
pub struct State {
    /// Serves the header first, and then the message, as does `done`.
    offset: Secret<Block>,
    checksum: Secret<Block>,
    header_sum: Option<Secret<Block>>,
    /// The number of whole blocks so far.
    done: Length,
}

impl<C: Engine<BlockSize = U16>, N: Ocb3NonceSize, T: TagSize> Ocb3<C, N, T> {
    #[inline(always)]
    fn l_star(&self) -> &Block {
        &self.key.derived.0[0]
    }

    #[inline(always)]
    fn l_dollar(&self) -> &Block {
        &self.key.derived.0[1]
    }

    #[inline(always)]
    fn table(&self) -> &OcbTable<U16> {
        let [_, _, table @ ..] = &self.key.derived.0;
        table
    }

    #[inline(never)]
    fn first_offset(&self, top: &mut Block, nonce: &[u8]) {
        *top = block::zero();
        block::copy(&mut top.0[16 - N::USIZE..], nonce);
        top.0[0] = (T::U8 % 16) << 4;
        top.0[15 - N::USIZE] |= 1;
        let bottom = top.0[15] & 63;
        top.0[15] &= !63;
        self.key.cipher.encrypt_aligned(top);
        backend::stretch(top, bottom);
    }

    /// Begins the longest run of at most `available` blocks that the table can serve. Returns the
    /// number of blocks before it, modulo 2¹⁶, and its length.
    #[inline(always)]
    fn begin_run(&self, state: &mut State, available: usize) -> (u16, usize) {
        let done = state.done;
        let place = (done + 1) as usize % TABLE_SPAN;
        if place == 0 {
            self.add_mask_beyond_table(&mut state.offset.0, done + 1);
        }
        let length = available.min(TABLE_SPAN - place);
        state.done += length as Length;
        (done as u16, length)
    }

    /// Turns the table's last mask, which this block is about to get, into its own.
    #[cold]
    fn add_mask_beyond_table(&self, offset: &mut Block, number: Length) {
        let [.., last] = self.table();
        let mut mask = Secret(block::duplicate(last));
        let mut bit = TABLE_SPAN as Length / 2;
        while number & bit == 0 {
            let half = Secret(block::duplicate(&mask.0));
            block::clear_block(&mut mask.0);
            add_doubled(&mut mask.0, &half.0);
            bit += bit;
        }
        block::xor_block(offset, last);
        block::xor_block(offset, &mask.0);
    }

    /// Gives the whole blocks of `data` to `pass`, run by run, and returns the rest.
    #[inline(always)]
    fn whole_blocks<'i, 'o>(
        &self,
        state: &mut State,
        data: InOutBuf<'i, 'o, u8>,
        pass: impl Fn(&mut Block, &mut Block, u16, Blocks<'_, '_, U16>),
    ) -> InOutBuf<'i, 'o, u8> {
        let (blocks, tail) = data.into_chunks();
        // A whole message on a 16-bit CPU takes this branch, and the compiler then drops the rest.
        if state.done as usize % TABLE_SPAN + blocks.len() < TABLE_SPAN {
            let done = state.done as u16;
            state.done += blocks.len() as Length;
            pass(&mut state.offset.0, &mut state.checksum.0, done, blocks);
        } else {
            self.run_by_run(state, blocks, pass);
        }
        tail
    }

    #[cold]
    #[inline(never)]
    fn run_by_run(
        &self,
        state: &mut State,
        mut blocks: Blocks<'_, '_, U16>,
        pass: impl Fn(&mut Block, &mut Block, u16, Blocks<'_, '_, U16>),
    ) {
        while !blocks.is_empty() {
            let (done, length) = self.begin_run(state, blocks.len());
            let run;
            (run, blocks) = blocks.split_at(length);
            pass(&mut state.offset.0, &mut state.checksum.0, done, run);
        }
    }

    /// Encrypts or decrypts a partial last block.
    fn apply_last_pad(&self, state: &mut State, tail: InOutBuf<'_, '_, u8>) {
        block::xor_block(&mut state.offset.0, self.l_star());
        crate::keystream::apply_last(&self.key.cipher, &state.offset.0, tail);
    }

    /// Adds `E(offset ^ data)` to the header's sum. Partial data is padded.
    fn hash_block(&self, state: &mut State, data: &[u8]) {
        let masked = &mut Secret(block::duplicate(&state.offset.0)).0;
        add_padded(masked, data);
        self.key.cipher.encrypt_aligned(masked);
        let Secret(sum) = state
            .header_sum
            .get_or_insert_with(|| Secret(block::zero()));
        block::xor_block(sum, masked);
    }
}

/// `sum ^= data`, followed by a one bit if there is room.
fn add_padded(sum: &mut Block, data: &[u8]) {
    block::xor(&mut sum.0, data);
    if let Some(padding) = sum.0.get_mut(data.len()) {
        *padding ^= 0x80;
    }
}

impl<C: Engine<BlockSize = U16> + BlockCipherDecrypt, N: Ocb3NonceSize, T: TagSize> Online
    for Ocb3<C, N, T>
{
    #[inline(always)]
    fn new_state(&self) -> State {
        State {
            offset: Secret(block::zero()),
            checksum: Secret(block::zero()),
            header_sum: None,
            done: 0,
        }
    }

    fn absorb_header(&self, state: &mut State, header: &[u8]) {
        let (blocks, tail) = Array::<u8, U16>::slice_as_chunks(header);
        for data in blocks {
            let (done, _) = self.begin_run(state, 1);
            block::xor_block(
                &mut state.offset.0,
                ocb_mask(self.table(), done.wrapping_add(1)),
            );
            self.hash_block(state, data);
        }
        if !tail.is_empty() {
            block::xor_block(&mut state.offset.0, self.l_star());
            self.hash_block(state, tail);
        }
    }

    #[inline(always)]
    fn copy_header(&self, state: &mut State, ended: &State) {
        if let Some(Secret(sum)) = &ended.header_sum {
            block::copy_block(&mut state.header_sum.insert(Secret(block::zero())).0, sum);
        }
    }

    #[inline(always)]
    fn set_nonce(&self, state: &mut State, nonce: &[u8]) {
        self.first_offset(&mut state.offset.0, nonce);
        state.done = 0;
    }

    #[inline(always)]
    fn open_checked(
        &self,
        state: &mut State,
        mut buffer: InOutBuf<'_, '_, u8>,
        nonce: &[u8],
        tag: &[u8],
    ) -> Result<()> {
        self.open(state, buffer.reborrow());
        if tag::matches(self.finish(state), tag) {
            return Ok(());
        }
        withhold_plaintext(buffer, |plaintext| {
            self.set_nonce(state, nonce);
            self.seal(state, plaintext);
        });
        Err(Error)
    }
}

impl<C: Engine<BlockSize = U16> + BlockCipherDecrypt, N: Ocb3NonceSize, T: TagSize> Message
    for Ocb3<C, N, T>
{
    type State = State;
    type BlockSize = U16;

    #[inline(always)]
    fn seal(&self, state: &mut State, data: InOutBuf<'_, '_, u8>) {
        let tail = self.whole_blocks(state, data, move |offset, checksum, done, run| {
            self.key
                .cipher
                .ocb_seal(offset, checksum, self.table(), done, run);
        });
        if !tail.is_empty() {
            add_padded(&mut state.checksum.0, tail.get_in());
            self.apply_last_pad(state, tail);
        }
    }

    #[inline(always)]
    fn open(&self, state: &mut State, data: InOutBuf<'_, '_, u8>) {
        let mut tail = self.whole_blocks(state, data, move |offset, checksum, done, run| {
            self.key
                .cipher
                .ocb_open(&self.key.cipher, offset, checksum, self.table(), done, run);
        });
        if !tail.is_empty() {
            self.apply_last_pad(state, tail.reborrow());
            add_padded(&mut state.checksum.0, tail.get_out());
        }
    }

    #[inline(always)]
    fn finish<'s>(&self, state: &'s mut State) -> &'s Block {
        let tag = &mut state.checksum.0;
        block::xor_block(tag, &state.offset.0);
        block::xor_block(tag, self.l_dollar());
        self.key.cipher.encrypt_aligned(tag);
        if let Some(Secret(sum)) = &state.header_sum {
            block::xor_block(tag, sum);
        }
        tag
    }
}
