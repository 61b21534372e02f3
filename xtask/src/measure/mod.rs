//! Takes an entry's figures on a target. `docs/method.md` defines them.

mod budgets;
mod firmware;
pub mod wait_states;

use std::cmp::Reverse;
use std::collections::BTreeMap;

use anyhow::{Context, Result};
use cipher16_benches::Length;
use cipher16_simulators::msp430::Core;
use fastrand::Rng;

use crate::case::{Case, Direction};
use crate::catalog::{Entry, Role};
use crate::driver::{Conditions, Driver, RoundTrip};
use crate::firmware::{Config, Elf, is_kernel};
use crate::machine::msp430::Msp430;
use crate::machine::{self, Call, Machine};
use crate::target::{FR5969, MSP430, Target};
use crate::{progress, setup};
pub use budgets::{over_c_margins, overruns};
pub use firmware::Firmware;

/// The Internet Performance Index: message lengths and their weights.
const IPI: [(usize, f64); 4] = [(44, 0.05), (552, 0.15), (576, 0.20), (1500, 0.60)];
/// The named workloads of a mode: name, header and message.
const WORKLOADS: [(&str, usize, usize); 3] = [("-16", 0, 16), ("-48", 13, 48), ("-4096", 0, 4096)];

/// Above this many cycles for a 16-byte message, long ones would take a minute to simulate, and are left out.
const SLOW: f64 = 320_000.0;
/// The longest packet that is not.
const SHORT: usize = 64;

/// Figures by name, such as `encrypt-4096`.
pub type Figures = BTreeMap<String, f64>;

pub struct Measurement {
    pub entry: &'static Entry,
    pub target: &'static Target,
    pub figures: Figures,
    /// The cycles of each function, by the figure that they add up to.
    pub profiles: BTreeMap<String, Vec<(String, u64)>>,
    /// Why a peer has no figures.
    pub failure: Option<&'static str>,
}

/// Measures every pair.
pub fn all(pairs: &[(&'static Entry, &'static Target)]) -> Result<Vec<Measurement>> {
    setup::targets(pairs.iter().map(|&(_, target)| target))?;
    let measure = |&(entry, target): &(&'static Entry, &'static Target)| {
        one(entry, target).with_context(|| format!("{} on {}", entry.name, target.name))
    };
    progress::map("Measuring", pairs, measure)
        .into_iter()
        .collect()
}

fn one(entry: &'static Entry, target: &'static Target) -> Result<Measurement> {
    let mut measurement = Measurement {
        entry,
        target,
        figures: Figures::new(),
        profiles: BTreeMap::new(),
        failure: None,
    };
    let timed = Firmware::build(entry, target).and_then(|firmware| {
        measurement.figures = firmware.sizes()?;
        measurement.time(&firmware.elf)?;
        firmware
            .round_trip
            .as_ref()
            .map_or(Ok(()), |elf| measurement.round_trips(elf))
    });
    if let Err(error) = timed {
        let text = format!("{error:#}");
        let excuses = [
            ("undefined symbol: __mspabi", "needs libgcc to link"),
            ("wrong answer", "gives wrong answers"),
            ("wrong tag", "gives wrong answers"),
        ];
        let excuse = excuses
            .into_iter()
            .find(|(symptom, _)| entry.role == Role::Peer && text.contains(symptom));
        measurement.failure = Some(excuse.ok_or(error)?.1);
        measurement.figures.clear();
    }
    Ok(measurement)
}

/// The sizes of an entry, and its cycles and RAM for one packet.
pub fn packet(entry: &Entry, target: &'static Target, packet: &Case) -> Result<Figures> {
    let firmware = Firmware::build(entry, target)?;
    let (elf, mut figures) = (&firmware.elf, firmware.sizes()?);
    let mut driver = boot(entry, target, elf)?;
    driver.set_up(&packet.key, Conditions::default())?;
    let directions = Direction::of(&entry.shape);
    for &direction in &directions {
        let call = driver.run(packet, direction, Conditions::default())?;
        figures.extend(
            call.cycles
                .map(|cycles| (direction.name().into(), cycles as f64)),
        );
    }
    if let Some(elf) = &firmware.round_trip {
        let trip = RoundTrip::new(&packet.key, &directions, || packet.clone());
        let call = boot(entry, target, elf)?.round_trip(&trip, Conditions::default())?;
        figures.insert("ram".into(), ram(elf, &call));
    }
    Ok(figures)
}

/// What a round trip needs free: its stack, which holds the key state, and any statics.
fn ram(elf: &Elf, call: &Call) -> f64 {
    (call.stack.unwrap_or_default() + elf.static_ram).into()
}

/// The round trip that goes deepest into the stack, of those on each workload, on part-filled blocks at odd
/// addresses, and on a forgery.
pub fn deepest_round_trip(
    entry: &Entry,
    target: &Target,
    elf: &Elf,
) -> Result<(RoundTrip, Conditions, Call)> {
    let mut driver = boot(entry, target, elf)?;
    let rng = &mut Rng::with_seed(1);
    let key = Case::random(&entry.shape, rng, 0, 0).key;
    let directions = Direction::of(&entry.shape);
    let mut trip = |header, message| {
        RoundTrip::new(&key, &directions, || {
            entry.packet(&key, rng, header, message)
        })
    };
    let even = Conditions::default();

    let longest = driver.room() / 3;
    let mut run = |(trip, conditions)| {
        let call = driver.round_trip(&trip, conditions)?;
        anyhow::Ok((trip, conditions, call))
    };
    let mut runs = trip(3, 18)
        .variations()
        .into_iter()
        .map(&mut run)
        .collect::<Result<Vec<_>>>()?;
    let is_slow = runs[0].2.cycles.unwrap_or_default() as f64 > 2.0 * SLOW;
    let longest = if is_slow { longest.min(SHORT) } else { longest };
    for (_, header, message) in WORKLOADS {
        if header + message <= longest {
            runs.push(run((trip(header, message), even))?);
        }
    }
    let deepest = runs
        .into_iter()
        .min_by_key(|(.., call)| (Reverse(call.stack), call.cycles));
    Ok(deepest.expect("there is a trip"))
}

/// Boots an entry's image. Only a peer may branch on secrets.
pub fn boot<'a>(entry: &Entry, target: &Target, elf: &'a Elf) -> Result<Driver<'a>> {
    drive(entry, machine::boot(target, elf)?, elf)
}

fn drive<'a>(entry: &Entry, machine: Box<dyn Machine + 'a>, elf: &'a Elf) -> Result<Driver<'a>> {
    let mut driver = Driver::new(machine, elf, entry.fallible)?;
    driver.constant_time = entry.role != Role::Peer;
    Ok(driver)
}

impl Measurement {
    fn time(&mut self, elf: &Elf) -> Result<()> {
        let (entry, target) = (self.entry, self.target);
        let even = Conditions {
            profile: true,
            ..Conditions::default()
        };
        let odd = Conditions {
            profile: true,
            ..Conditions::odd()
        };
        let mut driver = boot(entry, target, elf)?;
        let stack = self.workloads(&mut driver, even, "")?;
        if let Some(stack) = stack {
            self.figures.insert("stack".into(), stack.into());
            self.workloads(&mut driver, odd, "-odd")?;
        }
        if target == MSP430 {
            let classic = Msp430::boot(target, elf, Some(Core::Classic))?;
            let mut classic = drive(entry, Box::new(classic), elf)?;
            self.workloads(&mut classic, even, "-classic")?;
        }
        if [MSP430, FR5969].contains(&target) && entry.role != Role::Peer {
            self.time_under_wait_states(elf)?;
        }
        Ok(())
    }

    /// Takes the shortest encryption again as on FRAM, with its slowest key and its fastest.
    fn time_under_wait_states(&mut self, elf: &Elf) -> Result<()> {
        let shortest = [("encrypt", 1.0), ("encrypt-16", 16.0)]
            .into_iter()
            .find(|(name, _)| self.figures.contains_key(*name));
        let Some((name, bytes)) = shortest else {
            return Ok(());
        };
        for waits in [1, 2] {
            let cycles = wait_states::cycles(self.entry, self.target, elf, waits)?;
            for (suffix, &cycles) in [("", cycles.end()), ("-least", cycles.start())] {
                let name = format!("{name}-wait{waits}{suffix}");
                self.figures.insert(name, cycles as f64 / bytes);
            }
        }
        Ok(())
    }

    /// Takes the RAM, and what `zeroize` adds to a round trip of 16-byte messages.
    fn round_trips(&mut self, elf: &Elf) -> Result<()> {
        let (entry, target) = (self.entry, self.target);
        let peak = |elf| anyhow::Ok(ram(elf, &deepest_round_trip(entry, target, elf)?.2));
        self.figures.insert("ram".into(), peak(elf)?);
        if !target.roomy || !entry.wants("zeroize", target) {
            return Ok(());
        }
        let rng = &mut Rng::with_seed(1);
        let key = Case::random(&entry.shape, rng, 0, 0).key;
        let trip = RoundTrip::new(&key, &Direction::of(&entry.shape), || {
            entry.packet(&key, rng, 0, 16)
        });
        let cycles = |elf| {
            let call = boot(entry, target, elf)?.round_trip(&trip, Conditions::default())?;
            anyhow::Ok(call.cycles.unwrap_or_default() as f64)
        };
        let wiping = &firmware::round_trip(entry, target, Config::ZEROIZING, None)?;
        let costs = [
            ("zeroize-rom", f64::from(wiping.rom) - f64::from(elf.rom)),
            ("zeroize-ram", peak(wiping)? - self.figures["ram"]),
            ("zeroize-cycles", cycles(wiping)? - cycles(elf)?),
        ];
        self.figures
            .extend(costs.map(|(name, cost)| (name.into(), cost)));
        Ok(())
    }

    /// Times every workload that fits, adding `suffix` to the figures' names. Returns the peak stack.
    fn workloads(
        &mut self,
        driver: &mut Driver<'_>,
        conditions: Conditions,
        suffix: &str,
    ) -> Result<Option<u32>> {
        let entry = self.entry;
        let shape = &entry.shape;
        let rng = &mut Rng::with_seed(1);
        let key = Case::random(shape, rng, 0, 0).key;
        let set_up = driver.set_up(&key, conditions)?;
        if suffix.is_empty() {
            self.record("set-up", &set_up, 1);
            self.figures.extend(
                set_up
                    .stack
                    .map(|stack| ("set-up-stack".into(), stack.into())),
            );
        }

        let is_block = shape.message != Length::Any && shape.header != Length::Any;
        let room = driver.room();
        let fits = |figures: &Figures, length: usize| {
            let is_slow = figures
                .get("encrypt-16")
                .is_some_and(|cycles| 16.0 * cycles > SLOW);
            length <= 16 || (length <= room / 3 && (length <= SHORT || !is_slow))
        };
        let mut peak = None;
        for direction in Direction::of(shape) {
            let mut run = |header, message| {
                let case = entry.packet(&key, rng, header, message);
                let call = driver.run(&case, direction, conditions)?;
                peak = peak.max(call.stack);
                anyhow::Ok(call)
            };
            let name = direction.name();
            if is_block {
                let call = run(0, 0)?;
                self.record(&format!("{name}{suffix}"), &call, 1);
                let kernel: u64 = call
                    .profile
                    .iter()
                    .filter(|(function, _)| is_kernel(function))
                    .map(|(_, cycles)| cycles)
                    .sum();
                self.figures.extend(
                    (kernel > 0 && suffix.is_empty())
                        .then(|| (format!("kernel-{name}"), kernel as f64)),
                );
                continue;
            }
            for (workload, header, message) in WORKLOADS {
                if !fits(&self.figures, header + message) {
                    continue;
                }
                self.record(
                    &format!("{name}{workload}{suffix}"),
                    &run(header, message)?,
                    message,
                );
            }
            if suffix.is_empty() && fits(&self.figures, 1500) && set_up.cycles.is_some() {
                let mut index = 0.0;
                for (length, weight) in IPI {
                    index +=
                        weight * run(0, length)?.cycles.unwrap_or_default() as f64 / length as f64;
                }
                self.figures.insert(format!("{name}-ipi"), index);
                // The length at which the C libraries are quoted. Its seed leaves the other packets alone.
                let case = entry.packet(&key, &mut Rng::with_seed(2), 0, 1024);
                let call = driver.run(&case, direction, conditions)?;
                self.record(&format!("{name}-1024"), &call, 1024);
            }
        }
        Ok(peak)
    }

    fn record(&mut self, name: &str, call: &Call, bytes: usize) {
        if let Some(cycles) = call.cycles {
            self.figures
                .insert(name.into(), cycles as f64 / bytes as f64);
            self.profiles.insert(name.into(), call.profile.clone());
        }
    }
}
