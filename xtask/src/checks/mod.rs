//! The target tests.

pub mod behaviour;
pub(crate) mod import_circles;
pub(crate) mod inline_asm;
mod passes;
pub mod residue;
pub(crate) mod scripts;
mod second_opinion;
pub(crate) mod sources;
pub mod timing;

use anyhow::{Context, Result};
pub use passes::Passes;

use crate::case::Case;
use crate::catalog::{Entry, Role};
use crate::driver::Driver;
use crate::firmware::{Archive, Calls, Config, Elf, image};
use crate::progress;
use crate::target::{Cpu, MSP430, Target};

/// Entries that one compilation serves: enough to share its fixed cost, few enough to keep every core busy.
const BATCH: usize = 16;

/// The name of a test, and its result.
pub type Outcome = (String, Result<()>);

/// How the target tests are run.
#[derive(Default)]
pub struct Runner {
    /// With them, a test is not run again on an image and cases that have passed.
    pub passes: Option<Passes>,
    pub looks_for_miscompilation: bool,
}

/// Entries that are compiled together.
struct Batch<'a> {
    entries: Vec<&'a Entry>,
    target: &'static Target,
    config: Config,
}

/// Tests each pair in the builds that `wanted` accepts.
pub fn run(pairs: &[(&Entry, &'static Target)], wanted: impl Fn(Config) -> bool) -> Vec<Outcome> {
    Runner::default().run(pairs, wanted)
}

/// Tests one image.
pub fn check(entry: &Entry, target: &Target, config: Config, elf: &Elf) -> Result<()> {
    Runner::default().check(entry, target, config, elf)
}

fn batches<'a>(
    pairs: &[(&'a Entry, &'static Target)],
    wanted: impl Fn(Config) -> bool,
) -> Vec<Batch<'a>> {
    let mut jobs = Vec::new();
    for target in crate::target::ALL {
        for config in Config::matrix(target)
            .into_iter()
            .filter(|&config| wanted(config))
        {
            let entries = pairs
                .iter()
                .filter(|(entry, on)| *on == target && is_tested_in(entry, target, config));
            let entries: Vec<&Entry> = entries.map(|(entry, _)| *entry).collect();
            // What is left on the stack depends on inlining, so a mode is alone in the build that figures come from.
            let alone =
                |entry: &Entry| config == Config::ZEROIZING && entry.wants("zeroize", target);
            let batches = entries
                .chunk_by(|a, b| a.family == b.family && !alone(a) && !alone(b))
                .flat_map(|family| family.chunks(BATCH));
            jobs.extend(batches.map(|entries| Batch {
                entries: entries.to_vec(),
                target,
                config,
            }));
        }
    }
    jobs
}

fn is_tested_in(entry: &Entry, target: &Target, config: Config) -> bool {
    if config.is_debug() && !entry.fits_unoptimised {
        return false;
    }
    if config.zeroize {
        let has_more_room =
            |other: &&Target| other.roomy && other.cpu == target.cpu && entry.is_tested_on(other);
        if !entry.wipes || (!target.roomy && crate::target::ALL.iter().any(has_more_room)) {
            return false;
        }
    }
    entry.role == Role::Product
        || (config.is_debug() && entry.needs_unoptimised)
        || [Config::MEASURED, Config::ZEROIZING].contains(&config)
}

impl Runner {
    pub fn run(
        &self,
        pairs: &[(&Entry, &'static Target)],
        wanted: impl Fn(Config) -> bool,
    ) -> Vec<Outcome> {
        let outcomes = progress::map("Testing", &batches(pairs, wanted), |batch| {
            self.batch(batch)
        });
        outcomes.into_iter().flatten().collect()
    }

    fn batch(&self, batch: &Batch<'_>) -> Vec<Outcome> {
        let &Batch { target, config, .. } = batch;
        let calls = if config.zeroize {
            Calls::RoundTrip { again: None }
        } else {
            Calls::All
        };
        let family = batch.entries[0].family;
        let building = format!("building {family} for {} ({config})", target.name);
        let archive = match Archive::of(&batch.entries, target, config, calls) {
            Ok(archive) => archive,
            Err(error) => return vec![(building, Err(error))],
        };
        let search = self
            .looks_for_miscompilation
            .then(|| archive.check_for_miscompilation());
        let miscompiled = search.filter(Result::is_err).map(|error| (building, error));
        let test = |(index, entry): (usize, &&Entry)| {
            let elf = archive.link(index, entry.directions(), &format!("{}.test", entry.name));
            (
                format!("{} on {} ({config})", entry.name, target.name),
                elf.and_then(|elf| self.check(entry, target, config, &elf)),
            )
        };
        let tests = batch.entries.iter().enumerate().map(test);
        tests.chain(miscompiled).collect()
    }

    fn check(&self, entry: &Entry, target: &Target, config: Config, elf: &Elf) -> Result<()> {
        if !config.asm {
            image::check_is_portable(elf)?;
        }
        if config.zeroize {
            return residue::check(entry, target, elf);
        }
        if config.opt_level == 's' && config.lto {
            image::check(elf)?;
        }
        if config == Config::MEASURED && target.cpu == Cpu::Msp430 {
            image::check_errata(elf)?;
        }
        if target.cpu == Cpu::Avr {
            image::check_pointer_loads(elf)?;
        }
        let mut driver = if timing::must_be_cache_safe(entry, target, config) {
            timing::behind_cache(entry, target, elf, 0)?
        } else {
            Driver::boot(target, elf, entry.fallible)?
        };
        driver.constant_time = !config.is_debug();
        let plan = Plan::new(entry, target, config, driver.room())?;
        let mut run = || plan.run(entry, target, elf, &mut driver);
        let Some(passes) = &self.passes else {
            return run();
        };
        let subject = (format!("{:?}", entry.shape), entry.fallible);
        let name = format!("{}.{}.{config}", entry.name, target.name);
        passes.run(&name, &(elf.stamp()?, subject, &plan), run)
    }
}

/// Every case that an image will be given, answered in advance. So the image and the plan decide the outcome, and a
/// change to the host's twin or to a file of known answers shows as a change to the plan.
#[derive(Hash)]
struct Plan {
    behaviour: behaviour::Cases,
    equal_cycles: Option<Vec<Case>>,
    must_be_cache_safe: bool,
    tracked: Option<Vec<Case>>,
    second_opinion: Option<Case>,
}

impl Plan {
    fn new(entry: &Entry, target: &Target, config: Config, room: usize) -> Result<Self> {
        let (is_avr, is_measured) = (target.cpu == Cpu::Avr, config == Config::MEASURED);
        // On AVR, equal cycles second the tracker in one build only.
        let compares_cycles = !config.is_debug() && (!is_avr || is_measured);
        // mspdebug has no peripherals.
        let asks_mspdebug = is_measured
            && target == MSP430
            && entry.role == Role::Product
            && !entry.uses_peripheral;
        Ok(Self {
            behaviour: behaviour::cases(entry, target, config, room)?,
            equal_cycles: compares_cycles.then(|| timing::alike_cases(entry, room)),
            must_be_cache_safe: timing::must_be_cache_safe(entry, target, config),
            tracked: (!config.is_debug() && is_avr)
                .then(|| timing::tracked_cases(entry, config, room)),
            second_opinion: asks_mspdebug.then(|| second_opinion::case(entry)),
        })
    }

    fn run(
        &self,
        entry: &Entry,
        target: &Target,
        elf: &Elf,
        driver: &mut Driver<'_>,
    ) -> Result<()> {
        behaviour::run(&entry.shape, &self.behaviour, driver)?;
        if let Some(cases) = &self.equal_cycles {
            timing::compare_cycles(&entry.shape, cases, driver)?;
            if self.must_be_cache_safe {
                let waiting = &mut timing::behind_cache(entry, target, elf, 1)?;
                timing::compare_cycles(&entry.shape, cases, waiting)
                    .context("with a wait state")?;
            }
        }
        if let Some(cases) = &self.tracked {
            timing::track_secrets(entry, cases, target, elf)?;
        }
        if let Some(case) = &self.second_opinion {
            second_opinion::check(entry, case, elf)?;
        }
        Ok(())
    }
}
