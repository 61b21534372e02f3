//! From trials and a budget to a recommendation.

use anyhow::{Result, bail, ensure};

use super::Args;
use super::trial::Trial;
use crate::catalog::choices::Recipe;
use crate::report::tables::table;

/// Choices this much slower than the fastest, in percent, count as being as fast.
const AS_FAST: u64 = 10;
/// A choice this far over a budget, in percent, is a near miss.
const NEAR: u32 = 25;

#[derive(Clone, Copy)]
pub struct Budget {
    pub rom: u32,
    pub ram: u32,
}

impl Budget {
    fn holds(self, trial: &Trial) -> bool {
        trial.failure.is_none() && self.has_room_for(trial)
    }

    fn has_room_for(self, trial: &Trial) -> bool {
        trial.rom <= self.rom && trial.ram <= self.ram
    }

    /// Why a choice failed on the board, unless its size explains that.
    fn failure(self, trial: &Trial) -> Option<String> {
        let cause = trial.failure.as_ref()?;
        self.has_room_for(trial).then(|| {
            format!(
                "{} is within the budget, but failed on the board's own chip: {cause:#}",
                trial.recipe.title
            )
        })
    }

    fn nearly_holds(self, trial: &Trial) -> bool {
        let [rom, ram] = [self.rom, self.ram].map(|bytes| bytes + bytes * NEAR / 100);
        !self.holds(trial) && Self { rom, ram }.holds(trial)
    }

    /// Why nothing fits: the smallest choice by each budget that is in the way.
    fn obstacles(self, trials: &[Trial]) -> String {
        type Size = fn(&Trial) -> u32;
        let sizes: [(&str, Size, u32); 2] = [
            ("ROM", |trial| trial.rom, self.rom),
            ("RAM", |trial| trial.ram, self.ram),
        ];
        let is_met =
            |&(_, size, limit): &(_, Size, u32)| trials.iter().any(|trial| size(trial) <= limit);
        let each_is_met = sizes.iter().all(is_met);
        let mut text = String::new();
        for (budget, other) in [(sizes[0], sizes[1]), (sizes[1], sizes[0])] {
            if is_met(&budget) && !each_is_met {
                continue;
            }
            let ((name, size, _), (other_name, other_size, other_limit)) = (budget, other);
            let within = if is_met(&other) {
                format!(" that fits the {other_name}")
            } else {
                String::new()
            };
            let smallest = trials
                .iter()
                .min_by_key(|trial| (other_size(trial) > other_limit, size(trial)));
            text.extend(smallest.map(|trial| {
                format!(
                    "\nThe smallest in {name}{within} is {}: {} bytes of ROM and {} of RAM.",
                    trial.recipe.title, trial.rom, trial.ram
                )
            }));
        }
        text
    }
}

pub struct Advice<'a> {
    budget: Budget,
    pub best: &'a Trial,
    /// Fastest first, as are the near misses.
    pub fitting: Vec<&'a Trial>,
    /// Faster than the best, but a little too large.
    pub near_misses: Vec<&'a Trial>,
    /// What went wrong with choices that are faster than the best, and small enough.
    pub failures: Vec<String>,
}

impl<'a> Advice<'a> {
    pub fn new(trials: &'a [Trial], budget: Budget) -> Result<Self> {
        let mut by_speed: Vec<_> = trials.iter().collect();
        by_speed.sort_by_key(|trial| trial.seal);
        let (fitting, mut others): (Vec<_>, Vec<_>) =
            by_speed.into_iter().partition(|trial| budget.holds(trial));
        let Some(fastest) = fitting.first() else {
            let failures = Vec::from_iter(trials.iter().filter_map(|trial| budget.failure(trial)));
            ensure!(failures.is_empty(), "{}", failures.join("\n"));
            bail!(
                "nothing fits in {} bytes of ROM and {} of RAM.{}",
                budget.rom,
                budget.ram,
                budget.obstacles(trials)
            );
        };
        let as_fast = fitting
            .iter()
            .filter(|trial| trial.seal * 100 <= fastest.seal * (100 + AS_FAST));
        let best = *as_fast
            .min_by_key(|trial| (!trial.recipe.is_ccm(), trial.recipe.has_constant_key()))
            .unwrap_or(fastest);
        others.retain(|trial| trial.seal < best.seal);
        let failures = Vec::from_iter(others.iter().filter_map(|trial| budget.failure(trial)));
        others.retain(|trial| budget.nearly_holds(trial));
        Ok(Self {
            budget,
            best,
            fitting,
            near_misses: others,
            failures,
        })
    }

    pub fn text(&self, args: &Args, url: &str) -> String {
        let Budget { rom, ram } = self.budget;
        let (board, best) = (args.board, &self.best.recipe);
        let mut text = format!(
            "Within {rom} bytes of ROM and {ram} of RAM on the {}, for {} bytes, {} of header and a tag of {}:\n\n{}\n\n",
            board.name,
            args.packet,
            args.header,
            args.tag_size,
            figures(&self.fitting, "Algorithm", args),
        );
        if !self.near_misses.is_empty() {
            let table = figures(&self.near_misses, "Near miss", args);
            text += &format!("Faster, and at most {NEAR}% too large:\n\n{table}\n\n");
        }
        text += "Cycles are simulated. RAM is the peak of key state and stack, without your buffers or interrupts.\n";
        if board.has_fram() {
            text += &format!(
                "Only choices whose time is constant behind FRAM's cache are offered. Cycles are with NWAITS = {}.\n",
                board.wait_states
            );
        }
        if board.energy.is_some() {
            text += "Energy is an estimate for sealing: cycles times the data sheet's typical cost of one at 3 V.\n";
        }
        text += &format!("\nTo use {}", best.title);
        if self.fitting[0].seal < self.best.seal {
            text += &format!(", which is within {AS_FAST}% of the fastest");
        }
        if best.has_constant_key() {
            text += " (if the key is not known when you compile, ask again with --run-time-key)";
        }
        text += ":\n\n";
        for dependency in best.dependencies() {
            text += &format!("cargo add --git {url} {dependency}\n");
        }
        text += &format!("\n{}\n", lines(best, args.send_only));
        for other in self
            .fitting
            .iter()
            .filter(|trial| trial.recipe.title != best.title)
        {
            text += &format!("// {}: {}\n", other.recipe.title, other.recipe.expression);
        }
        text
    }
}

/// The Rust to paste.
pub fn lines(recipe: &Recipe, send_only: bool) -> String {
    let key = if recipe.has_constant_key() {
        "// KEY is a `const [u8; 16]`. Whoever can read the firmware has it."
    } else {
        "// Make `key` from a `[u8; 16]` with `.into()`."
    };
    let mut lines = format!(
        "{key}\n// Make `nonce` from a `[u8; {}]` with `.into()`. It must never repeat: see `nonce-counter`.\n{}\n{}\n",
        recipe.nonce,
        recipe.set_up(),
        Recipe::SEAL
    );
    if !send_only {
        lines += &format!("// And for a packet that arrives:\n{}\n", Recipe::OPEN);
    }
    lines
}

fn figures(trials: &[&Trial], title: &str, args: &Args) -> String {
    let energy = |trial: &Trial| {
        Some(format!(
            "{:.1}",
            trial.seal as f64 * args.board.energy? / 1000.0
        ))
    };
    let cells = |trial: &Trial| {
        [
            (title, Some(trial.recipe.title.clone())),
            ("Cycles to seal", Some(trial.seal.to_string())),
            ("Energy, uJ", energy(trial)),
            ("ROM", Some(trial.rom.to_string())),
            ("RAM", Some(trial.ram.to_string())),
            (
                "Cycles to open",
                trial.open.map(|cycles| cycles.to_string()),
            ),
            ("Key set-up", Some(trial.set_up.to_string())),
        ]
        .into_iter()
        .filter_map(|(heading, cell)| Some((heading, cell?)))
    };
    let rows = trials
        .iter()
        .map(|trial| cells(trial).map(|(_, cell)| cell).collect());
    table(cells(trials[0]).map(|(heading, _)| heading), rows)
}
