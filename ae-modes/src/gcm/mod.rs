//! GCM, GMAC and SGCM: counter mode with a polynomial hash.

mod any;
mod hash;
mod twin;

use core::marker::PhantomData;

use aead::{AeadCore, AeadInOut, Nonce, Result, Tag, TagPosition};
use cipher::{
    InOutBuf,
    array::{Array, ArraySize},
    consts::{U12, U16},
    typenum::NonZero,
};
use cipher16_asm::{Keyed, Secret, by_cpu, packet::Job};
use cipher16_engine::{Engine, block};

pub use self::{any::AnyGcm, hash::*};
use crate::{key_state::keyed_mode, sizes::GcmTagSize};

type Block = cipher16_engine::Block<U16>;

/// GCM (NIST SP 800-38D) over a cipher with 16-byte blocks.
///
/// **A repeated nonce gives away the hash key, and with it every later tag.** Tags of 4 or 8 bytes
/// also limit the packets' length and number: see the standard's appendix C.
///
/// The nonce has any size but zero; 12 bytes is the fastest. Only the cipher's encryption is used.
/// The tables take about half a KiB of RAM: on a smaller part, use [`SmallGcm`].
///
/// ```
/// # use ae_modes::{Foreign, Gcm, KeyInit, consts::*};
/// # type Aes = Foreign<aes::Aes128>;
/// let gcm = Gcm::<Aes, U8, U12>::new(&[0; 16].into());
/// ```
///
/// An empty nonce, or a tag size that the standard does not list, does not compile:
///
/// ```compile_fail,E0277
/// # use ae_modes::{Foreign, Gcm, KeyInit, consts::*};
/// # type Aes = Foreign<aes::Aes128>;
/// let gcm = Gcm::<Aes, U0, U12>::new(&[0; 16].into());
/// ```
///
/// ```compile_fail,E0277
/// # use ae_modes::{Foreign, Gcm, KeyInit, consts::*};
/// # type Aes = Foreign<aes::Aes128>;
/// let gcm = Gcm::<Aes, U8, U10>::new(&[0; 16].into());
/// ```
#[doc(alias = "Gmac")]
#[derive(Clone)]
#[repr(transparent)]
pub struct Gcm<C, NonceSize = U12, TagSize = U16, Hash = FastGhash> {
    key: Keyed<C, Hash>,
    sizes: PhantomData<(NonceSize, TagSize)>,
}

/// [`Gcm`] for parts with little RAM, such as the G2553. The output is the same.
pub type SmallGcm<C, NonceSize = U12, TagSize = U16> = Gcm<C, NonceSize, TagSize, SmallGhash>;

/// SGCM: [`Gcm`] with its hash over the prime 2¹²⁸ + 12451. It needs no multiplier.
///
/// **Agreement with other implementations is unverified**: the designer's byte conventions and
/// vectors were not available. Here a block is a little-endian number, H = E(0) + 2, and the hash is
/// reduced modulo 2¹²⁸ and combined with the tag's mask by XOR. All else is as in GCM.
#[cfg(feature = "experimental")]
pub type Sgcm<C, NonceSize = U12, TagSize = U16> = Gcm<C, NonceSize, TagSize, PrimeHash>;

/// [`Sgcm`], several times faster, for MSP430 parts with the MPY32 multiplier at 0x04C0: the F5529,
/// CC430, FR5969 and FR5994 among them.
///
/// `new` and `from` look for the multiplier, with interrupts masked. On parts such as the F149 that
/// changes two words of RAM and puts them back, which only DMA or a non-maskable interrupt could see.
/// Without the multiplier the tags are the same, from a slow loop: use [`Sgcm`] on such parts.
/// [`with_multiplier`](Gcm::with_multiplier) does not look.
///
/// Interrupts wait while a block is multiplied, so their handlers may use the multiplier too.
#[cfg(feature = "experimental")]
pub type SgcmMpy32<C, NonceSize = U12, TagSize = U16> = Gcm<C, NonceSize, TagSize, Mpy32PrimeHash>;

keyed_mode! {
    [C, N, T, H] Gcm<C, N, T, H>
    where [C: Engine<BlockSize = U16>, N: ArraySize + NonZero, T: GcmTagSize, H: GcmHash]
    Self { key: derive_hash, sizes: PhantomData }
}

impl<C, N: ArraySize, T: GcmTagSize, H> AeadCore for Gcm<C, N, T, H> {
    type NonceSize = N;
    type TagSize = T;
    const TAG_POSITION: TagPosition = TagPosition::Postfix;
}

impl<C: Engine<BlockSize = U16>, N: ArraySize, T: GcmTagSize, H: GcmHash> AeadInOut
    for Gcm<C, N, T, H>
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
        self.process::<T, _>(nonce, header, message, Job::Open(tag))
            .map(drop)
    }
}

/// A nonce, whose type may promise the usual length.
trait GcmNonce: AsRef<[u8]> {
    #[allow(dead_code, reason = "only kernels ask")]
    const HAS_12_BYTES: bool = false;
}

impl GcmNonce for [u8] {}

impl<N: ArraySize> GcmNonce for Array<u8, N> {
    const HAS_12_BYTES: bool = N::USIZE == 12;
}

impl<C: Engine<BlockSize = U16>, N: ArraySize, T: GcmTagSize, H: GcmHash> Gcm<C, N, T, H> {
    /// Seals or opens a packet whose lengths GCM allows. Every form of GCM comes here.
    #[inline(always)]
    fn process<Returned: ArraySize, V: GcmNonce + ?Sized>(
        &self,
        nonce: &V,
        header: &[u8],
        message: InOutBuf<'_, '_, u8>,
        job: Job<'_>,
    ) -> Result<Array<u8, Returned>> {
        by_cpu! {
            if feature = "asm";
            msp430 | avr => {{
                use crate::backend::steps::CtrAndHash;
                use cipher16_asm::native::modes::gcm_any_nonce;

                let (key, nonce) = (&self.key, nonce.as_ref());
                let outcome = if V::HAS_12_BYTES {
                    key.cipher.gcm_packet::<CtrAndHash<C, H>, _>(key, nonce, header, message, job)
                } else {
                    gcm_any_nonce::<CtrAndHash<C, H>, _>(key, nonce, header, message, job)
                };
                outcome.ok_or(aead::Error)
            }}
            _ => { crate::twin::process(self, nonce, header, message, job) }
        }
    }
}

#[inline(always)]
fn derive_hash<H: GcmHash>(cipher: &impl Engine<BlockSize = U16>) -> H {
    with_hash_key(cipher, H::new)
}

#[inline(always)]
fn with_hash_key<H>(cipher: &impl Engine<BlockSize = U16>, new: impl FnOnce(&Block) -> H) -> H {
    let key = &mut Secret(block::zero()).0;
    cipher.encrypt_aligned(key);
    new(key)
}

#[cfg(feature = "experimental")]
impl<C: Engine<BlockSize = U16>, N: ArraySize + NonZero, T: GcmTagSize> SgcmMpy32<C, N, T> {
    /// As `from`, for a part that is known to have the multiplier:
    /// `SgcmMpy32::with_multiplier(aes, (&peripherals.mpy_32).into())`.
    #[inline(always)]
    pub fn with_multiplier(cipher: C, multiplier: crate::Multiplier) -> Self {
        let derive = move |cipher: &C| {
            with_hash_key(cipher, |key| {
                Mpy32PrimeHash::with_multiplier(multiplier, key)
            })
        };
        cipher16_asm::adopting(cipher, |cipher| Self {
            key: Keyed::adopt(cipher, derive),
            sizes: PhantomData,
        })
    }
}

impl<C: Engine<BlockSize = U16>, N: ArraySize, T: GcmTagSize, H: GcmHash> Gcm<C, N, T, H> {
    /// GMAC: the tag of `data`, which is not encrypted. The nonce must be as fresh as a packet's.
    ///
    /// This equals the tag of an empty message with `data` as its header, which may come in
    /// [pieces](crate::pieces).
    pub fn gmac(&self, nonce: &Nonce<Self>, data: &[u8]) -> Tag<Self> {
        // Only a message can be too long.
        self.encrypt_inout_detached(nonce, data, [].as_mut_slice().into())
            .unwrap_or_default()
    }

    /// Checks a tag from [`gmac`](Self::gmac).
    ///
    /// # Errors
    ///
    /// If the tag is wrong.
    pub fn verify_gmac(&self, nonce: &Nonce<Self>, data: &[u8], tag: &Tag<Self>) -> Result<()> {
        self.decrypt_inout_detached(nonce, data, [].as_mut_slice().into(), tag)
    }
}
