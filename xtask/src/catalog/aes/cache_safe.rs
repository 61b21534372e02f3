//! `aes16::cache_safe`, alone and under every mode. Only the MSP430 has code of its own for it.

use super::FIPS_197;
use super::modes::ceilings;
use crate::catalog::Entry;
use crate::catalog::modes::CTR_VECTOR;
use crate::target::MSP430;

pub(super) fn entries() -> impl Iterator<Item = Entry> {
    let blocks = blocks().into_iter().chain(conversions());
    blocks
        .map(|entry| entry.answers(FIPS_197))
        .chain(modes())
        .map(|entry| entry.on(&[MSP430]).cache_safe())
}

fn blocks() -> [Entry; 5] {
    [
        entry!(
            "aes128-cache-safe-enc",
            BlockEnc<aes16::cache_safe::Aes128Enc>
        )
        .budget(
            MSP430,
            &[
                ("encrypt", 2000),
                ("set-up", 2720),
                ("rom", 1150),
                ("ram", 472),
            ],
        )
        .variant(),
        entry!(
            "aes128-cache-safe-dec",
            BlockDec<aes16::cache_safe::Aes128Dec>
        )
        .budget(MSP430, &[("rom", 1620), ("ram", 474)])
        .variant(),
        entry!("aes128-cache-safe", Block<aes16::cache_safe::Aes128>).budget(
            MSP430,
            &[
                ("encrypt", 2000),
                ("decrypt", 2810),
                ("rom-both", 2150),
                ("ram", 740),
            ],
        ),
        entry!("aes192-cache-safe", Block<aes16::cache_safe::Aes192>).variant(),
        entry!("aes256-cache-safe", Block<aes16::cache_safe::Aes256>)
            .budget(MSP430, &[("encrypt", 2750), ("decrypt", 3925)])
            .variant(),
    ]
}

fn conversions() -> [Entry; 3] {
    [
        entry!(
            "aes128-cache-safe-cloned",
            Block<aes_kernels::Cloned<aes16::cache_safe::Aes128>>
        ),
        entry!(
            "aes128-cache-safe-converted",
            Block<aes_kernels::Converted<aes16::cache_safe::Aes128Enc, aes16::cache_safe::Aes128>>
        ),
        entry!(
            "aes256-cache-safe-dec-converted",
            BlockDec<
                aes_kernels::Converted<aes16::cache_safe::Aes256Enc, aes16::cache_safe::Aes256Dec>,
            >
        ),
    ]
    .map(Entry::unlisted)
}

fn modes() -> Vec<Entry> {
    vec![
        entry!(
            "ccm-cache-safe",
            Aead<ae_modes::Ccm<aes16::cache_safe::Aes128Enc, U16, U13>>
        )
        .budget(MSP430, &ceilings(565, 265, 2520))
        .budget(MSP430, &[("ram", 590)]),
        entry!(
            "gcm-cache-safe",
            Aead<ae_modes::Gcm<aes16::cache_safe::Aes128Enc>>
        )
        .vectors("aes-gcm.txt")
        .variant(),
        entry!(
            "ocb3-cache-safe",
            Aead<ae_modes::Ocb3<aes16::cache_safe::Aes128>>
        )
        .vectors("aes-ocb3.txt")
        .variant(),
        entry!(
            "ctr-cache-safe",
            modes::Stream<aes16::cache_safe::Aes128Enc>
        )
        .answers(CTR_VECTOR)
        .unlisted(),
        entry!(
            "cmac-cache-safe",
            modes::CmacTags<ae_modes::Cmac<aes16::cache_safe::Aes128Enc>>
        )
        .vectors("aes-cmac.txt")
        .unlisted(),
        entry!(
            "eax-cache-safe",
            Aead<ae_modes::Eax<aes16::cache_safe::Aes128Enc>>
        )
        .vectors("aes-eax.txt")
        .unlisted(),
        entry!(
            "gcm-small-cache-safe",
            Aead<ae_modes::SmallGcm<aes16::cache_safe::Aes128Enc>>
        )
        .vectors("aes-gcm.txt")
        .unlisted(),
        entry!(
            "sgcm-cache-safe",
            Aead<ae_modes::Sgcm<aes16::cache_safe::Aes128Enc>>
        )
        .unlisted(),
        entry!(
            "sgcm-mpy32-cache-safe",
            Aead<ae_modes::SgcmMpy32<aes16::cache_safe::Aes128Enc>>
        )
        .uses_peripheral()
        .unlisted(),
    ]
}
