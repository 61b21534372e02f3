//! The frame: an address, a count, the message and a tag, under AES-128-CCM. docs/link.md gives the format.

use ae_modes::consts::{U8, U13, U16};
use ae_modes::{AeadInOut, Ccm, Engine};

use crate::Error;

/// The bytes before the message.
pub const HEADER_BYTES: usize = 6;
/// The bytes after it.
pub const TAG_BYTES: usize = 8;

/// The bytes that a frame adds to its message.
pub const OVERHEAD: usize = HEADER_BYTES + TAG_BYTES;

/// AES-128 from `aes16` or `hal-cc430-aes`. A type that only encrypts is enough.
pub trait Aes: Engine<BlockSize = U16> {}

impl<C: Engine<BlockSize = U16>> Aes for C {}

/// Made for each frame, over a reference: a mode that owned the cipher would copy its key state when it was built.
#[inline(always)]
fn ccm<C: Aes>(cipher: &C) -> Ccm<&C, U8, U13> {
    cipher.into()
}

/// The address that a frame names, by which a gateway chooses the link to open it with. `None` if it is no frame.
pub fn address_of(frame: &[u8]) -> Option<u16> {
    let address = frame.first_chunk().filter(|_| frame.len() >= OVERHEAD)?;
    Some(u16::from_be_bytes(*address))
}

/// Who sealed a frame, and when. It is not sent, but is part of the nonce.
#[derive(Clone, Copy)]
pub(crate) struct Kind {
    number: u8,
    answered: u32,
}

impl Kind {
    pub(crate) const FROM_NODE: Self = Self {
        number: 0,
        answered: 0,
    };
    pub(crate) const FROM_GATEWAY: Self = Self {
        number: 1,
        answered: 0,
    };

    /// From the gateway, to the node's frame of this count.
    #[inline(always)]
    pub(crate) fn reply(answered: u32) -> Self {
        Self {
            number: 2,
            answered,
        }
    }
}

/// A buffer of a frame's length, in its parts.
#[derive(Debug)]
pub struct Frame<'a> {
    header: &'a mut [u8; HEADER_BYTES],
    message: &'a mut [u8],
    tag: &'a mut [u8; TAG_BYTES],
}

impl<'a> Frame<'a> {
    /// The parts of one buffer.
    ///
    /// # Errors
    ///
    /// [`Error::BadLength`].
    #[inline(always)]
    pub fn new(bytes: &'a mut [u8]) -> Result<Self, Error> {
        let (header, rest) = bytes.split_first_chunk_mut().ok_or(Error::BadLength)?;
        let (message, tag) = rest.split_last_chunk_mut().ok_or(Error::BadLength)?;
        Self::from_parts(header, message, tag)
    }

    /// Parts that lie anywhere.
    ///
    /// # Errors
    ///
    /// [`Error::BadLength`].
    #[inline(always)]
    pub fn from_parts(
        header: &'a mut [u8; HEADER_BYTES],
        message: &'a mut [u8],
        tag: &'a mut [u8; TAG_BYTES],
    ) -> Result<Self, Error> {
        // CCM's limit, with a nonce of 13 bytes.
        u16::try_from(message.len()).map_err(|_| Error::BadLength)?;
        Ok(Self {
            header,
            message,
            tag,
        })
    }

    /// This received frame, if it has this address.
    #[inline(always)]
    pub(crate) fn addressed(self, address: u16) -> Result<Self, Error> {
        let [high, low, ..] = *self.header;
        if u16::from_be_bytes([high, low]) != address {
            return Err(Error::WrongAddress);
        }
        Ok(self)
    }

    #[inline(always)]
    pub(crate) fn count(&self) -> u32 {
        let [_, _, count @ ..] = *self.header;
        u32::from_be_bytes(count)
    }

    /// Has `write` fill the message, and encrypts it. Nothing can fail between the two, so no error leaves plaintext behind.
    #[inline(always)]
    pub(crate) fn seal<C: Aes>(
        self,
        cipher: &C,
        kind: Kind,
        address: u16,
        count: u32,
        write: impl FnOnce(&mut [u8]),
    ) -> Result<(), Error> {
        // Whole arrays, as at opt-level `z` a slice's bounds check stays, and brings panic code.
        let ([a, b], [c, d, e, f]) = (address.to_be_bytes(), count.to_be_bytes());
        *self.header = [a, b, c, d, e, f];
        write(self.message);
        let nonce = self.nonce(kind);
        let tag =
            ccm(cipher).encrypt_inout_detached((&nonce).into(), self.header, self.message.into());
        *self.tag = tag.map_err(|_| Error::BadLength)?.into();
        Ok(())
    }

    #[inline(always)]
    pub(crate) fn open<C: Aes>(self, cipher: &C, kind: Kind) -> Result<&'a [u8], Error> {
        let nonce = self.nonce(kind);
        let (message, tag) = ((&mut *self.message).into(), (&*self.tag).into());
        match ccm(cipher).decrypt_inout_detached((&nonce).into(), self.header, message, tag) {
            Ok(()) => Ok(self.message),
            Err(_) => Err(Error::Forged),
        }
    }

    #[inline(always)]
    fn nonce(&self, kind: Kind) -> [u8; 13] {
        let ([a, b, c, d], [e, f, g, h, i, j]) = (kind.answered.to_be_bytes(), *self.header);
        [kind.number, 0, 0, a, b, c, d, e, f, g, h, i, j]
    }
}
