//! `lightweight-ciphers`.

use super::Entry;
use super::aes::FIPS_197;
use crate::target::{ATTINY45, AVR, CORTEX_M0, G2553, MSP430};

/// A block cipher, with one section of a vector file, and ceilings on the MSP430 for its ROM and its
/// cycles each way.
macro_rules! cipher {
    ($name:literal, $subject:ty, $file:literal, $section:literal, [$rom:literal, $encrypt:literal, $decrypt:literal]) => {
        entry!($name, $subject)
            .vectors_where($file, |record| record.section == $section)
            .budget(
                MSP430,
                &[
                    ("rom-both", $rom),
                    ("encrypt", $encrypt),
                    ("decrypt", $decrypt),
                ],
            )
    };
}

/// The most that key set-up, the calls and the caller's frame may add to a kernel.
const AROUND_A_KERNEL: u32 = 180;

/// A row of the ATtiny45 study, with ceilings for its kernel's bytes and its cycles each way.
fn attiny(entry: Entry, ceilings: [u32; 3]) -> Entry {
    padded_attiny(entry, ceilings, 0)
}

fn padded_attiny(entry: Entry, [bytes, encrypt, decrypt]: [u32; 3], padding: u32) -> Entry {
    let ceilings = [
        ("kernel-rom-both", bytes),
        ("rom-both", bytes + padding + AROUND_A_KERNEL),
        ("kernel-encrypt", encrypt),
        ("kernel-decrypt", decrypt),
    ];
    entry
        .on(&[MSP430, AVR, ATTINY45, CORTEX_M0])
        .budget(ATTINY45, &ceilings)
}

#[rustfmt::skip]
fn block_ciphers() -> Vec<Entry> {
    let aes = entry!("aes128-attiny", lightweight::AttinyAes128, like Block<aes16::Aes128>).answers(FIPS_197).keeps_its_key();
    vec![
        // Its S-boxes start a page, and the linker pads the 30 bytes of vectors to reach one.
        padded_attiny(aes, [1152, 4350, 6720], 226).on(&[AVR, ATTINY45]),
        attiny(cipher!("desxl", Block<lightweight_ciphers::Desxl>, "desxl.txt", "DESXL", [1760, 151000, 151000]), [686, 6140, 6180]),
        attiny(cipher!("hight", Block<lightweight_ciphers::Hight>, "hight.txt", "HIGHT", [1580, 10700, 11600]), [238, 6340, 8580]),
        attiny(cipher!("idea", Block<lightweight_ciphers::Idea>, "idea.txt", "IDEA", [1590, 34500, 292000]), [454, 8080, 20200]),
        attiny(cipher!("kasumi", Block<lightweight_ciphers::Kasumi>, "kasumi.txt", "KASUMI", [3020, 5130, 5160]), [686, 6580, 6570]),
        cipher!("katan32", Block<lightweight_ciphers::Katan32>, "katan.txt", "KATAN32", [1610, 147000, 240000]).variant(),
        cipher!("katan48", Block<lightweight_ciphers::Katan48>, "katan.txt", "KATAN48", [1710, 224000, 322000]).variant(),
        attiny(cipher!("katan64", Block<lightweight_ciphers::Katan64>, "katan.txt", "KATAN64", [1720, 311000, 398000]), [306, 40300, 47900]),
        cipher!("ktantan32", Block<lightweight_ciphers::Ktantan32>, "katan.txt", "KTANTAN32", [1530, 84600, 83300]),
        cipher!("ktantan48", Block<lightweight_ciphers::Ktantan48>, "katan.txt", "KTANTAN48", [1620, 162000, 160000]).variant(),
        cipher!("ktantan64", Block<lightweight_ciphers::Ktantan64>, "katan.txt", "KTANTAN64", [1630, 249000, 241000]).variant(),
        cipher!("klein64", Block<lightweight_ciphers::Klein64>, "klein.txt", "KLEIN-64", [1480, 15500, 22900]).variant(),
        attiny(cipher!("klein80", Block<lightweight_ciphers::Klein80>, "klein.txt", "KLEIN-80", [1550, 21500, 32400]), [400, 5630, 7560]),
        cipher!("klein96", Block<lightweight_ciphers::Klein96>, "klein.txt", "KLEIN-96", [1550, 27900, 42700]).variant(),
        cipher!("mcrypton64", Block<lightweight_ciphers::MCrypton64>, "mcrypton.txt", "mCrypton-64", [1830, 26300, 27400]).variant(),
        attiny(cipher!("mcrypton96", Block<lightweight_ciphers::MCrypton96>, "mcrypton.txt", "mCrypton-96", [2120, 25400, 31800]), [578, 7230, 7590]),
        cipher!("mcrypton128", Block<lightweight_ciphers::MCrypton128>, "mcrypton.txt", "mCrypton-128", [2080, 29100, 37300]).variant(),
        attiny(cipher!("noekeon-direct", Block<lightweight_ciphers::NoekeonDirect>, "noekeon.txt", "NOEKEON-direct", [1480, 9310, 9620]), [358, 6740, 12800]),
        cipher!("noekeon-indirect", Block<lightweight_ciphers::NoekeonIndirect>, "noekeon.txt", "NOEKEON-indirect", [1540, 9320, 9620]).variant(),
        attiny(cipher!("present80", Block<lightweight_ciphers::Present80>, "present.txt", "PRESENT-80", [1270, 56500, 102000]), [496, 8070, 10300]),
        cipher!("present128", Block<lightweight_ciphers::Present128>, "present.txt", "PRESENT-128", [1250, 66700, 123000]).variant(),
        attiny(cipher!("sea96", Block<lightweight_ciphers::Sea96>, "sea.txt", "SEA-96-8", [2290, 111000, 112000]), [282, 12700, 13100]),
        attiny(cipher!("tea", Block<lightweight_ciphers::Tea>, "tea.txt", "TEA", [2010, 18800, 18200]), [214, 5860, 5790]),
    ]
}

fn hummingbird2() -> Vec<Entry> {
    let with_vectors = |entry: Entry| {
        entry.vectors_where("hummingbird2.txt", |record| {
            record.text("Kind") == Some("aead")
        })
    };
    vec![
        with_vectors(entry!("hummingbird2", lightweight::Hummingbird2<16>))
            .fits(&[G2553])
            .budget(
                MSP430,
                &[
                    ("encrypt-16", 420),
                    ("encrypt-4096", 138),
                    ("decrypt-16", 472),
                    ("decrypt-4096", 177),
                    ("rom-both", 3674),
                ],
            ),
        with_vectors(entry!("hummingbird2-tag2", lightweight::Hummingbird2<2>)).scenario(),
        entry!("hummingbird2-3-bits", lightweight::Hummingbird2Bits<3>).scenario(),
        entry!("hummingbird2-27-bits", lightweight::Hummingbird2Bits<27>).scenario(),
    ]
}

pub(super) fn entries() -> Vec<Entry> {
    block_ciphers().into_iter().chain(hummingbird2()).collect()
}
