//! `sha256-16`: the hash, HMAC and HKDF, and OSCORE over them.

use super::Entry;
use crate::target::{ATMEGA328P, ATTINY85, AVR, FR5969, G2553, MSP430};

pub(super) const FIPS_180_4: &str = include_str!("sha256/fips-180-4.txt");
pub(super) const RFC_4231: &str = include_str!("sha256/rfc-4231.txt");
pub(super) const RFC_5869: &str = include_str!("sha256/rfc-5869.txt");

pub(super) fn entries() -> Vec<Entry> {
    let parts = [G2553, FR5969, ATMEGA328P, ATTINY85];
    let products = [
        entry!("sha256-reset", hashes::HashInPlace<sha256_16::Sha256>)
            .answers(FIPS_180_4)
            .every_length()
            .budget(
                MSP430,
                &[
                    ("encrypt-16", 895),
                    ("encrypt-4096", 202),
                    ("encrypt-4096-odd", 204),
                    ("rom", 1500),
                ],
            )
            .budget(
                AVR,
                &[("encrypt-16", 1380), ("encrypt-4096", 309), ("rom", 1830)],
            )
            .fits(&parts),
        entry!("hmac-sha256", sha256::Hmac)
            .answers(RFC_4231)
            .budget(MSP430, &[("rom-both", 2050), ("ram", 300)])
            .budget(AVR, &[("rom-both", 2480), ("ram", 270)])
            .fits(&parts),
        entry!("hkdf-sha256", sha256::Hkdf)
            .answers(RFC_5869)
            .budget(MSP430, &[("rom", 2250), ("ram", 326)])
            .budget(AVR, &[("rom", 2760), ("ram", 296)])
            .fits(&parts),
    ];
    let variants = [
        entry!("sha256-digest", sha256::Digest).answers(FIPS_180_4),
        entry!("sha256-by-value", hashes::Hash<sha256_16::Sha256>),
        entry!("hmac-sha256-once", sha256::HmacOnce)
            .budget(MSP430, &[("encrypt", 56_000), ("ram", 300)])
            .budget(AVR, &[("encrypt", 84_000), ("ram", 270)]),
        entry!(
            "hmac-sha256-by-value",
            sha256::MacOnce<sha256_16::HmacSha256>
        ),
    ];
    let scenarios = [
        entry!("hmac-sha256-any-key", sha256::HmacOfAnyKey).answers(RFC_4231),
        entry!("hkdf-sha256-42", sha256::HkdfOfAnyInput<42>).answers(RFC_5869),
        entry!("hkdf-sha256-82", sha256::HkdfOfAnyInput<82>).answers(RFC_5869),
        entry!("oscore", protocols::Oscore)
            .answers(include_str!("sha256/rfc-8613.txt"))
            .fits(&[ATMEGA328P]),
    ];
    let pieces = entry!("sha256-pieces", sha256::Pieces).unlisted();
    let peers = [
        entry!("rustcrypto-sha256", hashes::Hash<sha2::Sha256>),
        entry!("hmac-crate", sha256::MacOnce<hmac::Hmac<sha256_16::Sha256>>),
        entry!(
            "hmac-crate-simple",
            sha256::MacOnce<hmac::SimpleHmac<sha256_16::Sha256>>
        ),
        entry!("hkdf-crate", sha256::HkdfCrate),
    ];
    let others = (variants.map(Entry::variant).into_iter())
        .chain(scenarios.map(Entry::scenario))
        .chain([pieces])
        .map(|entry| entry.on(&[MSP430, AVR]));
    let ours = products.into_iter().chain(others).map(Entry::cache_safe);
    let peers = peers.map(|entry| entry.peer().on(&[MSP430, AVR]));
    ours.chain(peers).collect()
}
