//! Buffering and padding, which every public type is built on.

use cipher16_asm::sha256::{Buffer, State};
use cipher16_asm::{flash_table, plain_struct};
use cipher16_engine::block;

use crate::backend;

pub(crate) const BLOCK: usize = 64;
/// Where the length starts in the last block.
const LENGTH_AT: usize = BLOCK - 8;

flash_table! {
    /// FIPS 180-4, section 5.3.3.
    static FIRST_STATE: [u8; 32] = state_of([
        0x6A09_E667, 0xBB67_AE85, 0x3C6E_F372, 0xA54F_F53A,
        0x510E_527F, 0x9B05_688C, 0x1F83_D9AB, 0x5BE0_CD19,
    ]);
}

const fn state_of(words: [u32; 8]) -> [u8; 32] {
    let (mut state, mut index) = ([0; 32], 0);
    while index < 32 {
        state[index] = words[7 - index / 4].to_le_bytes()[index % 4];
        index += 1;
    }
    state
}

plain_struct! {
    /// All of a hash but its buffer.
    pub(crate) struct Progress {
        pub(crate) state: State,
        /// The bits that are compressed, as the padding has them but for its last byte, which is zero.
        /// These CPUs take hundreds of bytes of code to add to a `u64` and to shift it.
        bits: [u8; 7],
        /// The bytes that wait in the buffer: fewer than a block.
        waiting: u8,
    }

    pub(crate) struct Hasher {
        pub(crate) progress: Progress,
        pub(crate) buffer: Buffer,
    }
}

/// Sets a state to that of no input.
#[inline(never)]
pub(crate) fn initialize(state: &mut State) {
    for index in 0..32 {
        state.0[index] = FIRST_STATE.get(index);
    }
}

/// Writes as much of a final state's digest as there is room for.
#[inline(never)]
pub(crate) fn write_digest(state: &State, digest: &mut [u8]) {
    for (place, byte) in digest.iter_mut().zip(state.0.iter().rev()) {
        *place = *byte;
    }
}

impl Progress {
    /// Compresses `block`, or with `None` the buffer.
    #[inline(never)]
    pub(crate) fn compress(&mut self, buffer: &mut Buffer, block: Option<&[u8; BLOCK]>) {
        self.waiting = 0;
        let mut carry = (8 * BLOCK / 256) as u8;
        for byte in self.bits.iter_mut().rev() {
            *byte = byte.wrapping_add(carry);
            if *byte != 0 {
                break;
            }
            carry = 1;
        }
        backend::compress(&mut self.state, buffer, block);
    }

    fn clear_length(&mut self) {
        block::clear(&mut self.bits);
        self.waiting = 0;
    }
}

impl Hasher {
    pub(crate) fn reset(&mut self) {
        self.progress.clear_length();
        initialize(&mut self.progress.state);
    }

    /// Goes on from a state that has taken one block.
    pub(crate) fn resume(&mut self, state: &State) {
        self.progress.clear_length();
        self.progress.bits[6] = (8 * BLOCK / 256) as u8;
        block::copy(&mut self.progress.state.0, &state.0);
    }

    /// Makes the digest of the finished hash the first input of another, which resumes from `state`.
    pub(crate) fn nest_in(&mut self, state: &State) {
        write_digest(&self.progress.state, &mut self.buffer.0);
        self.resume(state);
        self.progress.waiting = 32;
    }

    #[inline(never)]
    pub(crate) fn update(&mut self, mut data: &[u8]) {
        let Self { progress, buffer } = self;
        while !data.is_empty() {
            let waiting = usize::from(progress.waiting) % BLOCK;
            let (piece, rest) = data.split_at(data.len().min(BLOCK - waiting));
            data = rest;
            let whole = piece.first_chunk();
            progress.waiting += piece.len() as u8;
            if whole.is_none() {
                block::copy(&mut buffer.0[waiting..], piece);
            }
            if usize::from(progress.waiting) == BLOCK {
                progress.compress(buffer, whole);
            }
        }
    }

    /// Pads the input, which leaves the digest in the state. The hasher must then be reset or resumed.
    #[inline(never)]
    pub(crate) fn finish(&mut self) {
        let Self { progress, buffer } = self;
        let waiting = usize::from(progress.waiting) % BLOCK;
        block::clear(&mut buffer.0[waiting..]);
        buffer.0[waiting] = 0x80;
        if waiting >= LENGTH_AT {
            backend::compress(&mut progress.state, buffer, None);
            block::clear(&mut buffer.0);
        }
        let [high, low] = (8 * waiting as u16).to_be_bytes();
        progress.bits[6] |= high;
        block::copy(&mut buffer.0[LENGTH_AT..], &progress.bits);
        buffer.0[BLOCK - 1] = low;
        backend::compress(&mut progress.state, buffer, None);
    }

    #[inline(always)]
    pub(crate) fn finish_into(&mut self, digest: &mut [u8]) {
        self.finish();
        write_digest(&self.progress.state, digest);
    }
}
