//! `aes16`, fast and compact.

use super::Entry;
use crate::target::{AVR, G2553, MSP430};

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

pub(super) fn entries() -> Vec<Entry> {
    let ours = [
        entry!("aes128-enc", BlockEnc<aes16::Aes128Enc>),
        entry!("aes128", Block<aes16::Aes128>),
        entry!("aes192", Block<aes16::Aes192>),
        entry!("aes256", Block<aes16::Aes256>),
        entry!("aes128-compact", Block<aes16::compact::Aes128>).fits(&[G2553]),
        entry!("aes192-compact", Block<aes16::compact::Aes192>),
        entry!("aes256-compact", Block<aes16::compact::Aes256>),
    ];
    let peers = [entry!("rustcrypto-aes128", Block<aes::Aes128>)];
    let ours = ours.map(|entry| entry.answers(FIPS_197));
    let peers = peers.map(|entry| entry.peer().on(&[MSP430, AVR]));
    ours.into_iter().chain(peers).collect()
}
