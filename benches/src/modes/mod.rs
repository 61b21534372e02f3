//! Subjects for the modes that are not behind the `aead` traits.

mod any;
#[cfg(feature = "peers")]
mod padded;
mod pieces;

use core::marker::PhantomData;

use ae_modes::sizes::CounterSize;
use ae_modes::{CcmStar, Cmac, Ctr, Engine, Gcm, SgcmMpy32, TagLength};
use cipher::consts::{U4, U13, U16};
use cipher::typenum::Unsigned;
use cipher::{BlockSizeUser, InnerIvInit, KeyInit, StreamCipher, StreamCipherSeek};
use cipher16_engine::block;
use digest::{FixedOutputReset, Output};

#[cfg(feature = "peers")]
pub use self::padded::PaddedCbc;
pub use self::{any::*, pieces::*};
use crate::adapters::keyed;
use crate::{Keyed, Length, Packet, Shape, Subject, array};

/// Declares a subject that applies a key stream with a counter of size `W`, the same in both directions.
macro_rules! stream {
    ($(#[$attribute:meta])+ $name:ident<$bound:path>, |$cipher:ident, $packet:ident| $body:expr) => {
        $(#[$attribute])+
        pub struct $name<K, W = U4>(PhantomData<(K, W)>);

        impl<K: Keyed<Algorithm: $bound>, W: CounterSize> Subject for $name<K, W>
        where
            <K::Algorithm as BlockSizeUser>::BlockSize: ae_modes::sizes::BlockSize,
        {
            keyed!(Shape {
                header: Length::Exactly(0),
                ..Shape::aead(K::KeySize::USIZE, <K::Algorithm as BlockSizeUser>::BlockSize::USIZE, 0)
            });

            #[inline(always)]
            fn encrypt($cipher: &mut Self::State, $packet: Packet<'_>) -> bool {
                $body
            }

            #[inline(always)]
            fn decrypt(cipher: &mut Self::State, packet: Packet<'_>) -> bool {
                Self::encrypt(cipher, packet)
            }
        }
    };
}

stream! {
    /// CTR over the cipher `K`, with a new stream for each packet. The nonce is the IV.
    Stream<Engine>, |cipher, packet| {
        let mut stream = Ctr::<_, W>::inner_iv_init(&*cipher, array(packet.nonce));
        stream.try_apply_keystream_inout(packet.message).is_ok()
    }
}

stream! {
    /// The same, but it seeks: to the second half of the message, and then back to the first.
    Seeking<Engine>, |cipher, packet| {
        let mut stream = Ctr::<_, W>::inner_iv_init(&*cipher, array(packet.nonce));
        let middle = packet.message.len() / 2;
        let (first, second) = packet.message.split_at(middle);
        stream.try_seek(middle).is_ok()
            && stream.try_apply_keystream_inout(second).is_ok()
            && stream.try_seek(0_u32).is_ok()
            && stream.try_apply_keystream_inout(first).is_ok()
            && stream.try_current_pos().is_ok_and(|position: u32| position == middle as u32)
    }
}

stream! {
    /// The same in pieces that grow. It then asks for a byte and for a block more, and adds which
    /// of them it got to the message's first byte.
    StreamInPieces<Engine>, |cipher, packet| {
        let mut stream = Ctr::<_, W>::inner_iv_init(&*cipher, array(packet.nonce));
        let mut message = packet.message;
        if stream.check_remaining(message.len()).is_err() {
            return false;
        }
        let (mut rest, mut length, mut applied) = (message.reborrow(), 0, true);
        while !rest.is_empty() {
            let middle = rest.len().min(length);
            let piece;
            (piece, rest) = rest.split_at(middle);
            applied &= stream.try_apply_keystream_inout(piece).is_ok();
            length += 5;
        }
        let byte = stream.try_apply_keystream(&mut [0]).is_ok();
        let block = stream.try_apply_keystream(&mut [0; 16]).is_ok();
        if let Some(first) = message.get_out().first_mut() {
            *first ^= u8::from(byte) | u8::from(block) << 1;
        }
        applied
    }
}

#[cfg(feature = "peers")]
stream! {
    /// RustCrypto's CTR, used as [`Stream`] uses ours.
    PeerStream<cipher::BlockCipherEncrypt<BlockSize = U16>>, |cipher, packet| {
        let core = ctr::CtrCore::inner_iv_init(&*cipher, array(packet.nonce));
        ctr::Ctr32BE::from_core(core).try_apply_keystream_inout(packet.message).is_ok()
    }
}

const fn mac_shape(key: usize, nonce: usize, tag: usize) -> Shape {
    Shape {
        message: Length::Exactly(0),
        ..Shape::aead(key, nonce, tag)
    }
}

/// A MAC that only makes tags.
pub struct Tagger<K>(PhantomData<K>);

impl<K: Keyed<Algorithm: FixedOutputReset>> Subject for Tagger<K> {
    keyed!(Shape {
        decrypts: false,
        ..mac_shape(K::KeySize::USIZE, 0, size_of::<Output<K::Algorithm>>())
    });

    #[inline(always)]
    fn encrypt(mac: &mut Self::State, packet: Packet<'_>) -> bool {
        write_tag(mac, packet)
    }
}

#[inline(always)]
fn write_tag(mac: &mut impl FixedOutputReset, packet: Packet<'_>) -> bool {
    mac.update(packet.header);
    packet
        .tag
        .try_into()
        .map(|tag| mac.finalize_into_reset(tag))
        .is_ok()
}

/// A `Cmac`, which makes tags and checks them.
pub struct CmacTags<K>(PhantomData<K>);

impl<K: Keyed<Algorithm = Cmac<C>>, C: Engine> Subject for CmacTags<K> {
    keyed!(mac_shape(
        K::KeySize::USIZE,
        0,
        size_of::<Output<K::Algorithm>>()
    ));

    #[inline(always)]
    fn encrypt(cmac: &mut Self::State, packet: Packet<'_>) -> bool {
        write_tag(cmac, packet)
    }

    #[inline(always)]
    fn decrypt(cmac: &mut Self::State, packet: Packet<'_>) -> bool {
        digest::Update::update(cmac, packet.header);
        cmac.verify_and_reset(packet.tag).is_ok()
    }
}

/// A `Gcm` used for GMAC.
pub struct GmacTags<K>(PhantomData<K>);

impl<K: Keyed<Algorithm = Gcm<C>>, C: Engine<BlockSize = U16>> Subject for GmacTags<K> {
    keyed!(mac_shape(K::KeySize::USIZE, 12, 16));

    #[inline(always)]
    fn encrypt(gcm: &mut Self::State, packet: Packet<'_>) -> bool {
        packet
            .tag
            .copy_from_slice(&gcm.gmac(array(packet.nonce), packet.header));
        true
    }

    #[inline(always)]
    fn decrypt(gcm: &mut Self::State, packet: Packet<'_>) -> bool {
        gcm.verify_gmac(array(packet.nonce), packet.header, array(packet.tag))
            .is_ok()
    }
}

/// A `CcmStar` with tags of `TAG` bytes, a length that the compiler does not get to see.
pub struct Star<K, const TAG: usize>(PhantomData<K>);

impl<K, const TAG: usize> Star<K, TAG> {
    #[inline(always)]
    fn length() -> TagLength {
        core::hint::black_box(match TAG {
            0 => TagLength::Unauthenticated,
            4 => TagLength::Mic32,
            8 => TagLength::Mic64,
            _ => TagLength::Mic128,
        })
    }
}

impl<K: Keyed<Algorithm = CcmStar<C>>, C: Engine<BlockSize = U16>, const TAG: usize> Subject
    for Star<K, TAG>
{
    keyed!(Shape::aead(K::KeySize::USIZE, 13, TAG));

    #[inline(always)]
    fn encrypt(ccm: &mut Self::State, packet: Packet<'_>) -> bool {
        let (nonce, tag) = (
            array::<U13>(packet.nonce),
            core::hint::black_box(packet.tag),
        );
        ccm.seal(
            Self::length(),
            nonce.as_ref(),
            packet.header,
            packet.message,
            tag,
        )
        .is_ok()
    }

    #[inline(always)]
    fn decrypt(ccm: &mut Self::State, packet: Packet<'_>) -> bool {
        let (nonce, tag) = (
            array::<U13>(packet.nonce),
            core::hint::black_box(packet.tag),
        );
        ccm.open(
            Self::length(),
            nonce.as_ref(),
            packet.header,
            packet.message,
            tag,
        )
        .is_ok()
    }
}

/// The subject `S`, and then a branch on what it left in the MPY32's operands and results. The
/// tracking of secrets fails it unless they were wiped.
pub struct ThenMultiplier<S>(PhantomData<S>);

impl<S: Subject<Verdict = bool>> Subject for ThenMultiplier<S> {
    type State = S::State;
    type Verdict = bool;
    const SHAPE: Shape = Shape {
        decrypts: false,
        ..S::SHAPE
    };

    #[inline(always)]
    fn set_up(key: &[u8]) -> S::State {
        S::set_up(key)
    }

    #[inline(always)]
    fn encrypt(state: &mut S::State, packet: Packet<'_>) -> bool {
        let verdict = S::encrypt(state, packet);
        #[cfg(target_arch = "msp430")]
        for address in [
            0x04D0, 0x04D2, 0x04E0, 0x04E2, 0x04E4, 0x04E6, 0x04E8, 0x04EA,
        ] {
            // SAFETY: the entry runs on a part with these registers, and reading them changes nothing.
            if unsafe { (address as *const u16).read_volatile() } != 0 {
                core::hint::black_box(());
            }
        }
        verdict
    }
}

/// No cipher at all: `E(x) = x ^ key`. It lets a test choose a mode's hash key or secret counter.
pub struct Transparent(cipher::Key<Self>);

cipher16_engine::block_cipher!([] Transparent, "Transparent", key: U16, block: U16);
cipher16_engine::block_encrypt!([] Transparent, |key, block| {
    block::apply_pad(block.into_buf(), &key.0);
});

impl KeyInit for Transparent {
    fn new(key: &cipher::Key<Self>) -> Self {
        Self(*key)
    }
}

impl Engine for Transparent {}

/// Builds an `SgcmMpy32` over `C` that does not look for the multiplier.
pub struct WithMultiplier<C>(PhantomData<C>);

impl<C: Engine<BlockSize = U16> + KeyInit> Keyed for WithMultiplier<C> {
    type Algorithm = SgcmMpy32<C>;
    type KeySize = C::KeySize;

    #[inline(always)]
    fn build(key: &cipher::Key<C>) -> SgcmMpy32<C> {
        // SAFETY: only simulators run this, and the one without a multiplier expects the damage.
        SgcmMpy32::with_multiplier(C::new(key), unsafe { ae_modes::Multiplier::assume() })
    }
}
