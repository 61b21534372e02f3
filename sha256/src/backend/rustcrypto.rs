//! `sha2`'s compression function, which uses the CPU's SHA instructions if it has any.

use cipher16_asm::sha256::{Buffer, State};

#[inline]
pub(crate) fn compress(state: &mut State, buffer: &mut Buffer, block: Option<&[u8; 64]>) {
    compress_blocks(state, core::slice::from_ref(block.unwrap_or(&buffer.0)));
}

#[inline]
pub(crate) fn compress_blocks(state: &mut State, blocks: &[[u8; 64]]) {
    let (state, _) = state.0.as_chunks_mut();
    let mut words = core::array::from_fn(|index| u32::from_le_bytes(state[7 - index]));
    sha2::block_api::compress256(&mut words, blocks);
    for (place, word) in state.iter_mut().rev().zip(words) {
        *place = word.to_le_bytes();
    }
}
