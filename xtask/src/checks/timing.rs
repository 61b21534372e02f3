//! Constant time: the tracking of secrets, seconded by equal cycle counts for different secrets. On the
//! MSP430 the tracker watches every call; on AVR, where it is five times slower, it gets calls of its own.

use anyhow::{Result, ensure};
use cipher16_benches::Shape;
use fastrand::Rng;

use crate::case::{Case, Direction};
use crate::catalog::{Entry, Role};
use crate::driver::{Conditions, Driver};
use crate::firmware::{Config, Elf};
use crate::machine::{self, msp430::Msp430};
use crate::target::{Cpu, Target};

/// Bytes that make every carry, or none, propagate.
const EXTREMES: [u8; 4] = [0x00, 0xff, 0x80, 0x01];

/// The lengths of header and message: none, parts of a block, whole blocks, and more than a byte can count.
const LENGTHS: [(usize, usize); 6] = [(5, 21), (0, 0), (1, 15), (32, 32), (17, 50), (3, 270)];

/// Packets of several lengths, for [`track_secrets`].
pub fn tracked_cases(entry: &Entry, config: Config, room: usize) -> Vec<Case> {
    let rng = &mut Rng::with_seed(0x85);
    let longest = room / 16;
    let thorough = config == Config::MEASURED && entry.role != Role::Peer;
    let shape = &entry.shape;
    let mut lengths = LENGTHS[..if thorough { LENGTHS.len() } else { 1 }].to_vec();
    lengths.dedup_by_key(|&mut (header, message)| {
        (shape.header.or(header), shape.message.or(message))
    });
    let random = |(header, message): (usize, usize)| {
        Case::random(shape, rng, header.min(longest), message.min(longest))
    };
    lengths.into_iter().map(random).map(&entry.answer).collect()
}

/// Fails on a branch that depends on a secret, unless its arms take the same cycles.
pub fn track_secrets(entry: &Entry, cases: &[Case], target: &Target, elf: &Elf) -> Result<()> {
    let mut machine = machine::boot(target, elf)?;
    machine.track_secrets()?;
    let mut driver = Driver::new(machine, elf, entry.fallible)?;
    let in_place = cases.iter().map(|case| (case, false));
    for (case, apart) in in_place.chain([(&cases[0], true)]) {
        let conditions = Conditions {
            apart,
            ..Conditions::default()
        };
        cycles(&entry.shape, &mut driver, case, 0, conditions)?;
    }
    Ok(())
}

/// Whether this build is held to its entry's claim of constant time behind a cache.
pub(super) fn must_be_cache_safe(entry: &Entry, target: &Target, config: Config) -> bool {
    entry.is_cache_safe && target.cpu == Cpu::Msp430 && !config.is_debug()
}

/// Boots an MSP430's image so that a call fails if an address outside RAM depends on a secret. The
/// tests of behaviour take no wait states, which would hide too early a read of a peripheral.
pub(super) fn behind_cache<'a>(
    entry: &Entry,
    target: &Target,
    elf: &'a Elf,
    wait_states: u8,
) -> Result<Driver<'a>> {
    let mut machine = Msp430::boot(target, elf, None)?;
    machine.must_be_cache_safe = true;
    machine.wait_states = wait_states;
    Driver::new(Box::new(machine), elf, entry.fallible)
}

/// Packets that differ only in their secrets, for [`compare_cycles`].
pub(super) fn alike_cases(entry: &Entry, room: usize) -> Vec<Case> {
    let rng = &mut Rng::with_seed(0x85);
    let length = (room / 16).min(21);
    let first = Case::random(&entry.shape, rng, length / 4, length);
    let mut cases = vec![first.clone()];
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
    for _ in 0..4 {
        cases.push(Case {
            nonce: first.nonce.clone(),
            ..Case::random(&entry.shape, rng, length / 4, length)
        });
    }
    cases.into_iter().map(&entry.answer).collect()
}

pub(super) fn compare_cycles(shape: &Shape, cases: &[Case], driver: &mut Driver<'_>) -> Result<()> {
    let plain = Conditions::default();
    let Some(expected) = cycles(shape, driver, &cases[0], 0, plain)? else {
        return Ok(());
    };
    for (index, case) in cases[1..].iter().enumerate() {
        let found = cycles(shape, driver, case, index, plain)?.unwrap_or_default();
        ensure!(
            found == expected,
            "the time depends on a secret: {found:?} cycles for {}, {expected:?} for another",
            case.origin
        );
    }
    Ok(())
}

/// The cycles of key set-up, of each direction, and of refusing a tag that is wrong in a chosen byte.
fn cycles(
    shape: &Shape,
    driver: &mut Driver<'_>,
    case: &Case,
    wrong_byte: usize,
    conditions: Conditions,
) -> Result<Option<Vec<u64>>> {
    let mut calls = vec![driver.set_up(&case.key, conditions)?];
    for direction in Direction::of(shape) {
        calls.push(driver.run(case, direction, conditions)?);
    }
    if shape.decrypts && shape.tag > 0 {
        let mut forged = case.clone();
        forged.tag[wrong_byte % shape.tag] ^= 0x10;
        calls.push(driver.refuse_forgery(&forged, conditions)?);
    }
    Ok(calls.iter().map(|call| call.cycles).collect())
}
