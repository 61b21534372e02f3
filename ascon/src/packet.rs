//! Ascon-AEAD128 on whole packets.

use core::marker::PhantomData;

use aead::{AeadCore, AeadInOut, Error, KeyInit, KeySizeUser, Result, Tag, TagPosition};
use cipher::InOutBuf;
use cipher::array::ArraySize;
use cipher::consts::{True, U4, U16};
use cipher::typenum::{IsGreaterOrEqual, IsLessOrEqual};
use cipher16_engine::block;

use crate::{Bytes, Key, whole};

/// The lengths that a tag may have: `U4` to `U16`.
///
/// ```compile_fail,E0599
/// # use ascon16::{AsconAead, KeyInit, consts::U3};
/// AsconAead::<U3>::new(&[0; 16].into());
/// ```
#[diagnostic::on_unimplemented(message = "an Ascon tag has 4 to 16 bytes")]
pub trait TagSize:
    ArraySize + IsGreaterOrEqual<U4, Output = True> + IsLessOrEqual<U16, Output = True>
{
}

impl<T> TagSize for T where
    T: ArraySize + IsGreaterOrEqual<U4, Output = True> + IsLessOrEqual<U16, Output = True>
{
}

/// Ascon-AEAD128 with the full tag of 16 bytes.
pub type AsconAead128 = AsconAead<U16>;

/// Ascon-AEAD128 with the first `T` bytes of the tag. A key must keep one length for life.
///
/// After a failed decryption, a buffer decrypted in place holds the ciphertext, and a separate one zeros.
#[derive(Clone)]
pub struct AsconAead<T: TagSize> {
    pub(crate) key: Key,
    tag_size: PhantomData<T>,
}

opaque_debug!([T: TagSize] AsconAead<T>);

impl<T: TagSize> KeySizeUser for AsconAead<T> {
    type KeySize = U16;
}

impl<T: TagSize> KeyInit for AsconAead<T> {
    #[inline(always)]
    fn new(key: &Bytes) -> Self {
        cipher16_asm::out_of_line(move || Self {
            key: block::load(key),
            tag_size: PhantomData,
        })
    }
}

impl<T: TagSize> AeadCore for AsconAead<T> {
    type NonceSize = U16;
    type TagSize = T;
    const TAG_POSITION: TagPosition = TagPosition::Postfix;
}

impl<T: TagSize> AeadInOut for AsconAead<T> {
    #[inline(always)]
    fn encrypt_inout_detached(
        &self,
        nonce: &Bytes,
        associated_data: &[u8],
        buffer: InOutBuf<'_, '_, u8>,
    ) -> Result<Tag<Self>> {
        Ok(whole::seal(&self.key, nonce, associated_data, buffer))
    }

    #[inline(always)]
    fn decrypt_inout_detached(
        &self,
        nonce: &Bytes,
        associated_data: &[u8],
        buffer: InOutBuf<'_, '_, u8>,
        tag: &Tag<Self>,
    ) -> Result<()> {
        whole::open(&self.key, nonce, associated_data, buffer, tag)
    }
}

// For the C library, whose tags have their length at run time.
#[doc(hidden)]
impl AsconAead128 {
    /// Whether a tag may have this length.
    #[inline(always)]
    pub const fn allows_tag(length: usize) -> bool {
        matches!(length, 4..=16)
    }

    /// Seals a packet, and fills `tag` with the start of its tag.
    ///
    /// # Errors
    ///
    /// If that length is not allowed. The buffer is then unchanged.
    #[inline(always)]
    pub fn encrypt_truncated(
        &self,
        nonce: &Bytes,
        associated_data: &[u8],
        buffer: InOutBuf<'_, '_, u8>,
        tag: &mut [u8],
    ) -> Result<()> {
        if !Self::allows_tag(tag.len()) {
            return Err(Error);
        }
        whole::seal_into(&self.key, nonce, associated_data, buffer, tag);
        Ok(())
    }

    /// Opens a packet that has only the start of its tag. The packet must not choose that length.
    ///
    /// # Errors
    ///
    /// If the tag is wrong, or if its length is not allowed, when the buffer is unchanged.
    #[inline(always)]
    pub fn decrypt_truncated(
        &self,
        nonce: &Bytes,
        associated_data: &[u8],
        buffer: InOutBuf<'_, '_, u8>,
        tag: &[u8],
    ) -> Result<()> {
        if !Self::allows_tag(tag.len()) {
            return Err(Error);
        }
        whole::open(&self.key, nonce, associated_data, buffer, tag)
    }
}

#[cfg(feature = "zeroize")]
impl<T: TagSize> Drop for AsconAead<T> {
    fn drop(&mut self) {
        crate::wipe(&mut self.key.0);
    }
}

#[cfg(feature = "zeroize")]
impl<T: TagSize> zeroize::ZeroizeOnDrop for AsconAead<T> {}
