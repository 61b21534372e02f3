//! Equal cycle counts for different secrets. It is the proof of constant time on AVR; on the MSP430 it
//! seconds the tracking of secrets, which watches every call.

use anyhow::{Result, ensure};
use fastrand::Rng;

use crate::case::{Case, Direction};
use crate::catalog::Entry;
use crate::driver::{Conditions, Driver};

/// Bytes that make every carry, or none, propagate.
const EXTREMES: [u8; 4] = [0x00, 0xff, 0x80, 0x01];

pub(super) fn check(entry: &Entry, driver: &mut Driver<'_>, thorough: bool) -> Result<()> {
    let rng = &mut Rng::with_seed(0x85);
    let random_cases = if thorough { 48 } else { 4 };
    // In 21 blocks, about one secret counter in twelve carries out of its last byte.
    let length = (driver.room() / 16).min(if thorough && entry.every_length {
        341
    } else {
        21
    });
    let first = Case::random(&entry.shape, rng, length / 4, length);
    let mut cases = Vec::new();
    for (key, data) in EXTREMES
        .into_iter()
        .map(|byte| (byte, byte))
        .chain([(0x00, 0xff), (0xff, 0x00)])
    {
        let mut case = Case {
            origin: format!("a key of {key:#04x} and data of {data:#04x}"),
            ..first.clone()
        };
        case.key.fill(key);
        case.header.fill(data);
        case.plaintext.fill(data);
        cases.push(case);
    }
    for _ in 0..random_cases {
        cases.push(Case {
            nonce: first.nonce.clone(),
            ..Case::random(&entry.shape, rng, length / 4, length)
        });
    }

    let Some(expected) = cycles(entry, driver, first, 0)? else {
        return Ok(());
    };
    for (index, case) in cases.into_iter().enumerate() {
        let origin = case.origin.clone();
        let found = cycles(entry, driver, case, index)?.unwrap_or_default();
        ensure!(
            found == expected,
            "the time depends on a secret: {found:?} cycles for {origin}, {expected:?} for another"
        );
    }
    Ok(())
}

/// The cycles of key set-up, of each direction, and of refusing a tag that is wrong in a chosen byte.
fn cycles(
    entry: &Entry,
    driver: &mut Driver<'_>,
    case: Case,
    wrong_byte: usize,
) -> Result<Option<Vec<u64>>> {
    let mut case = (entry.answer)(case);
    let plain = Conditions::default();
    let mut calls = vec![driver.set_up(&case.key, plain)?];
    for direction in Direction::of(&entry.shape) {
        calls.push(driver.run(&case, direction, plain)?);
    }
    if entry.shape.decrypts && entry.shape.tag > 0 {
        case.tag[wrong_byte % entry.shape.tag] ^= 0x10;
        calls.push(driver.refuse_forgery(&case, plain)?);
    }
    Ok(calls.iter().map(|call| call.cycles).collect())
}
