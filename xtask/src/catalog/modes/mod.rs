//! The modes of `ae-modes` over software ciphers.

mod any;
mod cases;

pub use self::cases::*;
use super::Entry;
use crate::target::{ATMEGA328P, ATTINY85, AVR, G2553, MSP430};

/// SP 800-38A, F.5.1. Its counter carries out of the last byte.
pub(super) const CTR_VECTOR: &str = "
    Key = 2b7e151628aed2a6abf7158809cf4f3c
    IV = f0f1f2f3f4f5f6f7f8f9fafbfcfdfeff
    PT = 6bc1bee22e409f96e93d7e117393172aae2d8a571e03ac9c9eb76fac45af8e51
    CT = 874d6191b620e3261bef6864990db6ce9806f66b7970fdff8617187bb9fffdff
";

pub(super) fn entries() -> Vec<Entry> {
    [
        headline(),
        compact(),
        any::entries(),
        other_ciphers(),
        other_sizes(),
        in_pieces(),
        peers(),
    ]
    .into_iter()
    .flatten()
    .collect()
}

/// Budgets for both directions: cycles a byte at 16 B, 4 KiB and 4 KiB at an odd address, then bytes.
fn ceilings(short: u32, long: u32, odd: u32, rom: u32, ram: u32) -> [(&'static str, u32); 8] {
    [
        ("encrypt-16", short),
        ("decrypt-16", short),
        ("encrypt-4096", long),
        ("decrypt-4096", long),
        ("encrypt-4096-odd", odd),
        ("decrypt-4096-odd", odd),
        ("rom-both", rom),
        ("ram", ram),
    ]
}

/// What a second seal or open may add to a firmware.
pub(super) const SECOND_SITE: (&str, u32) = ("call-site", 79);

/// Each mode over the fastest AES-128.
fn headline() -> Vec<Entry> {
    vec![
        entry!("ctr", modes::Stream<aes16::Aes128Enc>)
            .fits(&[ATMEGA328P])
            .budget(MSP430, &ceilings(115, 80, 86, 4180, 304))
            .budget(AVR, &ceilings(155, 106, 106, 2340, 310))
            .answers(CTR_VECTOR)
            .every_length()
            .cases(counter_carries),
        entry!("ctr128", modes::Stream<aes16::Aes128Enc, U16>)
            .budget(MSP430, &ceilings(115, 80, 86, 4300, 304))
            .budget(AVR, &ceilings(153, 106, 106, 2500, 310))
            .answers(CTR_VECTOR)
            .cases(wide_counter_carries),
        entry!("ctr64", modes::Stream<aes16::Aes128Enc, U8>)
            .budget(MSP430, &ceilings(115, 80, 86, 4450, 304))
            .budget(AVR, &ceilings(153, 106, 106, 2700, 310))
            .answers(CTR_VECTOR)
            .cases(wide_counter_carries)
            .on(&[MSP430, AVR])
            .variant(),
        entry!("cmac", modes::CmacTags<ae_modes::Cmac<aes16::Aes128Enc>>)
            .budget(MSP430, &ceilings(129, 95, 98, 4400, 284))
            .budget(MSP430, &[("set-up-stack", 80)])
            .budget(AVR, &ceilings(173, 122, 122, 2560, 268))
            .vectors("aes-cmac.txt")
            .every_length(),
        entry!("ccm", Aead<ae_modes::Ccm<aes16::Aes128Enc, U16, U13>>)
            .fits(&[ATMEGA328P, ATTINY85])
            .budget(MSP430, &[SECOND_SITE])
            .budget(AVR, &[SECOND_SITE])
            .budget(MSP430, &ceilings(440, 175, 183, 4750, 316))
            .budget(AVR, &ceilings(575, 226, 226, 2840, 330))
            .every_length(),
        entry!("gcm", Aead<ae_modes::Gcm<aes16::Aes128Enc>>)
            .fits(&[ATMEGA328P])
            .budget(MSP430, &[SECOND_SITE])
            .budget(AVR, &[SECOND_SITE])
            .budget(MSP430, &ceilings(378, 141, 149, 6450, 844))
            .budget(AVR, &ceilings(625, 236, 236, 3400, 846))
            .vectors("aes-gcm.txt")
            .every_length(),
        entry!("sgcm-mpy32", Aead<ae_modes::SgcmMpy32<aes16::Aes128Enc>>)
            .uses_peripheral()
            .budget(MSP430, &ceilings(342, 117, 128, 5850, 430))
            .budget(MSP430, &[("set-up", 3500)])
            .every_length()
            .on(&[MSP430]),
        entry!("sgcm", Aead<ae_modes::Sgcm<aes16::Aes128Enc>>)
            .budget(MSP430, &ceilings(815, 362, 367, 6100, 420))
            .budget(AVR, &ceilings(845, 339, 339, 4300, 380)),
        entry!("ocb3", Aead<ae_modes::Ocb3<aes16::Aes128>>)
            .fits(&[ATMEGA328P])
            .budget(MSP430, &[SECOND_SITE])
            .budget(AVR, &[SECOND_SITE])
            .budget(MSP430, &ceilings(360, 108, 113, 8500, 720))
            .budget(MSP430, &[("set-up", 7000)])
            .budget(AVR, &ceilings(507, 154, 154, 4500, 556))
            .budget(AVR, &[("encrypt-16", 494), ("encrypt-4096", 141)])
            .vectors("aes-ocb3.txt")
            .every_length()
            .cases(every_stretch),
        entry!("eax", Aead<ae_modes::Eax<aes16::Aes128Enc>>)
            .fits(&[ATMEGA328P])
            .budget(MSP430, &[SECOND_SITE])
            .budget(AVR, &[SECOND_SITE])
            .budget(MSP430, &ceilings(370, 175, 183, 5100, 438))
            .budget(AVR, &ceilings(510, 226, 226, 3450, 450))
            .vectors("aes-eax.txt")
            .every_length(),
        entry!("gmac", modes::GmacTags<ae_modes::Gcm<aes16::Aes128Enc>>)
            .vectors("aes-gcm.txt")
            .variant(),
        entry!("ccm-tag8", Aead<ae_modes::Ccm<aes16::Aes128Enc, U8, U13>>)
            .vectors("aes-ccm.txt")
            .variant(),
        entry!("gcm-tag8", Aead<ae_modes::Gcm<aes16::Aes128Enc, U12, U8>>)
            .vectors("aes-gcm.txt")
            .on(&[MSP430])
            .variant(),
        entry!(
            "sgcm-mpy32-tag8",
            Aead<ae_modes::SgcmMpy32<aes16::Aes128Enc, U12, U8>>
        )
        .on(&[MSP430])
        .variant(),
        entry!("ocb3-tag8", Aead<ae_modes::Ocb3<aes16::Aes128, U12, U8>>)
            .on(&[MSP430])
            .variant(),
        entry!("eax-tag8", Aead<ae_modes::Eax<aes16::Aes128Enc, U16, U8>>)
            .on(&[MSP430])
            .variant(),
        entry!(
            "ccm-star-tag8",
            modes::Star<ae_modes::CcmStar<aes16::Aes128Enc>, 8>
        )
        .budget(MSP430, &[("encrypt-16", 445), ("decrypt-16", 445)])
        .vectors("aes-ccm.txt")
        .variant(),
    ]
}

/// Each mode over the compact AES-128, on the smallest parts that it fits.
fn compact() -> Vec<Entry> {
    vec![
        entry!(
            "ccm-compact",
            Aead<ae_modes::Ccm<aes16::compact::Aes128Enc, U8, U13>>
        )
        .budget(MSP430, &ceilings(960, 473, 473, 1400, 130))
        // Well within half of an ATtiny85's 8 KiB and 512 bytes.
        .budget(AVR, &ceilings(800, 394, 394, 1780, 152))
        .vectors("aes-ccm.txt")
        .every_length()
        .fits(&[G2553, ATTINY85]),
        entry!(
            "ccm-compact-tag16",
            Aead<ae_modes::Ccm<aes16::compact::Aes128Enc, U16, U13>>
        )
        .budget(MSP430, &[("rom-both", 1450), ("ram", 130), SECOND_SITE])
        .budget(AVR, &[("rom-both", 1820), SECOND_SITE])
        .fits(&[G2553])
        .variant(),
        entry!(
            "ccm-tiny",
            Aead<ae_modes::Ccm<aes16::tiny::Aes128Enc, U16, U13>>
        )
        .on(&[MSP430, AVR])
        .budget(MSP430, &[("rom-both", 950)])
        .budget(AVR, &[("rom-both", 1000)])
        .fits(&[G2553, ATTINY85])
        .variant(),
        entry!(
            "gcm-compact",
            Aead<ae_modes::SmallGcm<aes16::compact::Aes128Enc>>
        )
        .budget(MSP430, &[SECOND_SITE])
        .budget(AVR, &[SECOND_SITE])
        .budget(MSP430, &ceilings(925, 446, 446, 1950, 204))
        .budget(AVR, &ceilings(1270, 610, 610, 2600, 228))
        .vectors("aes-gcm.txt")
        .fits(&[G2553, ATTINY85]),
        entry!("ctr-compact", modes::Stream<aes16::compact::Aes128Enc>)
            .answers(CTR_VECTOR)
            // Smaller than tiny-AES-c's 1177 bytes.
            .budget(
                MSP430,
                &[("rom-both", 1176), ("ram", 126), ("encrypt-4096", 240)],
            )
            .budget(
                AVR,
                &[("rom-both", 1630), ("ram", 140), ("encrypt-4096", 197)],
            )
            .cases(counter_carries)
            .every_length()
            .fits(&[G2553, ATTINY85])
            .variant(),
        entry!(
            "cmac-compact",
            modes::CmacTags<ae_modes::Cmac<aes16::compact::Aes128Enc>>
        )
        .vectors("aes-cmac.txt")
        .fits(&[G2553, ATTINY85])
        .variant(),
        entry!(
            "eax-compact",
            Aead<ae_modes::Eax<aes16::compact::Aes128Enc>>
        )
        .vectors("aes-eax.txt")
        .variant(),
        entry!("ocb3-compact", Aead<ae_modes::Ocb3<aes16::compact::Aes128>>)
            .vectors("aes-ocb3.txt")
            .variant(),
    ]
}

/// The longer AES keys, and a 64-bit block.
fn other_ciphers() -> Vec<Entry> {
    let entries = [
        entry!("ctr-aes192", modes::Stream<aes16::Aes192>).cases(counter_carries),
        entry!("ctr-aes256", modes::Stream<aes16::Aes256>).cases(counter_carries),
        entry!("ccm-aes192", Aead<ae_modes::Ccm<aes16::Aes192, U16, U12>>),
        entry!("ccm-aes256", Aead<ae_modes::Ccm<aes16::Aes256, U16, U12>>).vectors("aes-ccm.txt"),
        entry!("gcm-aes192", Aead<ae_modes::Gcm<aes16::Aes192>>),
        entry!("gcm-aes256", Aead<ae_modes::Gcm<aes16::Aes256>>),
        entry!("ocb3-aes192", Aead<ae_modes::Ocb3<aes16::Aes192>>),
        entry!("ocb3-aes256", Aead<ae_modes::Ocb3<aes16::Aes256>>),
        entry!("eax-aes192", Aead<ae_modes::Eax<aes16::Aes192>>),
        entry!("eax-aes256", Aead<ae_modes::Eax<aes16::Aes256>>),
        entry!(
            "cmac-aes256",
            modes::CmacTags<ae_modes::Cmac<aes16::Aes256>>
        ),
        entry!("sgcm-aes192", Aead<ae_modes::Sgcm<aes16::Aes192>>),
        entry!(
            "sgcm-compact",
            Aead<ae_modes::Sgcm<aes16::compact::Aes128Enc>>
        )
        .fits(&[G2553, ATTINY85]),
        entry!(
            "ccm-compact-aes256",
            Aead<ae_modes::Ccm<aes16::compact::Aes256Enc, U16, U12>>
        )
        .vectors("aes-ccm.txt"),
        entry!("ctr-speck64", modes::Stream<speck16::Speck64_128>).cases(counter_carries),
        entry!(
            "cmac-speck64",
            modes::CmacTags<ae_modes::Cmac<speck16::Speck64_128>>
        ),
        entry!("eax-speck64", Aead<ae_modes::Eax<speck16::Speck64_128>>),
    ];
    entries
        .map(|entry| entry.on(&[MSP430, AVR]).unlisted())
        .into()
}

/// The shapes that only test vectors and edge cases need.
fn other_sizes() -> Vec<Entry> {
    macro_rules! ccm {
        ($($name:literal: $tag:ident, $nonce:ident;)+) => {[$(
            entry!($name, Aead<ae_modes::Ccm<aes16::Aes128Enc, $tag, $nonce>>).vectors("aes-ccm.txt")
        ),+]};
    }
    macro_rules! gcm {
        ($($name:literal: $nonce:ident, $tag:ident;)+) => {[$(
            entry!($name, Aead<ae_modes::Gcm<aes16::Aes128Enc, $nonce, $tag>>).vectors("aes-gcm.txt")
        ),+]};
    }
    let ccm = ccm! {
        "ccm-nonce7": U4, U7;
        "ccm-nonce8": U6, U8;
        "ccm-nonce12": U8, U12;
        "ccm-tag10": U10, U13;
        "ccm-tag14": U14, U13;
    };
    let gcm = gcm! {
        "gcm-nonce1": U1, U16;
        "gcm-nonce128": U128, U15;
        "gcm-tag4": U12, U4;
        "gcm-tag13": U12, U13;
    };
    // With the shapes above and `gcm-tag12`, these are all that the file of vectors has.
    let other_gcm = gcm! {
        "gcm-nonce1-tag4": U1, U4;
        "gcm-nonce1-tag8": U1, U8;
        "gcm-nonce1-tag12": U1, U12;
        "gcm-nonce1-tag13": U1, U13;
        "gcm-nonce1-tag14": U1, U14;
        "gcm-nonce1-tag15": U1, U15;
        "gcm-nonce12-tag14": U12, U14;
        "gcm-nonce12-tag15": U12, U15;
        "gcm-nonce128-tag4": U128, U4;
        "gcm-nonce128-tag8": U128, U8;
        "gcm-nonce128-tag12": U128, U12;
        "gcm-nonce128-tag13": U128, U13;
        "gcm-nonce128-tag14": U128, U14;
        "gcm-nonce128-tag16": U128, U16;
    };
    let wipe = entry!(
        "sgcm-mpy32-wipe",
        modes::ThenMultiplier<Aead<ae_modes::SgcmMpy32<aes16::Aes128Enc>>>
    );
    let msp430_only = other_gcm
        .into_iter()
        .chain([wipe.scenario()])
        .map(|entry| entry.on(&[MSP430]));
    let edges = [
        entry!("ocb3-nonce15", Aead<ae_modes::Ocb3<aes16::Aes128, U15, U5>>),
        entry!("eax-carries", Aead<ae_modes::Eax<aes16::Aes128Enc>>).cases(secret_counter_carries),
    ];
    let scenarios = [
        entry!(
            "ccm-star-tag4",
            modes::Star<ae_modes::CcmStar<aes16::Aes128Enc>, 4>
        ),
        entry!(
            "ccm-star-tag16",
            modes::Star<ae_modes::CcmStar<aes16::Aes128Enc>, 16>
        ),
        entry!(
            "sgcm-known-multiplier",
            Aead<modes::WithMultiplier<aes16::Aes128Enc>>
        ),
        entry!("ctr-seeking", modes::Seeking<aes16::Aes128Enc>)
            .answers(CTR_VECTOR)
            .cases(counter_carries),
        entry!("ctr-pieces", modes::StreamInPieces<aes16::Aes128Enc>).cases(counter_carries),
        entry!(
            "ctr-compact-pieces",
            modes::StreamInPieces<aes16::compact::Aes128Enc>
        )
        .cases(counter_carries),
        entry!("ctr64-seeking", modes::Seeking<aes16::Aes128Enc, U8>).cases(wide_counter_carries),
        entry!("ctr128-seeking", modes::Seeking<aes16::compact::Aes128Enc, U16>)
            .cases(wide_counter_carries),
        entry!("ctr64-speck64", modes::Stream<speck16::Speck64_128, U8>)
            .cases(wide_counter_carries),
        entry!("sgcm-edges", Aead<ae_modes::Sgcm<modes::Transparent>>)
            .fits(&[ATTINY85])
            .cases(prime_field_edges),
        entry!(
            "sgcm-mpy32-edges",
            Aead<ae_modes::SgcmMpy32<modes::Transparent>>
        )
        .cases(prime_field_edges),
    ];
    let entries = ccm
        .into_iter()
        .chain(gcm)
        .chain(edges)
        .chain(scenarios.map(Entry::scenario));
    entries
        .map(|entry| entry.on(&[MSP430, AVR]))
        .chain(msp430_only)
        .map(Entry::unlisted)
        .collect()
}

fn in_pieces() -> Vec<Entry> {
    let short = [
        entry!(
            "ccm-pieces",
            modes::CcmInPieces<ae_modes::Ccm<aes16::Aes128Enc, U8, U13>>
        )
        .vectors("aes-ccm.txt")
        .unoptimised_too(),
        entry!(
            "gcm-pieces",
            modes::InPieces<ae_modes::Gcm<aes16::Aes128Enc>>
        )
        .vectors("aes-gcm.txt"),
        entry!(
            "ocb3-pieces",
            modes::InPieces<ae_modes::Ocb3<aes16::Aes128>>
        )
        .vectors("aes-ocb3.txt"),
        entry!(
            "eax-pieces",
            modes::InPieces<ae_modes::Eax<aes16::Aes128Enc>>
        )
        .vectors("aes-eax.txt")
        .unoptimised_too(),
    ];
    let long = [
        entry!(
            "ccm-long",
            modes::CcmInPieces<ae_modes::Ccm<aes16::Aes128Enc, U8, U13>, 16>
        )
        .cases(ccm_length_fields),
        entry!(
            "gcm-long",
            modes::InPieces<ae_modes::Gcm<aes16::Aes128Enc>, 16>
        )
        .cases(beyond_64_kib),
        entry!(
            "ocb3-long",
            modes::InPieces<ae_modes::Ocb3<aes16::Aes128>, 16>
        )
        .cases(beyond_64_kib),
    ];
    let entries = short.into_iter().chain(long);
    entries
        .map(|entry| entry.on(&[MSP430, AVR]).scenario())
        .collect()
}

fn peers() -> Vec<Entry> {
    let entries = [
        entry!("rustcrypto-ctr", modes::PeerStream<aes::Aes128Enc>),
        entry!("rustcrypto-cmac", modes::Tagger<cmac::Cmac<aes::Aes128Enc>>),
        entry!("rustcrypto-ccm", Aead<ccm::Ccm<aes::Aes128Enc, U16, U13>>),
        entry!("rustcrypto-gcm", Aead<aes_gcm::AesGcm<aes::Aes128Enc, U12>>),
        entry!("rustcrypto-ocb3", Aead<ocb3::Ocb3<aes::Aes128>>),
        entry!("rustcrypto-eax", Aead<eax::Eax<aes::Aes128Enc>>),
    ];
    entries.map(|entry| entry.on(&[MSP430, AVR]).peer()).into()
}
