//! Subjects for SHA-256, HMAC and HKDF. Each takes its input as the header, and gives a tag.

use core::marker::PhantomData;

use cipher16_asm::Secret;
use cipher16_engine::{Block, block};
use digest::consts::{U16, U32};
use digest::{FixedOutput, FixedOutputReset, KeyInit, Update};
use sha256_16::{HkdfSha256, HmacSha256, Sha256};

use crate::{Length, Packet, Shape, Subject, array};

/// `Sha256::digest`.
pub struct Digest;

impl Subject for Digest {
    type State = ();
    type Verdict = ();
    const SHAPE: Shape = Shape::digest(0, 0, 32);

    fn set_up(_: &[u8]) {}

    #[inline(always)]
    fn encrypt((): &mut (), packet: Packet<'_>) {
        block::copy(packet.tag, &Sha256::digest(packet.header));
    }
}

/// Hashes a secret, and then with the same hasher its digest and the header. The header comes in
/// pieces whose length is the nonce's low seven bits, plus one.
pub struct Pieces;

impl Subject for Pieces {
    type State = Secret<Block<U16>>;
    type Verdict = ();
    const SHAPE: Shape = Shape::digest(16, 1, 32);

    #[inline(always)]
    fn set_up(key: &[u8]) -> Self::State {
        Secret(block::load(array(key)))
    }

    #[inline(always)]
    fn encrypt(Secret(secret): &mut Self::State, mut packet: Packet<'_>) {
        let mut sha = Sha256::default();
        sha.update(&secret.0);
        finish(&mut sha, packet.tag);
        sha.update(packet.tag);
        while !packet.header.is_empty() {
            sha.update(take(&mut packet.header, (packet.nonce[0] & 127) + 1));
        }
        finish(&mut sha, packet.tag);
    }
}

#[inline(always)]
fn finish(hasher: &mut impl FixedOutputReset<OutputSize = U32>, tag: &mut [u8]) {
    if let Ok(tag) = tag.try_into() {
        hasher.finalize_into_reset(tag);
    }
}

/// HMAC under a 32-byte key that is kept.
pub struct Hmac;

impl Subject for Hmac {
    type State = HmacSha256;
    type Verdict = bool;
    const SHAPE: Shape = Shape {
        decrypts: true,
        ..Shape::digest(32, 0, 32)
    };

    #[inline(always)]
    fn set_up(key: &[u8]) -> HmacSha256 {
        HmacSha256::with_key(key)
    }

    #[inline(always)]
    fn encrypt(hmac: &mut HmacSha256, packet: Packet<'_>) -> bool {
        hmac.update(packet.header);
        finish(hmac, packet.tag);
        true
    }

    #[inline(always)]
    fn decrypt(hmac: &mut HmacSha256, packet: Packet<'_>) -> bool {
        hmac.update(packet.header);
        hmac.verify_and_reset(packet.tag).is_ok()
    }
}

/// A header that is a key and a message, of 32 bytes each, so that one call holds all the work.
const KEY_AND_MESSAGE: Shape = Shape {
    header: Length::Exactly(64),
    ..Shape::digest(0, 0, 32)
};

/// Sets a key up, and makes one tag.
pub struct HmacOnce;

impl Subject for HmacOnce {
    type State = ();
    type Verdict = ();
    const SHAPE: Shape = KEY_AND_MESSAGE;

    fn set_up(_: &[u8]) {}

    #[inline(always)]
    fn encrypt((): &mut (), packet: Packet<'_>) {
        let (key, message) = packet.header.split_at(32);
        let mut hmac = HmacSha256::with_key(key);
        hmac.update(message);
        finish(&mut hmac, packet.tag);
    }
}

/// The same by the traits alone, which take and return the state by value.
pub struct MacOnce<M>(PhantomData<M>);

impl<M: KeyInit + FixedOutput<OutputSize = U32>> Subject for MacOnce<M> {
    type State = ();
    type Verdict = ();
    const SHAPE: Shape = KEY_AND_MESSAGE;

    fn set_up(_: &[u8]) {}

    #[inline(always)]
    fn encrypt((): &mut (), packet: Packet<'_>) {
        let (key, message) = packet.header.split_at(32);
        if let (Ok(mut mac), Ok(tag)) = (M::new_from_slice(key), packet.tag.try_into()) {
            mac.update(message);
            mac.finalize_into(tag);
        }
    }
}

/// Takes up to `length` bytes from the start of `bytes`.
#[inline(always)]
fn take<'a>(bytes: &mut &'a [u8], length: u8) -> &'a [u8] {
    let (start, rest) = bytes.split_at(bytes.len().min(length.into()));
    *bytes = rest;
    start
}

/// HMAC under a key of any length, which the nonce gives. The header is the key and the message.
pub struct HmacOfAnyKey;

impl Subject for HmacOfAnyKey {
    type State = ();
    type Verdict = ();
    const SHAPE: Shape = Shape::digest(0, 1, 32);

    fn set_up(_: &[u8]) {}

    #[inline(always)]
    fn encrypt((): &mut (), mut packet: Packet<'_>) {
        let mut hmac = HmacSha256::with_key(take(&mut packet.header, packet.nonce[0]));
        hmac.update(packet.header);
        finish(&mut hmac, packet.tag);
    }
}

/// HKDF with the sizes of RFC 5869's third answer: set-up extracts, and the header is the info.
pub struct Hkdf;

impl Subject for Hkdf {
    type State = HkdfSha256;
    type Verdict = bool;
    const SHAPE: Shape = Shape::digest(22, 0, 42);

    #[inline(always)]
    fn set_up(key: &[u8]) -> HkdfSha256 {
        HkdfSha256::new(&[], key)
    }

    #[inline(always)]
    fn encrypt(hkdf: &mut HkdfSha256, packet: Packet<'_>) -> bool {
        hkdf.expand(&[packet.header], packet.tag).is_ok()
    }
}

/// The same by the `hkdf` crate.
#[cfg(feature = "peers")]
pub struct HkdfCrate;

#[cfg(feature = "peers")]
impl Subject for HkdfCrate {
    type State = hkdf::Hkdf<Sha256>;
    type Verdict = bool;
    const SHAPE: Shape = Hkdf::SHAPE;

    #[inline(always)]
    fn set_up(key: &[u8]) -> Self::State {
        hkdf::Hkdf::new(None, key)
    }

    #[inline(always)]
    fn encrypt(hkdf: &mut Self::State, packet: Packet<'_>) -> bool {
        hkdf.expand(packet.header, packet.tag).is_ok()
    }
}

/// HKDF whose header is the salt, the secret and the info. The nonce gives the first two lengths.
pub struct HkdfOfAnyInput<const OUTPUT: usize>;

impl<const OUTPUT: usize> Subject for HkdfOfAnyInput<OUTPUT> {
    type State = ();
    type Verdict = bool;
    const SHAPE: Shape = Shape::digest(0, 2, OUTPUT);

    fn set_up(_: &[u8]) {}

    #[inline(always)]
    fn encrypt((): &mut (), mut packet: Packet<'_>) -> bool {
        let salt = take(&mut packet.header, packet.nonce[0]);
        let secret = take(&mut packet.header, packet.nonce[1]);
        let mut hkdf = HkdfSha256::new(salt, secret);
        hkdf.expand(&[packet.header], packet.tag).is_ok()
    }
}
