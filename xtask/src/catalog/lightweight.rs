//! `lightweight-ciphers`.

use super::Entry;
use crate::target::{ATTINY45, AVR, CORTEX_M0, G2553, MSP430};

/// A block cipher, with one section of a vector file.
macro_rules! cipher {
    ($name:literal, $subject:ty, $file:literal, $section:literal) => {
        entry!($name, $subject).vectors_where($file, |record| record.section == $section)
    };
}

/// A row of the ATtiny45 study, with ceilings for its kernel's bytes and its cycles each way.
fn attiny(entry: Entry, [bytes, encrypt, decrypt]: [u32; 3]) -> Entry {
    let ceilings = [
        ("kernel-rom-both", bytes),
        ("kernel-encrypt", encrypt),
        ("kernel-decrypt", decrypt),
    ];
    entry
        .on(&[MSP430, AVR, ATTINY45, CORTEX_M0])
        .budget(ATTINY45, &ceilings)
}

#[rustfmt::skip]
fn block_ciphers() -> Vec<Entry> {
    vec![
        attiny(cipher!("desxl", Block<lightweight_ciphers::Desxl>, "desxl.txt", "DESXL"), [820, 84602, 84602]),
        attiny(cipher!("hight", Block<lightweight_ciphers::Hight>, "hight.txt", "HIGHT"), [402, 19503, 20159]),
        attiny(cipher!("idea", Block<lightweight_ciphers::Idea>, "idea.txt", "IDEA"), [836, 8250, 22729]),
        attiny(cipher!("kasumi", Block<lightweight_ciphers::Kasumi>, "kasumi.txt", "KASUMI"), [1264, 11939, 11939]),
        cipher!("katan32", Block<lightweight_ciphers::Katan32>, "katan.txt", "KATAN32").variant(),
        cipher!("katan48", Block<lightweight_ciphers::Katan48>, "katan.txt", "KATAN48").variant(),
        attiny(cipher!("katan64", Block<lightweight_ciphers::Katan64>, "katan.txt", "KATAN64"), [338, 72063, 88525]),
        cipher!("ktantan32", Block<lightweight_ciphers::Ktantan32>, "katan.txt", "KTANTAN32"),
        cipher!("ktantan48", Block<lightweight_ciphers::Ktantan48>, "katan.txt", "KTANTAN48").variant(),
        cipher!("ktantan64", Block<lightweight_ciphers::Ktantan64>, "katan.txt", "KTANTAN64").variant(),
        cipher!("klein64", Block<lightweight_ciphers::Klein64>, "klein.txt", "KLEIN-64").variant(),
        attiny(cipher!("klein80", Block<lightweight_ciphers::Klein80>, "klein.txt", "KLEIN-80"), [1268, 6095, 7658]),
        cipher!("klein96", Block<lightweight_ciphers::Klein96>, "klein.txt", "KLEIN-96").variant(),
        cipher!("mcrypton64", Block<lightweight_ciphers::MCrypton64>, "mcrypton.txt", "mCrypton-64").variant(),
        attiny(cipher!("mcrypton96", Block<lightweight_ciphers::MCrypton96>, "mcrypton.txt", "mCrypton-96"), [1076, 16457, 22656]),
        cipher!("mcrypton128", Block<lightweight_ciphers::MCrypton128>, "mcrypton.txt", "mCrypton-128").variant(),
        attiny(cipher!("noekeon-direct", Block<lightweight_ciphers::NoekeonDirect>, "noekeon.txt", "NOEKEON-direct"), [364, 23517, 23502]),
        cipher!("noekeon-indirect", Block<lightweight_ciphers::NoekeonIndirect>, "noekeon.txt", "NOEKEON-indirect").variant(),
        attiny(cipher!("present80", Block<lightweight_ciphers::Present80>, "present.txt", "PRESENT-80"), [1000, 11342, 13599]),
        cipher!("present128", Block<lightweight_ciphers::Present128>, "present.txt", "PRESENT-128").variant(),
        attiny(cipher!("sea96", Block<lightweight_ciphers::Sea96>, "sea.txt", "SEA-96-8"), [426, 41604, 40860]),
        attiny(cipher!("tea", Block<lightweight_ciphers::Tea>, "tea.txt", "TEA"), [648, 7408, 7539]),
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
                    ("encrypt-16", 480),
                    ("encrypt-4096", 160),
                    ("decrypt-16", 540),
                    ("decrypt-4096", 220),
                    ("rom-both", 3674),
                ],
            ),
        with_vectors(entry!("hummingbird2-tag2", lightweight::Hummingbird2<2>)).unlisted(),
    ]
}

pub(super) fn entries() -> Vec<Entry> {
    block_ciphers().into_iter().chain(hummingbird2()).collect()
}
