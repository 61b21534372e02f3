//! Buffering and padding, which every public type is built on.

use cipher16_asm::sha256::{Buffer, State};
use cipher16_asm::{flash_table, plain_struct};
use cipher16_engine::block;

use crate::backend;

pub(crate) const BLOCK: usize = 64;
/// Where the length starts in the last block.
const LENGTH_AT: usize = BLOCK - 8;
/// A block, in the units of [`Progress::length`].
const BLOCK_LENGTH: u8 = 2;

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

// AVR reaches only the first 64 bytes of a struct by one instruction, so the small fields come first.
plain_struct! {
    /// All of a hash but its buffer.
    pub(crate) struct Progress {
        /// The bytes that wait in the buffer: fewer than a block.
        waiting: u8,
        /// The length that is compressed, big-endian, in units of 256 bits. These CPUs take
        /// hundreds of bytes of code to add to a `u64` and to shift it.
        length: [u8; 7],
        pub(crate) state: State,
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

/// `*target = *source`. That is a `memcpy`, which on the MSP430 moves words, but on AVR takes 360 bytes.
#[inline(always)]
pub(crate) fn copy_state(target: &mut State, source: &State) {
    if cfg!(target_arch = "avr") {
        block::copy(&mut target.0, &source.0);
    } else {
        *target = *source;
    }
}

/// Writes a final state's digest.
#[inline(never)]
pub(crate) fn write_digest(state: &State, digest: &mut [u8; 32]) {
    for (place, byte) in digest.iter_mut().zip(state.0.iter().rev()) {
        *place = *byte;
    }
}

impl Progress {
    #[inline(always)]
    pub(crate) fn count_block(&mut self) {
        // The length is even, so only the second unit can carry.
        self.length[6] = self.length[6].wrapping_add(BLOCK_LENGTH - 1);
        for byte in self.length.iter_mut().rev() {
            *byte = byte.wrapping_add(1);
            if *byte != 0 {
                break;
            }
        }
    }
}

impl Hasher {
    #[inline(always)]
    pub(crate) fn reset(&mut self) {
        self.progress.waiting = 0;
        self.progress.length = [0; 7];
        initialize(&mut self.progress.state);
    }

    /// Goes on from a state that has taken one block.
    #[inline(never)]
    pub(crate) fn resume(&mut self, state: &State) {
        self.progress.waiting = 0;
        // Assigning these zeros would link `memset` on AVR.
        block::clear(&mut self.progress.length);
        self.progress.length[6] = BLOCK_LENGTH;
        copy_state(&mut self.progress.state, state);
    }

    /// Makes the digest of the finished hash the first input of another, which resumes from `state`.
    #[inline(always)]
    pub(crate) fn nest_in(&mut self, state: &State) {
        self.take_digest(state);
        self.progress.waiting = 32;
    }

    /// Gives the digest of the finished hash in the buffer, where it takes no stack, and resumes from `state`.
    #[inline(always)]
    pub(crate) fn take_digest(&mut self, state: &State) -> &[u8; 32] {
        write_digest(
            &self.progress.state,
            &mut self.buffer.0.as_chunks_mut().0[0],
        );
        self.resume(state);
        &self.buffer.0.as_chunks().0[0]
    }

    #[inline(never)]
    pub(crate) fn update(&mut self, mut data: &[u8]) {
        loop {
            let waiting = self.waiting();
            // `sha2` is a third faster on many blocks than on one at a time.
            #[cfg(not(any(target_arch = "msp430", target_arch = "avr")))]
            if waiting == 0 && data.len() > BLOCK {
                let blocks;
                (blocks, data) = data.as_chunks();
                backend::compress_blocks(&mut self.progress.state, blocks);
                blocks.iter().for_each(|_| self.progress.count_block());
            }
            let piece;
            (piece, data) = data.split_at(data.len().min(BLOCK - waiting));
            self.progress.waiting = (waiting + piece.len()) as u8;
            let whole = piece.first_chunk();
            if whole.is_none() {
                block::copy(&mut self.buffer.0[waiting..], piece);
            }
            if usize::from(self.progress.waiting) != BLOCK {
                return;
            }
            self.compress(whole);
        }
    }

    /// Pads the input, which leaves the digest in the state. The hasher must then be reset or resumed.
    #[inline(never)]
    pub(crate) fn finish(&mut self) {
        let waiting = self.waiting();
        self.buffer.0[waiting] = 0x80;
        block::clear(&mut self.buffer.0[waiting + 1..]);
        if self.waiting() >= LENGTH_AT {
            self.compress(None);
            block::clear(&mut self.buffer.0);
        }
        let Progress {
            waiting, length, ..
        } = &mut self.progress;
        // The bytes that wait make the low nine bits of the length in bits.
        length[6] |= *waiting >> 5;
        self.buffer.0[BLOCK - 1] = *waiting << 3;
        block::copy(&mut self.buffer.0[LENGTH_AT..], length);
        self.compress(None);
    }

    #[inline(always)]
    pub(crate) fn finish_into(&mut self, digest: &mut [u8; 32]) {
        self.finish();
        write_digest(&self.progress.state, digest);
    }

    /// In a range that the compiler can see, so that indexing by it links no panic.
    #[inline(always)]
    fn waiting(&self) -> usize {
        usize::from(self.progress.waiting) % BLOCK
    }

    /// Compresses `block`, or with `None` the buffer. A block of padding is not counted.
    #[inline(never)]
    fn compress(&mut self, block: Option<&[u8; BLOCK]>) {
        if usize::from(self.progress.waiting) == BLOCK {
            self.progress.waiting = 0;
            self.progress.count_block();
        }
        backend::compress(&mut self.progress.state, &mut self.buffer, block);
    }
}
