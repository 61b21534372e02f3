//! CCM's work on one packet, with sizes known at run time: SP 800-38C, appendix A.

use aead::{Error, Result};
use cipher::{InOutBuf, consts::U16};
use cipher16_engine::{Block, Engine, block};

use crate::{chain::Chain, keystream, length::Length, secret::Secret, tag};

const HAS_HEADER: u8 = 0x40;

/// The CBC-MAC and the counter of one packet.
pub struct Packet {
    chain: Chain<U16>,
    counter: Block<U16>,
}

impl Packet {
    #[inline(always)]
    pub(crate) fn new() -> Self {
        Self {
            chain: Chain {
                mac: Secret(block::zero()),
                used: 16,
            },
            counter: block::zero(),
        }
    }

    /// Formats the first block and the first counter, and adds the header's length.
    ///
    /// The nonce has 7 to 13 bytes. Fails if the rest of the block cannot hold `message_length`.
    #[inline(always)]
    pub(crate) fn start(
        &mut self,
        cipher: &impl Engine<BlockSize = U16>,
        nonce: &[u8],
        tag_length: usize,
        header_length: Length,
        message_length: Length,
    ) -> Result<()> {
        let field = 15 - nonce.len();
        let length = message_length.to_be_bytes();
        let (excess, length) = length.split_at(length.len().saturating_sub(field));
        if excess.iter().any(|&byte| byte != 0) {
            return Err(Error);
        }

        let Self { chain, counter } = self;
        counter.0[0] = field as u8 - 1;
        block::copy(&mut counter.0[1..], nonce);
        block::xor_block(&mut chain.mac.0, counter);
        counter.0[15] = 1;
        chain.mac.0.0[0] |= (tag_length.saturating_sub(2) as u8) << 2;
        chain.mac.0.0[16 - length.len()..].copy_from_slice(length);
        if header_length != 0 {
            chain.mac.0.0[0] |= HAS_HEADER;
            self.absorb_header_length(cipher, header_length);
        }
        Ok(())
    }

    #[inline(always)]
    fn absorb_header_length(&mut self, cipher: &impl Engine<BlockSize = U16>, length: Length) {
        let mut encoded = [0; 2 + size_of::<Length>()];
        encoded[2..].copy_from_slice(&length.to_be_bytes());
        let (start, marker) = match length {
            ..0xFF00 => (encoded.len() - 2, None),
            _ if length <= Length::from(u32::MAX) => (encoded.len() - 6, Some([0xFF, 0xFE])),
            _ => (0, Some([0xFF, 0xFF])),
        };
        if let Some(marker) = marker {
            encoded[start..start + 2].copy_from_slice(&marker);
        }
        self.chain.absorb(cipher, &encoded[start..]);
    }

    #[inline(always)]
    pub(crate) fn absorb_header(&mut self, cipher: &impl Engine<BlockSize = U16>, header: &[u8]) {
        if !header.is_empty() {
            self.chain.absorb(cipher, header);
        }
    }

    /// Encrypts whole blocks, or the end of the message.
    #[inline(always)]
    pub(crate) fn seal<C: Engine<BlockSize = U16>>(
        &mut self,
        cipher: &C,
        mut data: InOutBuf<'_, '_, u8>,
    ) {
        self.chain.flush(cipher);
        if C::COMPACT {
            self.chain.absorb(cipher, data.get_in());
            return self.apply_keystream(cipher, data);
        }
        let blocks;
        (blocks, data) = data.into_chunks();
        cipher.ccm_seal(&mut self.chain.mac.0, &mut self.counter, blocks);
        self.absorb_last(data.get_in());
        keystream::apply_last(cipher, &self.counter, data);
    }

    /// Decrypts whole blocks, or the end of the message.
    #[inline(always)]
    pub(crate) fn open<C: Engine<BlockSize = U16>>(
        &mut self,
        cipher: &C,
        mut data: InOutBuf<'_, '_, u8>,
    ) {
        self.chain.flush(cipher);
        if C::COMPACT {
            self.apply_keystream(cipher, data.reborrow());
            return self.chain.absorb(cipher, data.get_out());
        }
        let blocks;
        (blocks, data) = data.into_chunks();
        cipher.ccm_open(&mut self.chain.mac.0, &mut self.counter, blocks);
        keystream::apply_last(cipher, &self.counter, data.reborrow());
        self.absorb_last(data.get_out());
    }

    #[inline(always)]
    fn absorb_last(&mut self, tail: &[u8]) {
        if !tail.is_empty() {
            block::xor(&mut self.chain.mac.0.0, tail);
            self.chain.used = tail.len();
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

    /// The full tag. Leaves the counter where the message starts.
    #[inline(always)]
    pub(crate) fn finish(
        &mut self,
        cipher: &impl Engine<BlockSize = U16>,
        nonce_length: usize,
    ) -> &Block<U16> {
        self.chain.flush(cipher);
        self.counter.0[1 + nonce_length..].fill(0);
        let mut pad = block::duplicate(&self.counter);
        self.counter.0[15] = 1;
        cipher.encrypt_aligned(&mut pad);
        block::xor_block(&mut self.chain.mac.0, &pad);
        &self.chain.mac.0
    }

    /// Encrypts a whole packet, and returns its full tag.
    #[inline(always)]
    pub(crate) fn seal_whole(
        &mut self,
        cipher: &impl Engine<BlockSize = U16>,
        nonce: &[u8],
        header: &[u8],
        buffer: InOutBuf<'_, '_, u8>,
        tag_length: usize,
    ) -> Result<&Block<U16>> {
        self.start(
            cipher,
            nonce,
            tag_length,
            header.len() as Length,
            buffer.len() as Length,
        )?;
        self.absorb_header(cipher, header);
        self.seal(cipher, buffer);
        Ok(self.finish(cipher, nonce.len()))
    }

    /// Decrypts a whole packet, and takes the plaintext back if the tag is wrong.
    #[inline(always)]
    pub(crate) fn open_whole(
        &mut self,
        cipher: &impl Engine<BlockSize = U16>,
        nonce: &[u8],
        header: &[u8],
        mut buffer: InOutBuf<'_, '_, u8>,
        tag: &[u8],
    ) -> Result<()> {
        self.start(
            cipher,
            nonce,
            tag.len(),
            header.len() as Length,
            buffer.len() as Length,
        )?;
        self.absorb_header(cipher, header);
        self.open(cipher, buffer.reborrow());
        if tag::matches(self.finish(cipher, nonce.len()), tag) {
            return Ok(());
        }
        Err(tag::refuse(buffer, |plaintext| {
            self.apply_keystream(cipher, plaintext);
        }))
    }
}
