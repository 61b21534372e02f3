//! OCB3: one pass of the cipher, between masks that a table gives.

mod twin;

use core::marker::PhantomData;

use aead::{AeadCore, AeadInOut, Nonce, Result, Tag, TagPosition};
use cipher::{
    BlockCipherDecrypt, InOutBuf,
    consts::{U12, U16},
};
use cipher16_asm::{Keyed, by_cpu, packet::Job};
use cipher16_engine::Engine;

use crate::{
    backend::{self, Masks},
    key_state::keyed_mode,
    sizes::{Ocb3NonceSize, TagSize},
};

type Block = cipher16_engine::Block<U16>;

/// OCB3 (RFC 7253) over a cipher with 16-byte blocks that can also decrypt.
///
/// The mode adds 224 bytes to the key state. That table serves any message in a 16-bit address
/// space; a longer one derives a further mask every 64 KiB. Use one tag size with a key.
///
/// ```
/// # use ae_modes::{Foreign, KeyInit, Ocb3, consts::*};
/// # type Aes = Foreign<aes::Aes128>;
/// let ocb = Ocb3::<Aes, U15, U8>::new(&[0; 16].into());
/// ```
///
/// A nonce of 16 bytes, or of fewer than 6, does not compile:
///
/// ```compile_fail,E0277
/// # use ae_modes::{Foreign, KeyInit, Ocb3, consts::*};
/// # type Aes = Foreign<aes::Aes128>;
/// let ocb = Ocb3::<Aes, U16, U8>::new(&[0; 16].into());
/// ```
#[derive(Clone)]
pub struct Ocb3<C, NonceSize = U12, TagSize = U16> {
    key: Keyed<C, Masks>,
    sizes: PhantomData<(NonceSize, TagSize)>,
}

keyed_mode! {
    [C, N, T] Ocb3<C, N, T>
    where [C: Engine<BlockSize = U16> + BlockCipherDecrypt, N: Ocb3NonceSize, T: TagSize]
    Self { key: derive_masks, sizes: PhantomData }
}

impl<C, N: Ocb3NonceSize, T: TagSize> AeadCore for Ocb3<C, N, T> {
    type NonceSize = N;
    type TagSize = T;
    const TAG_POSITION: TagPosition = TagPosition::Postfix;
}

impl<C: Engine<BlockSize = U16> + BlockCipherDecrypt, N: Ocb3NonceSize, T: TagSize> AeadInOut
    for Ocb3<C, N, T>
{
    #[inline(always)]
    fn encrypt_inout_detached(
        &self,
        nonce: &Nonce<Self>,
        header: &[u8],
        message: InOutBuf<'_, '_, u8>,
    ) -> Result<Tag<Self>> {
        self.process(nonce, header, message, Job::Seal)
    }

    #[inline(always)]
    fn decrypt_inout_detached(
        &self,
        nonce: &Nonce<Self>,
        header: &[u8],
        message: InOutBuf<'_, '_, u8>,
        tag: &Tag<Self>,
    ) -> Result<()> {
        self.process(nonce, header, message, Job::Open(tag))
            .map(drop)
    }
}

impl<C: Engine<BlockSize = U16> + BlockCipherDecrypt, N: Ocb3NonceSize, T: TagSize> Ocb3<C, N, T> {
    /// Seals or opens a packet.
    #[inline(always)]
    fn process(
        &self,
        nonce: &Nonce<Self>,
        header: &[u8],
        message: InOutBuf<'_, '_, u8>,
        job: Job<'_>,
    ) -> Result<Tag<Self>> {
        by_cpu! {
            if feature = "asm";
            msp430 | avr => {{
                use backend::steps::OcbPass;

                let key = &self.key;
                key.cipher.ocb3_packet::<OcbPass<C>, _>(key, nonce, header, message, job).ok_or(aead::Error)
            }}
            _ => { crate::twin::process(self, nonce, header, message, job) }
        }
    }
}

#[inline(always)]
fn derive_masks(cipher: &impl Engine<BlockSize = U16>) -> Masks {
    backend::masks(move |l_star| cipher.encrypt_aligned(l_star))
}
