//! GCM, GMAC and SGCM: counter mode with a polynomial hash.

mod any;
mod hash;

use core::{marker::PhantomData, slice};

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
use crate::{
    key_state::keyed_mode,
    keystream,
    length::Length,
    phases::{EncryptThenMac, Online},
    sizes::GcmTagSize,
};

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
/// # type Aes128 = Foreign<aes::Aes128>;
/// let gcm = Gcm::<Aes128, U8, U12>::new(&[0; 16].into());
/// ```
///
/// An empty nonce, or a tag size that the standard does not list, does not compile:
///
/// ```compile_fail,E0277
/// # use ae_modes::{Foreign, Gcm, KeyInit, consts::*};
/// # type Aes128 = Foreign<aes::Aes128>;
/// let gcm = Gcm::<Aes128, U0, U12>::new(&[0; 16].into());
/// ```
///
/// ```compile_fail,E0277
/// # use ae_modes::{Foreign, Gcm, KeyInit, consts::*};
/// # type Aes128 = Foreign<aes::Aes128>;
/// let gcm = Gcm::<Aes128, U8, U10>::new(&[0; 16].into());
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

/// Hashes `data`, with zeros to the end of its last block.
fn absorb_padded<H: GcmHash>(hash: &H, sum: &mut H::Sum, data: &[u8]) {
    let (blocks, tail) = Array::slice_as_chunks(data);
    hash.absorb(sum, blocks);
    if !tail.is_empty() {
        let mut last = block::zero();
        block::copy(&mut last.0, tail);
        hash.absorb(sum, slice::from_ref(&last.0));
    }
}

/// Hashes the block of two lengths, each a 64-bit count of bits.
#[inline(always)]
fn absorb_lengths<H: GcmHash>(hash: &H, sum: &mut H::Sum, first: Length, second: Length) {
    let lengths = block::from_words(
        #[inline(always)]
        |index| {
            let bytes = if index < 4 { first } else { second };
            bits_word(bytes, 3 - index % 4).swap_bytes()
        },
    );
    hash.absorb(sum, slice::from_ref(&lengths.0));
}

/// A word of eight times `bytes`, by 16-bit shifts, which need no helper. Place 0 is the lowest.
// Eight unoptimised copies at each use would not fit an AVR.
#[cfg_attr(not(debug_assertions), inline(always))]
fn bits_word(bytes: Length, place: usize) -> u16 {
    let bytes = bytes.to_le_bytes();
    let pairs = bytes.as_chunks().0;
    let [word, below] = [pairs.get(place), pairs.get(place.wrapping_sub(1))];
    u16::from_le_bytes(*word.unwrap_or(&[0; 2])) << 3
        | u16::from_le_bytes(*below.unwrap_or(&[0; 2])) >> 13
}

/// Adds one to the last 32 bits, with no branch on them.
fn increment_32(counter: &mut [u8]) {
    block::increment(counter.get_mut(12..).unwrap_or(&mut []));
}

/// Applies the key stream of [`increment_32`] to the whole blocks, several at once, and gives the rest.
#[cfg(not(any(target_arch = "msp430", target_arch = "avr")))]
#[inline]
fn apply_wrapping_blocks<'i, 'o>(
    cipher: &impl Engine<BlockSize = U16>,
    counter: &mut Block,
    data: InOutBuf<'i, 'o, u8>,
) -> InOutBuf<'i, 'o, u8> {
    use cipher::{InnerIvInit, IvState, StreamCipherCore};

    let (blocks, rest) = data.into_chunks();
    let mut stream =
        ::ctr::CtrCore::<_, ::ctr::flavors::Ctr32BE>::inner_iv_init(cipher, &counter.0);
    stream.apply_keystream_blocks_inout(blocks);
    counter.0 = stream.iv_state();
    rest
}

/// One packet in progress.
pub struct State<S: Sum> {
    sum: S,
    counter: Secret<Block>,
    /// The encrypted first counter, and at the end the tag.
    mask: Secret<Block>,
    /// Whether the counter is a hash of the nonce.
    is_hashed: bool,
    header_length: Length,
    message_length: Length,
}

/// A limit of the standard, or what a [`Length`] can count if that is less.
const fn limit(bytes: u64) -> Length {
    if bytes >> (Length::BITS - 1) > 1 {
        Length::MAX
    } else {
        bytes as Length
    }
}

impl<C: Engine<BlockSize = U16>, N: ArraySize, T: GcmTagSize, H: GcmHash> Online
    for Gcm<C, N, T, H>
{
    const HEADER_LIMIT: Length = limit((1 << 61) - 1);
    const MESSAGE_LIMIT: Length = limit((1 << 36) - 32);

    #[inline(always)]
    fn new_state(&self) -> Self::State {
        State {
            sum: Sum::zero(),
            counter: Secret(block::zero()),
            mask: Secret(block::zero()),
            is_hashed: false,
            header_length: 0,
            message_length: 0,
        }
    }

    #[inline(always)]
    fn absorb_header(&self, state: &mut Self::State, header: &[u8]) {
        absorb_padded(&self.key.derived, &mut state.sum, header);
        state.header_length += header.len() as Length;
    }

    #[inline(always)]
    fn copy_header(&self, state: &mut Self::State, ended: &Self::State) {
        state.sum.clone_from(&ended.sum);
        state.header_length = ended.header_length;
    }

    #[inline(always)]
    fn set_nonce(&self, state: &mut Self::State, nonce: &[u8]) {
        let counter = &mut state.counter.0;
        state.is_hashed = nonce.len() != 12;
        if nonce.len() == 12 {
            block::copy(&mut counter.0, nonce);
            counter.0[15] = 1;
            block::copy_block(&mut state.mask.0, counter);
            counter.0[15] = 2;
        } else {
            let sum = &mut H::Sum::zero();
            absorb_padded(&self.key.derived, sum, nonce);
            absorb_lengths(&self.key.derived, sum, 0, nonce.len() as Length);
            sum.add_to(counter);
            block::copy_block(&mut state.mask.0, counter);
            increment_32(&mut counter.0);
        }
        self.key.cipher.encrypt_aligned(&mut state.mask.0);
    }

    #[inline(always)]
    fn open_checked(
        &self,
        state: &mut Self::State,
        buffer: InOutBuf<'_, '_, u8>,
        _: &[u8],
        tag: &[u8],
    ) -> Result<()> {
        self.check_then_decrypt(state, buffer, tag)
    }
}

impl<C: Engine<BlockSize = U16>, N: ArraySize, T: GcmTagSize, H: GcmHash> EncryptThenMac
    for Gcm<C, N, T, H>
{
    type State = State<H::Sum>;
    type BlockSize = U16;

    #[inline(always)]
    fn apply_keystream(&self, state: &mut Self::State, data: InOutBuf<'_, '_, u8>) {
        let (cipher, counter) = (&self.key.cipher, &mut state.counter.0);
        if N::USIZE != 12 && state.is_hashed {
            // Such a counter would tell of the hash key, and may wrap.
            #[cfg(not(any(target_arch = "msp430", target_arch = "avr")))]
            let data = apply_wrapping_blocks(cipher, counter, data);
            keystream::apply_by_block(cipher, counter, data, increment_32);
        } else {
            // The limit on the message keeps this counter from carrying into the nonce.
            keystream::apply(cipher, counter, data);
        }
    }

    #[inline(always)]
    fn authenticate(&self, state: &mut Self::State, ciphertext: &[u8]) {
        absorb_padded(&self.key.derived, &mut state.sum, ciphertext);
        state.message_length += ciphertext.len() as Length;
    }

    #[inline(always)]
    fn full_tag<'s>(&self, state: &'s mut Self::State) -> &'s Block {
        absorb_lengths(
            &self.key.derived,
            &mut state.sum,
            state.header_length,
            state.message_length,
        );
        state.sum.add_to(&mut state.mask.0);
        &state.mask.0
    }
}
