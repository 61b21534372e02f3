//! The modes over the balanced AES and over keys in flash, and the AES that takes any key.

use super::{FIPS_197, KEY_128};
use crate::catalog::Entry;
use crate::catalog::modes::CTR_VECTOR;
use crate::target::{ATTINY85, AVR, G2553, MSP430};

pub(super) fn entries() -> Vec<Entry> {
    let in_flash = in_flash()
        .into_iter()
        .map(|entry| entry.constant_key(KEY_128));
    balanced()
        .into_iter()
        .chain(in_flash)
        .chain(any_key())
        .collect()
}

/// Budgets for both directions: cycles a byte at 16 B and 4 KiB, then bytes of ROM.
pub(super) fn ceilings(short: u32, long: u32, rom: u32) -> [(&'static str, u32); 5] {
    [
        ("encrypt-16", short),
        ("decrypt-16", short),
        ("encrypt-4096", long),
        ("decrypt-4096", long),
        ("rom-both", rom),
    ]
}

/// The budgets beat the software rows of Gouvêa and López: less ROM, 1.15 times their speed at 4 KiB,
/// and no slower at 16 bytes.
fn balanced() -> Vec<Entry> {
    vec![
        entry!("ctr-balanced", modes::Stream<aes16::balanced::Aes128Enc>)
            .answers(CTR_VECTOR)
            .on(&[MSP430])
            .budget(MSP430, &ceilings(195, 167, 3033))
            .variant(),
        entry!(
            "ccm-balanced",
            Aead<ae_modes::Ccm<aes16::balanced::Aes128Enc, U16, U13>>
        )
        .on(&[MSP430, AVR])
        .budget(MSP430, &ceilings(778, 326, 3997))
        .variant(),
        entry!(
            "gcm-balanced",
            Aead<ae_modes::Gcm<aes16::balanced::Aes128Enc>>
        )
        .vectors("aes-gcm.txt")
        .on(&[MSP430])
        .budget(MSP430, &ceilings(696, 273, 7583))
        .variant(),
        entry!(
            "sgcm-mpy32-balanced",
            Aead<ae_modes::SgcmMpy32<aes16::balanced::Aes128Enc>>
        )
        .on(&[MSP430])
        .budget(MSP430, &ceilings(567, 217, 5075))
        .variant(),
        entry!(
            "ocb3-balanced",
            Aead<ae_modes::Ocb3<aes16::balanced::Aes128>>
        )
        .vectors("aes-ocb3.txt")
        .on(&[MSP430])
        .budget(MSP430, &ceilings(469, 178, 7583))
        .variant(),
    ]
}

/// A mode over a cipher in flash, which answers as it does over the same type in RAM.
macro_rules! in_flash {
    ($name:literal, $mode:ident<$cipher:ty $(, $size:ident)*>) => {
        entry!(
            $name,
            Aead<aes_kernels::FromFlash<$cipher, ae_modes::$mode<aes16::InFlash<$cipher> $(, $size)*>>>,
            like Aead<ae_modes::$mode<$cipher $(, $size)*>>
        )
    };
}

fn in_flash() -> Vec<Entry> {
    vec![
        in_flash!("ccm-in-flash", Ccm<aes16::Aes128Enc, U16, U13>)
            .on(&[MSP430, AVR])
            .fits(&[G2553, ATTINY85])
            .budget(
                MSP430,
                &[("ram", 150), ("encrypt-4096", 180), ("decrypt-4096", 180)],
            )
            .budget(
                AVR,
                &[("ram", 156), ("encrypt-4096", 255), ("decrypt-4096", 255)],
            )
            .variant(),
        in_flash!("ccm-balanced-in-flash", Ccm<aes16::balanced::Aes128Enc, U16, U13>)
            .on(&[MSP430])
            .fits(&[G2553])
            .variant(),
        in_flash!("ocb3-in-flash", Ocb3<aes16::Aes128>)
            .on(&[MSP430, AVR])
            .vectors("aes-ocb3.txt")
            .unlisted(),
    ]
}

fn any_key() -> [Entry; 3] {
    [
        entry!("aes-any-128", Block<modes::AnyKey<aes16::AnyAes, U16>>),
        entry!("aes-any-192", Block<modes::AnyKey<aes16::AnyAes, U24>>),
        entry!(
            "aes-any-256-dec",
            BlockDec<modes::AnyKey<aes16::AnyAesDec, U32>>
        ),
    ]
    .map(|entry| entry.answers(FIPS_197).on(&[MSP430, AVR]).unlisted())
}
