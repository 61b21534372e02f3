//! Ascon-AEAD128, a piece at a time.

use cipher::array::ArraySize;
use cipher::{Array, InOutBuf};
use cipher16_engine::{block, tags_match, wiping};

use crate::permutation::permute;
use crate::sponge::Sponge;
use crate::{Bytes, Key};

const IV: u64 = 0x0000_1000_808C_0001;

/// Where the words x1 to x3 start in the state.
const X1: usize = 8;
const X2: usize = 16;
const X3: usize = 24;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Direction {
    Encrypt,
    Decrypt,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    /// The key is not yet in the state, so a move leaves no secret behind.
    Unkeyed,
    /// The header has a byte or more.
    Header,
    Message,
}

/// One packet in progress. Its methods come in the order of their use, and all get the same key.
pub(crate) struct Duplex {
    sponge: Sponge<16, 8>,
    phase: Phase,
}

impl Duplex {
    #[inline(always)]
    pub(crate) fn new(nonce: &Bytes) -> Self {
        let blank = || Self {
            sponge: Sponge::ZERO,
            phase: Phase::Unkeyed,
        };
        cipher16_asm::filled(blank, |duplex| {
            block::copy(&mut duplex.sponge.state.0[X3..], nonce);
        })
    }

    #[inline(always)]
    pub(crate) fn message_has_begun(&self) -> bool {
        self.phase == Phase::Message
    }

    /// Adds a piece of associated data.
    pub(crate) fn add_header(&mut self, key: &Key, piece: &[u8]) {
        if piece.is_empty() {
            return;
        }
        if self.phase == Phase::Unkeyed {
            self.start(key);
            self.phase = Phase::Header;
        }
        self.sponge.absorb(piece);
    }

    /// Ends the associated data.
    pub(crate) fn begin_message(&mut self, key: &Key) {
        wiping!({
            if self.phase == Phase::Unkeyed {
                self.start(key);
            } else {
                self.sponge.pad();
                self.sponge.end_block();
            }
            self.sponge.state.0[39] ^= 0x80;
            self.phase = Phase::Message;
        });
    }

    pub(crate) fn transform(&mut self, piece: InOutBuf<'_, '_, u8>, direction: Direction) {
        wiping!({
            for mut byte in piece {
                let (input, state) = (*byte.get_in(), self.sponge.byte());
                let output = input ^ *state;
                *byte.get_out() = output;
                *state = match direction {
                    Direction::Encrypt => output,
                    Direction::Decrypt => input,
                };
                self.sponge.advance();
            }
        });
    }

    /// Ends the packet, and gives its tag.
    #[inline(always)]
    pub(crate) fn tag<T: ArraySize>(&mut self, key: &Key) -> Array<u8, T> {
        let mut tag = Array::default();
        block::copy(&mut tag, self.finish(key));
        tag
    }

    /// Ends the packet, and says whether its tag starts with these bytes.
    #[inline(always)]
    pub(crate) fn ends_with(&mut self, key: &Key, tag: &[u8]) -> bool {
        wiping!({
            let full = self.finish(key);
            tags_match(full.get(..tag.len()).unwrap_or(full), tag)
        })
    }

    #[inline(always)]
    pub(crate) fn finish(&mut self, key: &Key) -> &[u8] {
        self.sponge.pad();
        self.mix_with_key::<X2>(key);
        &self.sponge.state.0[X3..]
    }

    fn start(&mut self, key: &Key) {
        self.sponge.state.0[..X1].copy_from_slice(&IV.to_le_bytes());
        self.mix_with_key::<X1>(key);
    }

    /// How a packet starts and ends: the key goes in at byte `AT`, and after twelve rounds at x3.
    fn mix_with_key<const AT: usize>(&mut self, key: &Key) {
        let (state, key) = (&mut self.sponge.state, &key.0);
        wiping!({
            block::xor(&mut state.0[AT..], key);
            permute::<12>(state);
            block::xor(&mut state.0[X3..], key);
        });
    }
}
