//! `aes16`: fast, balanced, cache-safe, compact and in flash.

mod cache_safe;
mod modes;

use cipher16_benches::Shape;
use cipher16_benches::aes_kernels::constant_key;
use fastrand::Rng;

use super::Entry;
use crate::case::Case;
use crate::target::{ATMEGA328P, ATTINY85, AVR, G2553, MSP430};

/// FIPS-197, appendix C.
pub(super) const FIPS_197: &str = "
    Key = 000102030405060708090a0b0c0d0e0f
    PT = 00112233445566778899aabbccddeeff
    CT = 69c4e0d86a7b0430d8cdb78070b4c55a

    Key = 000102030405060708090a0b0c0d0e0f1011121314151617
    PT = 00112233445566778899aabbccddeeff
    CT = dda97ca4864cdfe06eaf70a0ec0d7191

    Key = 000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f
    PT = 00112233445566778899aabbccddeeff
    CT = 8ea2b7ca516745bfeafc49904b496089
";

const KEY_128: &[u8] = &constant_key::<16>();
const KEY_192: &[u8] = &constant_key::<24>();
const KEY_256: &[u8] = &constant_key::<32>();

pub(super) fn entries() -> Vec<Entry> {
    let blocks = [stored(), balanced(), compact(), in_flash(), conversions()]
        .into_iter()
        .flatten();
    blocks
        .map(|entry| entry.answers(FIPS_197))
        .chain(internals())
        .chain(peers())
        .chain(modes::entries())
        .chain(cache_safe::entries())
        .collect()
}

fn stored() -> Vec<Entry> {
    vec![
        entry!("aes128-enc", BlockEnc<aes16::Aes128Enc>)
            .budget(
                MSP430,
                &[("encrypt", 1585), ("encrypt-odd", 1670), ("set-up", 910)],
            )
            .budget(
                MSP430,
                &[
                    ("rom", 3340),
                    ("state", 176),
                    ("stack", 28),
                    ("set-up-stack", 24),
                ],
            )
            .variant(),
        entry!("aes128-dec", BlockDec<aes16::Aes128Dec>)
            .budget(
                MSP430,
                &[("state", 176), ("set-up", 2500), ("set-up-stack", 32)],
            )
            .variant(),
        entry!("aes128", Block<aes16::Aes128>)
            .budget(
                MSP430,
                &[("encrypt", 1585), ("decrypt", 1610), ("decrypt-odd", 1695)],
            )
            .budget(MSP430, &[("rom-both", 6640), ("set-up-stack", 40)])
            .budget(
                AVR,
                &[
                    ("encrypt", 2000),
                    ("decrypt", 2210),
                    ("rom", 1080),
                    ("set-up", 840),
                ],
            )
            .fits(&[ATTINY85, ATMEGA328P]),
        entry!("aes192", Block<aes16::Aes192>)
            .budget(MSP430, &[("encrypt", 1865), ("decrypt", 1890)])
            .variant(),
        entry!("aes256", Block<aes16::Aes256>)
            .budget(
                MSP430,
                &[("encrypt", 2145), ("decrypt", 2170), ("set-up-stack", 40)],
            )
            .budget(AVR, &[("encrypt", 2755), ("decrypt", 3060)]),
    ]
}

fn balanced() -> Vec<Entry> {
    vec![
        entry!("aes128-balanced-enc", BlockEnc<aes16::balanced::Aes128Enc>)
            .on(&[MSP430])
            .budget(MSP430, &[("encrypt", 1870), ("rom", 1900), ("stack", 22)])
            .variant(),
        entry!("aes128-balanced", Block<aes16::balanced::Aes128>)
            .on(&[MSP430])
            .budget(
                MSP430,
                &[("decrypt", 1855), ("rom-both", 4010), ("set-up-stack", 38)],
            ),
        entry!("aes192-balanced", Block<aes16::balanced::Aes192>)
            .on(&[MSP430])
            .variant(),
        entry!("aes256-balanced", Block<aes16::balanced::Aes256>)
            .on(&[MSP430])
            .variant(),
    ]
}

/// A block cipher in flash, which answers as the same type in RAM.
macro_rules! in_flash {
    ($name:literal, $adapter:ident<$cipher:ty>, $key:ident) => {
        entry!($name, $adapter<aes_kernels::FromFlash<$cipher>>, like $adapter<$cipher>)
            .constant_key($key)
            .on(&[MSP430, AVR])
    };
}

fn in_flash() -> Vec<Entry> {
    vec![
        in_flash!("aes128-in-flash-enc", BlockEnc<aes16::Aes128Enc>, KEY_128)
            .budget(MSP430, &[("encrypt", 1585), ("rom", 3220), ("ram", 30)])
            .budget(AVR, &[("encrypt", 2260), ("rom", 1180), ("ram", 22)])
            .variant(),
        in_flash!("aes128-in-flash", Block<aes16::Aes128>, KEY_128).fits(&[G2553, ATTINY85]),
        in_flash!("aes192-in-flash-dec", BlockDec<aes16::Aes192Dec>, KEY_192).unlisted(),
        in_flash!("aes256-in-flash", Block<aes16::Aes256>, KEY_256).unlisted(),
        in_flash!(
            "aes192-balanced-in-flash",
            Block<aes16::balanced::Aes192>,
            KEY_192
        )
        .unlisted(),
    ]
}

fn compact() -> Vec<Entry> {
    vec![
        entry!("aes128-compact-enc", BlockEnc<aes16::compact::Aes128Enc>)
            .budget(MSP430, &[("encrypt", 3370), ("rom", 745)])
            .budget(MSP430, &[("state", 16), ("stack", 36)])
            .budget(AVR, &[("encrypt", 2750), ("kernel-rom", 900), ("ram", 58)])
            .variant(),
        entry!("aes128-compact", Block<aes16::compact::Aes128>)
            .fits(&[G2553, ATTINY85, ATMEGA328P])
            .budget(MSP430, &[("encrypt", 3370), ("decrypt", 5900)])
            .budget(MSP430, &[("rom", 920), ("rom-both", 1690), ("state", 32)])
            .budget(
                AVR,
                &[
                    ("encrypt", 2750),
                    ("decrypt", 5440),
                    ("rom-both", 1835),
                    ("ram", 87),
                ],
            ),
        entry!("aes192-compact", Block<aes16::compact::Aes192>)
            .budget(MSP430, &[("encrypt", 5200), ("decrypt", 7150)])
            .variant(),
        entry!("aes256-compact", Block<aes16::compact::Aes256>)
            .fits(&[G2553, ATTINY85, ATMEGA328P])
            .budget(MSP430, &[("encrypt", 6100), ("decrypt", 8400)]),
    ]
}

/// Each kind of type that `From` builds, and `Clone`.
fn conversions() -> Vec<Entry> {
    [
        entry!("aes256-cloned", Block<aes_kernels::Cloned<aes16::Aes256>>),
        entry!(
            "aes128-compact-cloned",
            Block<aes_kernels::Cloned<aes16::compact::Aes128>>
        ),
        entry!(
            "aes128-balanced-converted",
            Block<aes_kernels::Converted<aes16::balanced::Aes128Enc, aes16::balanced::Aes128>>
        ),
        entry!(
            "aes128-converted",
            Block<aes_kernels::Converted<aes16::Aes128Enc, aes16::Aes128>>
        ),
        entry!(
            "aes256-dec-converted",
            BlockDec<aes_kernels::Converted<aes16::Aes256Enc, aes16::Aes256Dec>>
        ),
        entry!(
            "aes128-compact-converted",
            Block<aes_kernels::Converted<aes16::compact::Aes128Enc, aes16::compact::Aes128>>
        ),
        entry!(
            "aes192-compact-dec-converted",
            BlockDec<aes_kernels::Converted<aes16::compact::Aes192Enc, aes16::compact::Aes192Dec>>
        ),
    ]
    .map(|entry| entry.on(&[MSP430, AVR]).unlisted())
    .into()
}

fn internals() -> [Entry; 5] {
    let streams = |entry: Entry| entry.on(&[MSP430, AVR]).cases(counter_pages);
    [
        streams(
            entry!("aes128-public-counter", aes_kernels::CounterStream<aes16::Aes128Enc, false>),
        ),
        streams(
            entry!("aes256-secret-counter", aes_kernels::CounterStream<aes16::Aes256Enc, true>),
        ),
        // The MSP430 runs the same kernels from flash as from RAM.
        entry!(
            "aes128-in-flash-public-counter",
            aes_kernels::CounterStream<aes_kernels::FromFlash<aes16::Aes128Enc>, false>,
            like aes_kernels::CounterStream<aes16::Aes128Enc, false>
        )
        .constant_key(KEY_128)
        .on(&[AVR])
        .cases(counter_pages),
        entry!(
            "aes256-in-flash-secret-counter",
            aes_kernels::CounterStream<aes_kernels::FromFlash<aes16::Aes256Enc>, true>,
            like aes_kernels::CounterStream<aes16::Aes256Enc, true>
        )
        .constant_key(KEY_256)
        .on(&[AVR])
        .cases(counter_pages),
        entry!("aes128-wiped", aes_kernels::Wiped).on(&[MSP430]),
    ]
    .map(Entry::scenario)
}

/// Runs that end before, at and past the end of a page of 256 counters, where the kernels' caches
/// go stale, with a carry that stops at once, goes far or wraps the counter.
fn counter_pages(shape: &Shape) -> Vec<Case> {
    let rng = &mut Rng::with_seed(0x100);
    let short =
        (1..=5).flat_map(|blocks| (0..=blocks).map(move |last| (blocks, 0xff - last as u8)));
    let long = [(256, 0), (256, 1), (257, 0), (257, 0xff), (515, 0xfe)];
    let mut cases = Vec::new();
    for (blocks, last_byte) in short.chain(long) {
        for carrying in [0, 1, 8, 15] {
            let mut case = Case::random(shape, rng, 0, 16 * blocks);
            case.nonce[15 - carrying..].fill(0xff);
            case.nonce[15] = last_byte;
            case.origin = format!("{blocks} blocks from the counter {:02x?}", case.nonce);
            cases.push(case);
        }
    }
    cases
}

fn peers() -> [Entry; 3] {
    [
        entry!("rustcrypto-aes128", Block<aes::Aes128>).on(&[MSP430, AVR]),
        entry!("rustcrypto-aes192", Block<aes::Aes192>).on(&[MSP430]),
        entry!("rustcrypto-aes256", Block<aes::Aes256>).on(&[MSP430]),
    ]
    .map(Entry::peer)
}
