//! Cycles on a FRAM part above 8 MHz, where they can depend on the key.

use std::ops::RangeInclusive;

use anyhow::Result;
use fastrand::Rng;

use super::{SLOW, drive};
use crate::case::{Case, Direction};
use crate::catalog::Entry;
use crate::driver::Conditions;
use crate::firmware::Elf;
use crate::machine::msp430::Msp430;
use crate::target::Target;

/// So many keys are tried, unless a call is [`SLOW`].
const KEYS: u64 = 32;

/// The fewest and the most cycles to encrypt one block, or 16 bytes, under various keys. Where the
/// key is built in, the message varies instead.
pub fn cycles(
    entry: &Entry,
    target: &Target,
    elf: &Elf,
    wait_states: u8,
) -> Result<RangeInclusive<u64>> {
    let mut machine = Msp430::boot(target, elf, None)?;
    machine.wait_states = wait_states;
    let mut driver = drive(entry, Box::new(machine), elf)?;
    let (mut fewest, mut most) = (u64::MAX, 0);
    for seed in 0..KEYS {
        let key = Case::random(&entry.shape, &mut Rng::with_seed(seed), 0, 0).key;
        let packet_seed = entry.constant_key.map_or(0, |_| seed);
        let packet = entry.packet(&key, &mut Rng::with_seed(packet_seed), 0, 16);
        driver.set_up(&key, Conditions::default())?;
        let call = driver.run(&packet, Direction::Encrypt, Conditions::default())?;
        let cycles = call.cycles.unwrap_or_default();
        (fewest, most) = (fewest.min(cycles), most.max(cycles));
        if seed > 0 && cycles as f64 > SLOW {
            break;
        }
    }
    Ok(fewest..=most)
}
