//! CCM: counter mode with CBC-MAC.

mod packet;
mod pieces;
mod star;
mod whole;

use core::marker::PhantomData;

use aead::{AeadCore, AeadInOut, Nonce, Result, Tag, TagPosition};
use cipher::{InOutBuf, consts::U16};
use cipher16_engine::{Engine, block};

pub use self::{
    pieces::CcmHeader,
    star::{CcmStar, TagLength},
};
use crate::{
    macros::keyed_mode,
    sizes::{CcmNonceSize, CcmTagSize},
};

/// CCM (NIST SP 800-38C, RFC 3610) over a cipher with 16-byte blocks.
///
/// A message is shorter than 2^(8 × (15 − nonce size)) bytes: 65,535 at most with a 13-byte nonce.
/// Only the cipher's encryption is used, and the mode adds nothing to its key state.
///
/// ```
/// # use ae_modes::{Ccm, Foreign, KeyInit, consts::*};
/// # type Aes = Foreign<aes::Aes128>;
/// let ccm = Ccm::<Aes, U8, U13>::new(&[0; 16].into());
/// ```
///
/// A tag of odd size, or a nonce of more than 13 bytes, does not compile:
///
/// ```compile_fail,E0599
/// # use ae_modes::{Ccm, Foreign, KeyInit, consts::*};
/// # type Aes = Foreign<aes::Aes128>;
/// let ccm = Ccm::<Aes, U7, U13>::new(&[0; 16].into());
/// ```
///
/// ```compile_fail,E0599
/// # use ae_modes::{Ccm, Foreign, KeyInit, consts::*};
/// # type Aes = Foreign<aes::Aes128>;
/// let ccm = Ccm::<Aes, U8, U14>::new(&[0; 16].into());
/// ```
#[derive(Clone)]
pub struct Ccm<C, TagSize, NonceSize> {
    cipher: C,
    sizes: PhantomData<(TagSize, NonceSize)>,
}

keyed_mode!([C, T, N] Ccm<C, T, N>);

impl<C: Engine<BlockSize = U16>, T: CcmTagSize, N: CcmNonceSize> From<C> for Ccm<C, T, N> {
    #[inline]
    fn from(cipher: C) -> Self {
        Self {
            cipher,
            sizes: PhantomData,
        }
    }
}

impl<C, T: CcmTagSize, N: CcmNonceSize> AeadCore for Ccm<C, T, N> {
    type NonceSize = N;
    type TagSize = T;
    const TAG_POSITION: TagPosition = TagPosition::Postfix;
}

impl<C: Engine<BlockSize = U16>, T: CcmTagSize, N: CcmNonceSize> AeadInOut for Ccm<C, T, N> {
    #[inline]
    fn encrypt_inout_detached(
        &self,
        nonce: &Nonce<Self>,
        associated_data: &[u8],
        buffer: InOutBuf<'_, '_, u8>,
    ) -> Result<Tag<Self>> {
        whole::seal(
            &self.cipher,
            nonce,
            associated_data,
            buffer,
            T::USIZE,
            block::truncate,
        )
    }

    #[inline]
    fn decrypt_inout_detached(
        &self,
        nonce: &Nonce<Self>,
        associated_data: &[u8],
        buffer: InOutBuf<'_, '_, u8>,
        tag: &Tag<Self>,
    ) -> Result<()> {
        whole::open(&self.cipher, nonce, associated_data, buffer, tag)
    }
}
