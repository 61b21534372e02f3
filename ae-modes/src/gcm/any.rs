//! GCM with lengths that are known only at run time.

use core::marker::PhantomData;

use aead::{Error, Result};
use cipher::consts::{U0, U12, U16};
use cipher::{Array, InOutBuf};
use cipher16_asm::packet::Job;
use cipher16_engine::Engine;

use super::{FastGhash, Gcm, GcmHash, derive_hash};
use crate::{key_state::keyed_mode, sizes};

/// [`Gcm`] with the lengths of its arguments: any nonce that is not empty, and a tag of 4, 8 or 12 to 16 bytes.
/// One copy of the code serves them all, and over `aes16::AnyAesEnc` every length of key too.
/// Where RAM is short, take [`SmallGhash`](super::SmallGhash) for the hash.
///
/// **Take the lengths from your own policy or an authenticated agreement, never from the packet
/// alone**: a forger would choose the shortest tag. Keep to one pair of lengths for each key.
///
/// ```
/// # use ae_modes::{AnyGcm, Foreign, KeyInit};
/// # type Aes = Foreign<aes::Aes128>;
/// # let (key, nonce, tag_length) = (&[7; 16][..], &[1; 12][..], 12);
/// let gcm = AnyGcm::<Aes>::new_from_slice(key).map_err(|_| ae_modes::Error)?;
/// let (mut payload, mut room) = (*b"hello", [0; 16]);
/// let tag = &mut room[..tag_length];
/// gcm.seal(nonce, b"header", (&mut payload[..]).into(), tag)?;
/// gcm.open(nonce, b"header", (&mut payload[..]).into(), tag)?;
/// assert_eq!(&payload, b"hello");
/// # Ok::<(), ae_modes::Error>(())
/// ```
#[derive(Clone)]
#[repr(transparent)]
pub struct AnyGcm<C, Hash = FastGhash>(
    // With any size of nonce but 12, the twin goes by the nonce that it gets.
    pub(crate) Gcm<C, U16, U16, Hash>,
);

keyed_mode! {
    [C, H] AnyGcm<C, H> where [C: Engine<BlockSize = U16>, H: GcmHash]
    Self { key: derive_hash, sizes: PhantomData } in Gcm
}

impl<C, H> AsRef<C> for AnyGcm<C, H> {
    #[inline(always)]
    fn as_ref(&self) -> &C {
        &self.0.key.cipher
    }
}

impl<C, H> AnyGcm<C, H> {
    /// Whether GCM has a nonce and a tag of these lengths.
    #[inline(always)]
    pub const fn allows(nonce_length: usize, tag_length: usize) -> bool {
        nonce_length != 0 && sizes::is_gcm_tag(tag_length)
    }
}

impl<C: Engine<BlockSize = U16>, H: GcmHash> AnyGcm<C, H> {
    /// Encrypts a packet, and fills `tag`.
    ///
    /// # Errors
    ///
    /// If GCM has no such nonce or tag, or the message is too long. Nothing is then changed.
    #[inline]
    pub fn seal(
        &self,
        nonce: &[u8],
        associated_data: &[u8],
        buffer: InOutBuf<'_, '_, u8>,
        tag: &mut [u8],
    ) -> Result<()> {
        if !Self::allows(nonce.len(), tag.len()) {
            return Err(Error);
        }
        self.process(nonce, associated_data, buffer, Job::SealInto(tag))
    }

    /// Checks a packet's tag, and decrypts it.
    ///
    /// # Errors
    ///
    /// If the tag is wrong: a buffer in place then holds the ciphertext, and a separate one zeros.
    /// For a length that [`seal`](Self::seal) refuses, nothing is changed.
    #[inline]
    pub fn open(
        &self,
        nonce: &[u8],
        associated_data: &[u8],
        buffer: InOutBuf<'_, '_, u8>,
        tag: &[u8],
    ) -> Result<()> {
        if !Self::allows(nonce.len(), tag.len()) {
            return Err(Error);
        }
        self.process(nonce, associated_data, buffer, Job::Open(tag))
    }

    /// Either of those, for the C library. It may panic on lengths that are not [allowed](Self::allows).
    #[doc(hidden)]
    #[inline(always)]
    pub fn process(
        &self,
        nonce: &[u8],
        header: &[u8],
        message: InOutBuf<'_, '_, u8>,
        job: Job<'_>,
    ) -> Result<()> {
        self.0
            .process::<U0, _>(nonce, header, message, job)
            .map(drop)
    }

    /// The same in the smaller kernel.
    #[doc(hidden)]
    #[inline(always)]
    pub fn process_usual_nonce(
        &self,
        nonce: &Array<u8, U12>,
        header: &[u8],
        message: InOutBuf<'_, '_, u8>,
        job: Job<'_>,
    ) -> Result<()> {
        self.0
            .process::<U0, _>(nonce, header, message, job)
            .map(drop)
    }
}
