//! The AES accelerator, alone and under each mode. The host answers with `aes16`.

use fastrand::Rng;

use super::Entry;
use super::aes::FIPS_197;
use super::modes::{CTR_VECTOR, counter_carries, secret_counter_carries, wide_counter_carries};
use crate::case::Case;
use crate::target::{CC430, FR5969};

/// An entry for a cipher of `accelerator`, or a mode over it, with `aes16`'s as its twin.
macro_rules! over {
    ($name:expr, $cipher:ident like $twin:ident) => {
        entry!($name, Block<accelerator::Over<accelerator::$cipher>>, like Block<aes16::$twin>)
            .answers(FIPS_197)
    };
    ($name:expr, $cipher:ident like $twin:ident, Ctr) => {
        entry!(
            $name,
            modes::Stream<accelerator::Over<accelerator::$cipher>>,
            like modes::Stream<aes16::$twin>
        )
    };
    ($name:expr, $cipher:ident like $twin:ident, Cmac) => {
        entry!(
            $name,
            modes::CmacTags<accelerator::Over<accelerator::$cipher, ae_modes::Cmac<accelerator::$cipher>>>,
            like modes::CmacTags<ae_modes::Cmac<aes16::$twin>>
        )
    };
    ($name:expr, $cipher:ident like $twin:ident, $mode:ident $(, $size:ident)*) => {
        entry!(
            $name,
            Aead<accelerator::Over<accelerator::$cipher, ae_modes::$mode<accelerator::$cipher $(, $size)*>>>,
            like Aead<ae_modes::$mode<aes16::$twin $(, $size)*>>
        )
    };
}

/// An entry for a subject with two keys. The second cipher of the pair is like `$twin`.
macro_rules! two_keys {
    ($name:expr, $subject:ident, $pair:ident like $twin:ident) => {
        entry!(
            $name,
            accelerator::$subject<accelerator::$pair>,
            like accelerator::$subject<accelerator::SoftwarePair<aes16::$twin>>
        )
    };
}

pub(super) fn entries() -> Vec<Entry> {
    let cc430 = [cc430_blocks(), cc430_modes(), in_pieces(), block_by_block()]
        .into_iter()
        .flatten();
    let cc430 = cc430.map(|entry| entry.on(&[CC430]));
    let fr5969 = fr5969().into_iter().map(|entry| entry.on(&[FR5969]));
    cc430.chain(fr5969).map(Entry::cache_safe).collect()
}

/// Budgets in cycles a byte, for 16 bytes and for 4 KiB.
fn per_byte(encrypt: [u32; 2], decrypt: [u32; 2]) -> [(&'static str, u32); 4] {
    [
        ("encrypt-16", encrypt[0]),
        ("encrypt-4096", encrypt[1]),
        ("decrypt-16", decrypt[0]),
        ("decrypt-4096", decrypt[1]),
    ]
}

fn cc430_blocks() -> Vec<Entry> {
    vec![
        over!("cc430-aes128", Cc430Aes like Aes128)
            .budget(
                CC430,
                &[("encrypt", 275), ("decrypt", 425), ("rom-both", 600)],
            )
            .variant(),
        entry!(
            "cc430-aes128-derived",
            BlockDec<accelerator::Derived<accelerator::Cc430Aes>>,
            like BlockDec<aes16::Aes128>
        )
        .budget(CC430, &[("decrypt", 275)])
        // The subject moves a cipher that it has used.
        .keeps_its_key()
        .answers(FIPS_197)
        .variant(),
        entry!(
            "cc430-start-finish",
            accelerator::StartFinish<accelerator::Cc430Aes>,
            like Block<aes16::Aes128>
        )
        .budget(CC430, &[("encrypt", 285)])
        .answers(FIPS_197),
        entry!(
            "cc430-abandoned-blocks",
            accelerator::Abandoning<accelerator::Cc430Aes>,
            like Block<aes16::Aes128>
        )
        .answers(FIPS_197)
        .scenario(),
        two_keys!("cc430-turns", Script, Cc430Pair like Aes128).scenario(),
    ]
}

fn cc430_modes() -> Vec<Entry> {
    vec![
        entry!(
            "cc430-ctr128",
            modes::Stream<accelerator::Over<accelerator::Cc430Aes>, U16>,
            like modes::Stream<aes16::Aes128, U16>
        )
        .cases(wide_counter_carries)
        .variant(),
        entry!(
            "cc430-gcm-any",
            modes::GcmOf<accelerator::Over<accelerator::Cc430Aes, ae_modes::AnyGcm<accelerator::Cc430Aes>>, 1, 12>,
            like modes::GcmOf<ae_modes::AnyGcm<aes16::Aes128>, 1, 12>
        )
        .vectors("aes-gcm.txt")
        .scenario(),
        over!("cc430-ctr", Cc430Aes like Aes128, Ctr).budget(CC430, &per_byte([26, 14], [26, 14])).budget(CC430, &[("rom-both", 1060), ("ram", 110), ("call-site", 100)])
            .answers(CTR_VECTOR)
            .cases(counter_carries)
            .every_length()
            .variant(),
        over!("cc430-ccm", Cc430Aes like Aes128, Ccm, U16, U13).budget(CC430, &per_byte([81, 28], [80, 28])).budget(CC430, &[("rom-both", 1400), ("ram", 116), ("call-site", 88)]).every_length(),
        over!("cc430-ccm-tag8", Cc430Aes like Aes128, Ccm, U8, U13)
            .vectors("aes-ccm.txt")
            .variant(),
        over!("cc430-gcm", Cc430Aes like Aes128, Gcm).budget(CC430, &per_byte([174, 66], [169, 66])).budget(CC430, &[("rom-both", 3180), ("ram", 660), ("call-site", 100), ("encrypt-4096-odd", 73), ("decrypt-4096-odd", 73)])
            .vectors("aes-gcm.txt")
            .every_length(),
        over!("cc430-sgcm", Cc430Aes like Aes128, SgcmMpy32).budget(CC430, &per_byte([130, 42], [125, 42])).budget(CC430, &[("rom-both", 2350), ("ram", 234), ("call-site", 100), ("set-up", 1600)])
            .every_length()
            .variant(),
        over!("cc430-ocb3", Cc430Aes like Aes128, Ocb3).budget(CC430, &per_byte([102, 17], [118, 17])).budget(CC430, &[("rom-both", 2180), ("ram", 412), ("call-site", 108), ("set-up", 2500)])
            .vectors("aes-ocb3.txt")
            .every_length(),
        over!("cc430-eax", Cc430Aes like Aes128, Eax).budget(CC430, &per_byte([121, 28], [122, 28]))
            .vectors("aes-eax.txt")
            .cases(secret_counter_carries)
            .every_length()
            .variant(),
        over!("cc430-cmac", Cc430Aes like Aes128, Cmac).budget(CC430, &per_byte([46, 14], [44, 14]))
            .vectors("aes-cmac.txt")
            .every_length()
            .variant(),
        // This hash takes turns with the module, in the kernel that software ciphers use.
        over!("cc430-small-gcm", Cc430Aes like Aes128, SmallGcm).vectors("aes-gcm.txt").scenario(),
        two_keys!("cc430-displaced", Displaced, Cc430Pair like Aes128).scenario(),
        two_keys!("cc430-two-keys", CtrThenCmac, Cc430Pair like Aes128).keeps_its_key(),
        entry!(
            "cc430-ccm-star",
            modes::Star<accelerator::Over<accelerator::Cc430Aes, ae_modes::CcmStar<accelerator::Cc430Aes>>, 8>,
            like modes::Star<ae_modes::CcmStar<aes16::Aes128>, 8>
        )
        .vectors("aes-ccm.txt")
        .scenario(),
    ]
}

/// Bulk operations that take up where others left off, as far as the end of OCB's table.
fn in_pieces() -> Vec<Entry> {
    macro_rules! pieces {
        ($name:literal, $subject:ident<$mode:ident $(, $size:ident)*; $repeats:literal>) => {
            entry!(
                $name,
                modes::$subject<
                    accelerator::Over<accelerator::Cc430Aes, ae_modes::$mode<accelerator::Cc430Aes $(, $size)*>>,
                    $repeats,
                >,
                like modes::$subject<ae_modes::$mode<aes16::Aes128 $(, $size)*>, $repeats>
            )
            .scenario()
        };
    }
    vec![
        pieces!("cc430-ccm-pieces", CcmInPieces<Ccm, U8, U13; 0>),
        pieces!("cc430-ocb3-pieces", InPieces<Ocb3; 0>),
        pieces!("cc430-ocb3-long", InPieces<Ocb3; 16>)
            .cases(|shape| vec![Case::random(shape, &mut Rng::with_seed(5), 4095, 70)]),
    ]
}

/// What the overlap gains.
fn block_by_block() -> Vec<Entry> {
    let entries = [
        over!("cc430-ctr-blockwise", Blockwise like Aes128, Ctr)
            .budget(CC430, &per_byte([42, 27], [42, 27])),
        over!("cc430-ccm-blockwise", Blockwise like Aes128, Ccm, U16, U13),
        over!("cc430-gcm-blockwise", Blockwise like Aes128, Gcm),
        over!("cc430-sgcm-blockwise", Blockwise like Aes128, SgcmMpy32),
        over!("cc430-ocb3-blockwise", Blockwise like Aes128, Ocb3)
            .budget(CC430, &per_byte([120, 35], [138, 35])),
    ];
    entries.map(Entry::variant).into()
}

fn fr5969() -> Vec<Entry> {
    let measured = [
        over!("fr5969-aes128", FrAes128 like Aes128),
        over!("fr5969-aes192", FrAes192 like Aes192),
        over!("fr5969-aes256", FrAes256 like Aes256),
        over!("fr5969-ctr", FrAes128 like Aes128, Ctr),
        over!("fr5969-ccm", FrAes128 like Aes128, Ccm, U16, U13)
            .budget(FR5969, &per_byte([88, 28], [89, 28])),
        over!("fr5969-gcm", FrAes128 like Aes128, Gcm).vectors("aes-gcm.txt"),
        over!("fr5969-sgcm", FrAes128 like Aes128, SgcmMpy32),
        over!("fr5969-ocb3", FrAes128 like Aes128, Ocb3).vectors("aes-ocb3.txt"),
        over!("fr5969-eax", FrAes128 like Aes128, Eax).vectors("aes-eax.txt"),
        over!("fr5969-cmac", FrAes128 like Aes128, Cmac)
            .budget(FR5969, &per_byte([46, 13], [44, 13]))
            .vectors("aes-cmac.txt")
            .every_length(),
        over!("fr5969-ccm-aes256", FrAes256 like Aes256, Ccm, U16, U12).vectors("aes-ccm.txt"),
    ];
    let unlisted = [
        over!("fr5969-ocb3-aes192", FrAes192 like Aes192, Ocb3).every_length(),
        two_keys!("fr5969-turns", Script, MixedPair like Aes256).scenario(),
        entry!(
            "fr5969-abandoned-blocks",
            accelerator::Abandoning<accelerator::FrAes256>,
            like Block<aes16::Aes256>
        )
        .answers(FIPS_197)
        .scenario(),
    ];
    let measured = measured.into_iter().map(Entry::variant);
    measured.chain(unlisted.map(Entry::unlisted)).collect()
}
