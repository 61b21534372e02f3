//! CCM*, the CCM of IEEE 802.15.4.

use aead::{Error, Result};
use cipher::InOutBuf;
use cipher::consts::{U0, U16};
use cipher16_asm::packet::Job;
use cipher16_engine::Engine;

use super::packet::{Packet, check_length};
use crate::{key_state::keyed_mode, length::Length};

/// The length of a [`CcmStar`] frame's tag, which the standard calls its MIC.
#[derive(Clone, Copy, Debug, Eq, Ord, PartialEq, PartialOrd)]
pub enum TagLength {
    /// No tag. **Anyone can alter or forge such a frame, and it will open without an error.**
    Unauthenticated = 0,
    /// 4 bytes.
    Mic32 = 4,
    /// 8 bytes.
    Mic64 = 8,
    /// 16 bytes.
    Mic128 = 16,
}

impl TagLength {
    /// The length with that many bytes, if CCM* has one.
    #[inline(always)]
    pub const fn from_bytes(bytes: usize) -> Option<Self> {
        // A match on the four numbers would put a table in an AVR's RAM.
        let nearest = match bytes {
            0..4 => Self::Unauthenticated,
            4..8 => Self::Mic32,
            8..16 => Self::Mic64,
            16.. => Self::Mic128,
        };
        if nearest.bytes() == bytes {
            Some(nearest)
        } else {
            None
        }
    }

    /// The length in bytes.
    pub const fn bytes(self) -> usize {
        self as usize
    }
}

/// IEEE 802.15.4's CCM*: a 13-byte nonce, and a tag length that each frame chooses.
///
/// With a tag, a frame equals that of [`Ccm`](crate::Ccm). For the levels that only authenticate,
/// pass the whole frame as associated data.
///
/// **Take the tag length from your own policy, never from the frame alone**: a forger would choose
/// [`TagLength::Unauthenticated`]. The nonce must hold the security level, as the standard's does,
/// so that no nonce serves two tag lengths.
///
/// ```
/// # use ae_modes::{CcmStar, Foreign, KeyInit, TagLength};
/// # type Aes = Foreign<aes::Aes128>;
/// let ccm = CcmStar::<Aes>::new(&[7; 16].into());
/// let (nonce, mut payload, mut mic) = ([5; 13], *b"hello", [0; 4]);
/// ccm.seal(TagLength::Mic32, &nonce, b"header", (&mut payload[..]).into(), &mut mic)?;
/// ccm.open(TagLength::Mic32, &nonce, b"header", (&mut payload[..]).into(), &mic)?;
/// assert_eq!(&payload, b"hello");
/// # Ok::<(), ae_modes::Error>(())
/// ```
#[derive(Clone)]
pub struct CcmStar<C> {
    key: C,
}

keyed_mode!([C] CcmStar<C> where [C: Engine<BlockSize = U16>] Self { key });

impl<C: Engine<BlockSize = U16>> CcmStar<C> {
    /// Encrypts a frame, and writes its tag.
    ///
    /// # Errors
    ///
    /// If `tag` is not of that length, or the message has more than 65,535 bytes. Nothing is then
    /// changed.
    pub fn seal(
        &self,
        length: TagLength,
        nonce: &[u8; 13],
        associated_data: &[u8],
        buffer: InOutBuf<'_, '_, u8>,
        tag: &mut [u8],
    ) -> Result<()> {
        if tag.len() != length.bytes() {
            return Err(Error);
        }
        self.process(nonce, associated_data, buffer, Job::SealInto(tag))
    }

    /// Checks a frame's tag, if it has one, and decrypts it.
    ///
    /// # Errors
    ///
    /// If the tag is wrong: a buffer in place then holds the ciphertext, and a separate one zeros.
    /// If `tag` is not of that length, or the message has more than 65,535 bytes, nothing is changed.
    pub fn open(
        &self,
        length: TagLength,
        nonce: &[u8; 13],
        associated_data: &[u8],
        buffer: InOutBuf<'_, '_, u8>,
        tag: &[u8],
    ) -> Result<()> {
        if tag.len() != length.bytes() {
            return Err(Error);
        }
        self.process(nonce, associated_data, buffer, Job::Open(tag))
    }

    /// Either of those, for the C library. It may panic if the tag's length is no [`TagLength`].
    #[doc(hidden)]
    #[inline(always)]
    pub fn process(
        &self,
        nonce: &[u8; 13],
        header: &[u8],
        message: InOutBuf<'_, '_, u8>,
        job: Job<'_>,
    ) -> Result<()> {
        if job.tag_length(0) == 0 {
            return self.apply_keystream(nonce, message);
        }
        super::process::<U0>(&self.key, nonce, header, message, job).map(drop)
    }

    /// Without a tag, opening is the same as sealing.
    fn apply_keystream(&self, nonce: &[u8; 13], message: InOutBuf<'_, '_, u8>) -> Result<()> {
        let length = message.len() as Length;
        check_length(nonce, length)?;
        Packet::new(nonce, 0, false, length).apply_keystream(&self.key, message);
        Ok(())
    }
}
