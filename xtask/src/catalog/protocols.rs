//! The types of `docs/protocols.md` that no other family measures, and the wrappers for the older traits.

use super::Entry;
use super::aes::FIPS_197;
use crate::target::{AVR, MSP430};

pub(super) fn entries() -> Vec<Entry> {
    let entries = [
        entry!("ccm-tag4", Aead<ae_modes::Ccm<aes16::Aes128Enc, U4, U13>>).variant(),
        entry!(
            "ccm-tag4-nonce12",
            Aead<ae_modes::Ccm<aes16::Aes128Enc, U4, U12>>
        )
        .variant(),
        entry!(
            "ccm-star-tag0",
            modes::Star<ae_modes::CcmStar<aes16::Aes128Enc>, 0>
        )
        .variant(),
        entry!("gcm-tag12", Aead<ae_modes::Gcm<aes16::Aes128Enc, U12, U12>>)
            .vectors("aes-gcm.txt")
            .variant(),
        entry!("zigbee-mmo", protocols::Mmo).recipe(),
        entry!("cbc", protocols::Cbc<aes16::Aes128>).recipe(),
        entry!("cbc-enc", protocols::CbcEnc<aes16::Aes128Enc>).recipe(),
        entry!("aes-kw", protocols::KeyWrap<aes16::Aes128>).peer(),
        entry!(
            "old-cipher",
            protocols::Block04<protocols::OldKey<ae_modes::OldCipher<aes16::Aes128>>>
        )
        .answers(FIPS_197)
        .budget(MSP430, &[("rom-both", 6640), ("ram", 400)])
        .budget(AVR, &[("rom-both", 2000), ("ram", 210)])
        .recipe(),
        entry!(
            "old-aead",
            protocols::Aead05<
                protocols::OldKey<ae_modes::OldAead<ae_modes::Ccm<aes16::Aes128Enc, U8, U13>>>,
            >
        )
        .vectors("aes-ccm.txt")
        .budget(MSP430, &[("rom-both", 4700), ("ram", 316)])
        .budget(AVR, &[("rom-both", 2750), ("ram", 330)])
        .recipe(),
    ];
    entries.map(|entry| entry.on(&[MSP430, AVR])).into()
}
