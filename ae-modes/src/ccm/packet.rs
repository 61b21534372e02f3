//! CCM's work on one packet: SP 800-38C, appendix A. The lengths of nonce and tag may be known only at run time.

use aead::{Error, Result};
use cipher::{InOutBuf, consts::U16};
use cipher16_asm::Secret;
use cipher16_engine::{Block, Blocks, Engine, block};

use crate::{chain::Chain, keystream, length::Length};

const HAS_HEADER: u8 = 0x40;

/// Fails if a block cannot hold this length beside the nonce, which has 7 to 13 bytes.
#[inline(always)]
pub(crate) fn check_length(nonce: &[u8], message_length: Length) -> Result<()> {
    match message_length.checked_shr(8 * (15 - nonce.len() as u32)) {
        Some(1..) => Err(Error),
        _ => Ok(()),
    }
}

/// The flags, the nonce, and the low bytes of a number, big-endian.
#[inline(always)]
fn format(flags: u8, nonce: &[u8], number: Length) -> Block<U16> {
    let number = number.to_le_bytes();
    block::from_bytes(
        #[inline(always)]
        |index| match index {
            0 => flags,
            _ => *nonce
                .get(index - 1)
                .or(number.get(15 - index))
                .unwrap_or(&0),
        },
    )
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Direction {
    Seal,
    Open,
}

/// The CBC-MAC and the counter of one packet.
pub struct Packet {
    pub(crate) chain: Chain<U16>,
    pub(crate) counter: Block<U16>,
}

impl Packet {
    /// Formats the first block and the message's first counter. The message's length is checked.
    #[inline(always)]
    pub(crate) fn new(
        nonce: &[u8],
        tag_length: usize,
        has_header: bool,
        message_length: Length,
    ) -> Self {
        let field = 15 - nonce.len();
        let flags = field as u8 - 1;
        let mac_flags =
            flags | (tag_length.saturating_sub(2) as u8) << 2 | (u8::from(has_header) * HAS_HEADER);
        Self {
            chain: Chain {
                mac: Secret(format(mac_flags, nonce, message_length)),
                used: 16,
            },
            counter: format(flags, nonce, 1),
        }
    }

    /// Adds the length of a header that is not empty.
    #[inline(always)]
    pub(crate) fn absorb_header_length(
        &mut self,
        cipher: &impl Engine<BlockSize = U16>,
        length: Length,
    ) {
        if length < 0xFF00 {
            return self.chain.absorb(cipher, &(length as u16).to_be_bytes());
        }
        let bytes = length.to_be_bytes();
        match bytes.split_last_chunk::<4>() {
            Some((high, low)) if high.iter().all(|&byte| byte == 0) => {
                self.chain
                    .absorb(cipher, &[0xFF, 0xFE, low[0], low[1], low[2], low[3]]);
            }
            _ => {
                self.chain.absorb(cipher, &[0xFF, 0xFF]);
                self.chain.absorb(cipher, &bytes);
            }
        }
    }

    #[inline(always)]
    pub(crate) fn absorb_header(&mut self, cipher: &impl Engine<BlockSize = U16>, header: &[u8]) {
        self.chain.absorb(cipher, header);
    }

    /// Encrypts or decrypts whole blocks, or the end of the message.
    #[inline(always)]
    pub(crate) fn crypt<C: Engine<BlockSize = U16>>(
        &mut self,
        cipher: &C,
        direction: Direction,
        data: &mut InOutBuf<'_, '_, u8>,
    ) {
        self.chain.flush(cipher);
        if C::COMPACT {
            return self.crypt_rest(cipher, direction, data);
        }
        let (blocks, mut tail) = data.reborrow().into_chunks();
        if !blocks.is_empty() {
            self.crypt_blocks(cipher, direction, blocks);
        }
        if !tail.is_empty() {
            self.crypt_rest(cipher, direction, &mut tail.reborrow());
        }
    }

    /// The MAC is over the plaintext: the input before it is overwritten, or the output.
    #[inline(always)]
    fn crypt_blocks(
        &mut self,
        cipher: &impl Engine<BlockSize = U16>,
        direction: Direction,
        mut blocks: Blocks<'_, '_, U16>,
    ) {
        if direction == Direction::Seal {
            cipher.cbc_mac(&mut self.chain.mac.0, blocks.get_in());
        }
        cipher.ctr(&mut self.counter, blocks.reborrow());
        if direction == Direction::Open {
            cipher.cbc_mac(&mut self.chain.mac.0, blocks.get_out());
        }
    }

    #[inline(always)]
    fn crypt_rest(
        &mut self,
        cipher: &impl Engine<BlockSize = U16>,
        direction: Direction,
        data: &mut InOutBuf<'_, '_, u8>,
    ) {
        if direction == Direction::Seal {
            self.chain.absorb(cipher, data.get_in());
        }
        keystream::apply_rest(cipher, &mut self.counter, data);
        if direction == Direction::Open {
            self.chain.absorb(cipher, data.get_out());
        }
    }

    #[inline(always)]
    pub(crate) fn apply_keystream(
        &mut self,
        cipher: &impl Engine<BlockSize = U16>,
        data: InOutBuf<'_, '_, u8>,
    ) {
        keystream::apply(cipher, &mut self.counter, data);
    }

    #[inline(always)]
    pub(crate) fn tag(&self) -> &Block<U16> {
        &self.chain.mac.0
    }

    /// Makes the full tag. Counter zero masks it, which leaves the counter where the message starts.
    #[inline(always)]
    pub(crate) fn finish<C: Engine<BlockSize = U16>>(&mut self, cipher: &C, nonce_length: usize) {
        self.chain.flush(cipher);
        self.counter
            .0
            .get_mut(1 + nonce_length..)
            .unwrap_or(&mut [])
            .fill(0);
        let mac = &mut self.chain.mac.0;
        if C::COMPACT {
            keystream::apply(cipher, &mut self.counter, mac.0.as_mut_slice().into());
        } else {
            cipher.ctr(&mut self.counter, InOutBuf::from_mut(&mut mac.0));
        }
    }
}
