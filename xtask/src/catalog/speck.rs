//! `speck16`: each parameter set unrolled, balanced, looped and portable.

use super::Entry;
use crate::target::{ATMEGA328P, ATTINY85, AVR, G2553, MSP430};

/// One set of each word size, and among them every key length in words, goes through every build.
const IN_EVERY_BUILD: [&str; 5] = [
    "speck32-64",
    "speck48-72",
    "speck64-96",
    "speck96-144",
    "speck128-128",
];

/// Cycles to encrypt and to decrypt, and bytes of the kernels for the key schedule and encryption.
type Ceilings = [u32; 3];

macro_rules! sets {
    ($($name:literal $set:ident $([$($ceiling:literal),+])+)+) => {
        [$(set(
            [
                entry!($name, Block<speck16::$set>),
                entry!(concat!($name, "-balanced"), Block<speck16::balanced::$set>),
                entry!(concat!($name, "-looped"), Block<speck16::looped::$set>),
                entry!(concat!($name, "-portable"), Block<speck16::portable::$set>),
            ],
            [$([$($ceiling),+]),+],
        )),+]
    };
}

fn set([unrolled, balanced, looped, portable]: [Entry; 4], ceilings: [Ceilings; 6]) -> [Entry; 4] {
    let variant = |entry: Entry| entry.variant().on(&[MSP430, AVR]);
    let unrolled = if IN_EVERY_BUILD.contains(&&*unrolled.name) {
        unrolled
    } else {
        variant(unrolled)
    };
    [
        with_kernels(unrolled, ceilings[0], ceilings[1]),
        with_kernels(variant(balanced), ceilings[2], ceilings[3]),
        with_kernels(variant(looped), ceilings[4], ceilings[5]),
        variant(portable),
    ]
    .map(|entry| entry.vectors("speck.txt").cache_safe())
}

fn with_kernels(entry: Entry, msp430: Ceilings, avr: Ceilings) -> Entry {
    let named = |[encrypt, decrypt, rom]: Ceilings| {
        [
            ("encrypt", encrypt),
            ("decrypt", decrypt),
            ("kernel-rom", rom),
        ]
    };
    entry
        .fits(&[G2553, ATMEGA328P, ATTINY85])
        .budget(MSP430, &named(msp430))
        .budget(AVR, &named(avr))
}

/// Every kernel for Speck64/128 sets a key up as fast as FELICS does.
fn with_felics_set_up(entry: Entry) -> Entry {
    if !entry.name.starts_with("speck64-128") || entry.name.ends_with("portable") {
        return entry;
    }
    entry
        .budget(MSP430, &[("set-up", 1188)])
        .budget(AVR, &[("set-up", 1406)])
}

pub(super) fn entries() -> Vec<Entry> {
    // The lines of a set are unrolled, balanced and looped.
    let sets = sets! {
        //                          MSP430             AVR
        "speck32-64"   Speck32_64   [ 264,  277,  362] [ 436,  504,  818]
                                    [ 297,  343,  170] [ 492,  560,  226]
                                    [ 338,  384,  134] [ 524,  592,  154]
        "speck48-72"   Speck48_72   [ 512,  536, 1040] [ 642,  666, 1200]
                                    [ 541,  565,  266] [ 698,  722,  304]
                                    [ 582,  606,  190] [ 730,  754,  200]
        "speck48-96"   Speck48_96   [ 533,  558, 1076] [ 669,  694, 1248]
                                    [ 562,  587,  264] [ 726,  751,  304]
                                    [ 606,  631,  188] [ 761,  786,  200]
        "speck64-96"   Speck64_96   [ 653,  681, 1332] [ 975,  994,  672]
                                    [ 686,  714,  292] [ 993, 1062,  360]
                                    [ 735,  763,  206] [1074, 1102,  246]
        "speck64-128"  Speck64_128  [ 676,  705, 1388] [1007, 1030,  670]
                                    [ 707,  736,  304] [1025, 1097,  358]
                                    [ 761,  790,  220] [1113, 1142,  246]
        "speck96-96"   Speck96_96   [1027, 1064, 2052] [1523, 1553, 1708]
                                    [1063, 1121,  392] [1591, 1621,  552]
                                    [1115, 1173,  266] [1633, 1663,  364]
        "speck96-144"  Speck96_144  [1061, 1099, 2130] [1574, 1605, 1798]
                                    [1097, 1157,  408] [1643, 1674,  552]
                                    [1152, 1212,  282] [1688, 1719,  364]
        "speck128-128" Speck128_128 [1503, 1544, 2964] [2271, 2305, 2244]
                                    [1542, 1608,  498] [2347, 2381,  724]
                                    [1603, 1669,  336] [2397, 2431,  480]
        "speck128-192" Speck128_192 [1547, 1589, 3066] [2338, 2373, 2362]
                                    [1584, 1652,  518] [2413, 2448,  722]
                                    [1650, 1718,  358] [2468, 2503,  480]
        "speck128-256" Speck128_256 [1591, 1634, 3144] [2405, 2441, 2480]
                                    [1633, 1703,  518] [2487, 2523,  724]
                                    [1697, 1767,  356] [2539, 2575,  480]
    };
    let mut entries = Vec::from_iter(sets.into_iter().flatten().map(with_felics_set_up));
    let peers = [
        entry!("rustcrypto-speck32-64", Block<speck_cipher::Speck32_64>),
        entry!("rustcrypto-speck64-96", Block<speck_cipher::Speck64_96>),
        entry!("rustcrypto-speck128-128", Block<speck_cipher::Speck128_128>),
    ];
    let peers = peers.map(|entry| entry.peer().on(&[MSP430, AVR]));
    entries.extend(peers);
    entries
}
