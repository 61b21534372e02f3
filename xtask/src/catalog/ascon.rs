//! `ascon16`: the AEAD, the hashes and their permutation.

use super::Entry;
use crate::target::{ATMEGA328P, ATTINY85, AVR, FR5969, G2553, MSP430};

/// The designers' digest of one zero byte. The crate's own tests run the rest on the host.
pub(super) const DIGEST: &str = "Message = 00
Tag = 0728621035af3ed2bca03bf6fde900f9456f5330e4b5ee23e7f6a1e70291bc80";

pub(super) fn entries() -> Vec<Entry> {
    let parts = [G2553, FR5969, ATMEGA328P, ATTINY85];
    let products = [
        entry!("ascon-aead128", Aead<ascon16::AsconAead128>)
            .vectors("ascon.txt")
            .every_length()
            .budget(
                MSP430,
                &[
                    ("encrypt-16", 890),
                    ("decrypt-16", 895),
                    ("encrypt-4096", 224),
                    ("decrypt-4096", 224),
                    ("rom-both", 1620),
                    ("ram", 120),
                ],
            )
            .budget(
                AVR,
                &[
                    ("encrypt-16", 1175),
                    ("decrypt-16", 1185),
                    ("encrypt-4096", 292),
                    ("decrypt-4096", 292),
                    ("rom-both", 1810),
                    ("ram", 126),
                ],
            )
            .fits(&parts),
        entry!("ascon-hash256", hashes::Hash<ascon16::AsconHash256>)
            .answers(DIGEST)
            .budget(MSP430, &[("encrypt-1024", 715), ("rom", 1290)])
            .budget(AVR, &[("encrypt-1024", 890), ("rom", 1860)])
            .fits(&parts),
    ];
    let variants = [
        entry!("ascon-aead128-tag8", Aead<ascon16::AsconAead<U8>>),
        entry!("ascon-aead128-pieces", ascon::Pieces).vectors("ascon.txt"),
        // Smaller than ascon-c's 1604 bytes.
        entry!(
            "ascon-hash256-reset",
            hashes::HashInPlace<ascon16::AsconHash256>
        )
        .answers(DIGEST)
        .budget(AVR, &[("rom", 1600)]),
        entry!("ascon-cxof128", ascon::Derivation),
        entry!("ascon-p12", ascon::Permutation<12>)
            .budget(MSP430, &[("kernel-encrypt", 5240)])
            .budget(AVR, &[("kernel-encrypt", 6570)]),
        entry!("ascon-p8", ascon::Permutation<8>),
    ];
    let unlisted = [
        entry!("ascon-aead128-tag5", Aead<ascon16::AsconAead<U5>>),
        entry!("ascon-xof128", ascon::Xof).scenario(),
    ];
    let peers = [
        entry!("ascon-aead-crate", Aead<ascon_aead::AsconAead128>, like Aead<ascon16::AsconAead128>),
        entry!("rustcrypto-ascon-hash256", hashes::Hash<ascon_hash256::AsconHash256>, like hashes::Hash<ascon16::AsconHash256>),
    ];
    let others = (variants.map(Entry::variant).into_iter())
        .chain(unlisted.map(Entry::unlisted))
        .map(Entry::cache_safe)
        .chain(peers.map(Entry::peer))
        .map(|entry| entry.on(&[MSP430, AVR]));
    (products.map(Entry::cache_safe).into_iter())
        .chain(others)
        .collect()
}
