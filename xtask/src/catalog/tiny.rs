//! `aes16::tiny`.

use cipher16_benches::Shape;
use fastrand::Rng;

use super::Entry;
use super::aes::FIPS_197;
use crate::case::Case;
use crate::target::{ATTINY85, AVR, CORTEX_M0, Cpu, G2553, MSP430, Target};

/// The most that Rust may add to a block cipher's kernel: key set-up, and the caller's frame.
fn glue(target: &Target) -> u32 {
    match target.cpu {
        Cpu::Msp430 => 88,
        Cpu::Avr => 116,
        Cpu::CortexM0 => 64,
    }
}

/// The bytes of the kernel that opening adds on AVR.
const TAG_COMPARISON: u32 = 42;

/// Ceilings: bytes of kernel, bytes of RAM, and the cycles of two workloads.
type Budget = (u32, u32, [u32; 2]);

#[rustfmt::skip]
pub(super) fn entries() -> Vec<Entry> {
    // The budgets are for the MSP430, the ATtiny85 and the Cortex-M0.
    vec![
        encrypt(entry!("tiny-enc", BlockEnc<aes16::tiny::Aes128Enc>).cache_safe().fits(&[AVR, G2553]),
            (252, 90, 353_000), (204, 62, 235_500), 206),
        encrypt(entry!("tiny-unrolled2-enc", BlockEnc<aes16::tiny::unrolled2::Aes128Enc>).variant(),
            (268, 90, 307_500), (216, 62, 202_000), 224),
        encrypt(entry!("tiny-unrolled4-enc", BlockEnc<aes16::tiny::unrolled4::Aes128Enc>).variant(),
            (300, 90, 284_500), (240, 62, 185_500), 260),
        encrypt(entry!("tiny-unrolled8-enc", BlockEnc<aes16::tiny::unrolled8::Aes128Enc>).variant(),
            (358, 90, 261_500), (288, 62, 174_500), 326),
        encrypt(entry!("tiny-table-enc", BlockEnc<aes16::tiny::table::Aes128Enc>).variant(),
            (440, 84, 10_600), (424, 62, 8_800), 404),

        both(entry!("tiny-both", Block<aes16::tiny::Aes128>).cache_safe().fits(&[AVR, G2553]),
            (392, 86, [350_000, 465_500]), (304, 65, [248_000, 306_500])),
        both(entry!("tiny-unrolled2-both", Block<aes16::tiny::unrolled2::Aes128>).variant(),
            (408, 86, [305_500, 406_500]), (316, 65, [214_500, 266_000])),
        both(entry!("tiny-unrolled4-both", Block<aes16::tiny::unrolled4::Aes128>).variant(),
            (440, 86, [283_000, 377_000]), (340, 65, [197_500, 246_000])),
        both(entry!("tiny-unrolled8-both", Block<aes16::tiny::unrolled8::Aes128>).variant(),
            (498, 86, [260_500, 347_500]), (386, 65, [186_500, 232_500])),
        both(entry!("tiny-table-both", Block<aes16::tiny::table::Aes128>).fits(&[AVR]),
            (816, 80, [11_800, 21_500]), (812, 62, [8_800, 13_450])),

        gcm(entry!("tiny-gcm", Aead<aes16::tiny::Aes128Gcm>).cache_safe().variant(),
            Some((586, 168, [70_800, 40_600])), (496, 124, [47_700, 27_400])),
        gcm(entry!("tiny-unrolled2-gcm", Aead<aes16::tiny::unrolled2::Aes128Gcm>).variant(),
            None, (508, 124, [41_400, 23_900])),
        gcm(entry!("tiny-unrolled4-gcm", Aead<aes16::tiny::unrolled4::Aes128Gcm>).variant(),
            None, (532, 124, [38_200, 22_200])),
        gcm(entry!("tiny-unrolled8-gcm", Aead<aes16::tiny::unrolled8::Aes128Gcm>).variant(),
            None, (580, 124, [36_200, 21_000])),
        gcm(entry!("tiny-table-gcm", Aead<aes16::tiny::table::Aes128Gcm>).fits(&[AVR]).cases(long_message),
            Some((774, 162, [6_600, 4_900])), (716, 124, [5_150, 3_800])),
    ]
}

fn encrypt(
    entry: Entry,
    msp430: (u32, u32, u32),
    attiny: (u32, u32, u32),
    cortex_m0: u32,
) -> Entry {
    let size = |target, kernel| [("kernel-rom", kernel), ("rom", kernel + glue(target))];
    let mut entry = entry.answers(FIPS_197).on(&[MSP430, ATTINY85, CORTEX_M0]);
    for (target, (kernel, ram, cycles)) in [(MSP430, msp430), (ATTINY85, attiny)] {
        entry = entry
            .budget(target, &size(target, kernel))
            .budget(target, &[("ram", ram), ("encrypt", cycles)]);
    }
    entry.budget(CORTEX_M0, &size(CORTEX_M0, cortex_m0))
}

fn both(entry: Entry, msp430: Budget, attiny: Budget) -> Entry {
    let mut entry = entry.answers(FIPS_197).on(&[MSP430, ATTINY85, CORTEX_M0]);
    for (target, (kernel, ram, [encrypt, decrypt])) in [(MSP430, msp430), (ATTINY85, attiny)] {
        let sizes = [
            ("kernel-rom-both", kernel),
            ("rom-both", kernel + glue(target)),
            ("ram", ram),
        ];
        entry = entry
            .budget(target, &sizes)
            .budget(target, &[("encrypt", encrypt), ("decrypt", decrypt)]);
    }
    entry
}

/// Without a budget for the MSP430 it is only tested there: a computed S-box takes long to simulate
/// over the 4 KiB that would be measured.
fn gcm(entry: Entry, msp430: Option<Budget>, attiny: Budget) -> Entry {
    let ceilings = |(kernel, ram, [short, longer]): Budget| {
        [
            // The one kernel serves both directions. Opening adds only the shared tag comparison.
            ("kernel-rom", kernel),
            ("ram", ram),
            ("encrypt-16", short),
            ("encrypt-48", longer),
        ]
    };
    let entry = entry
        .vectors("aes-gcm.txt")
        .budget(ATTINY85, &ceilings(attiny))
        .budget(ATTINY85, &[("rom-both", attiny.0 + TAG_COMPARISON + 350)]);
    match msp430 {
        Some(budget) => entry
            .on(&[MSP430, ATTINY85, CORTEX_M0])
            .budget(MSP430, &ceilings(budget)),
        None => entry.on(&[ATTINY85]).fits(&[G2553]),
    }
}

/// Carries into the counter's second byte, and the third byte of a length in bits.
fn long_message(shape: &Shape) -> Vec<Case> {
    vec![Case::random(shape, &mut Rng::with_seed(1), 300, 8200)]
}
