//! `cargo xtask test`.

mod on_the_host;
mod tally;

use std::time::Instant;

use anyhow::{Result, anyhow, ensure};

use crate::catalog::{Entry, Selection};
use crate::checks::{Outcome, Passes, Runner};
use crate::firmware::Config;
use crate::target::{self, Target};
use crate::{interfaces, measure, progress, report, rl78, setup};
use tally::Tally;

#[derive(clap::Args)]
pub struct Args {
    /// With a selection, only its target tests run, and in every build.
    #[command(flatten)]
    selection: Selection,

    /// Add the other builds, the suites, the budgets, the figures in the docs and the RL78 kernels, and trust no earlier
    /// pass. With a selection, add the search for miscompiled code.
    #[arg(long)]
    all: bool,

    /// On the simulators, test opt-level "s" with LTO: with `asm`, without, and with `zeroize`.
    #[arg(long)]
    quick: bool,

    /// Test only that `zeroize` leaves nothing behind.
    #[arg(long)]
    zeroize: bool,

    /// Test the RL78 kernels too. The first time, this builds GNU binutils and GDB's simulator.
    #[arg(long)]
    rl78: bool,
}

impl Args {
    fn takes(&self, config: Config) -> bool {
        let is_quick = [Config::MEASURED, Config::PORTABLE, Config::ZEROIZING].contains(&config);
        if self.quick || self.zeroize {
            (is_quick || !self.quick) && (config.zeroize || !self.zeroize)
        } else if !self.selection.is_everything() {
            true
        } else if self.all {
            config.is_usual()
        } else {
            config == Config::MEASURED
        }
    }
}

/// A part of the run, with its title.
type Part<'a> = (&'static str, &'a (dyn Fn() -> Result<Tally> + Sync));

pub fn run(args: &Args) -> Result<()> {
    let pairs = args.selection.resolve(Entry::is_tested_on)?;
    let is_whole = args.selection.is_everything() && !args.zeroize;
    let is_all = is_whole && args.all;
    // Says so here, once, if the known answers are absent.
    cipher16_vectors::are_present();
    setup::packages(&[setup::MSPDEBUG])?;
    setup::targets(pairs.iter().map(|&(_, target)| target))?;
    if is_whole {
        setup::targets(target::ALL)?;
        setup::packages(&[setup::CLANG])?;
    }
    if is_all {
        setup::packages(&[setup::TSHARK])?;
    }
    let runner = Runner {
        passes: (!args.all).then(Passes::open).transpose()?,
        looks_for_miscompilation: args.all,
    };

    let host = if is_all {
        on_the_host::with_the_suites
    } else {
        on_the_host::without_the_suites
    };
    let simulators = || Ok(on_the_simulators(&runner, &pairs, args));
    let figures = || figures().map(Tally::from);
    let rl78 = || Ok(Tally::of("the RL78 kernels", rl78::test()));
    let parts: [Option<Part<'_>>; 4] = [
        is_whole.then_some(("On the host", &host)),
        Some(("On the simulators", &simulators)),
        is_all.then_some(("Budgets and figures", &figures)),
        (is_all || args.rl78).then_some(("RL78", &rl78)),
    ];
    let total = side_by_side(parts.into_iter().flatten());
    println!("{} passed, {} failed", total.passed, total.failures.len());
    ensure!(total.failures.is_empty(), "some tests failed");
    Ok(())
}

/// Each part waits for cargo or for a lock at times, and the others then keep the cores busy.
fn side_by_side<'a>(parts: impl Iterator<Item = Part<'a>>) -> Tally {
    let start = Instant::now();
    let run = |(title, part): Part<'_>| {
        progress::aside(|| eprintln!("{title}: started"));
        let tally = part().unwrap_or_else(|error| Tally::of(title, Err(error)));
        progress::aside(|| tally.print(title, start));
        tally
    };
    std::thread::scope(|scope| {
        let threads = Vec::from_iter(parts.map(|part| scope.spawn(move || run(part))));
        let tallies = threads.into_iter().map(|thread| thread.join());
        tallies
            .map(|tally| tally.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            .sum()
    })
}

fn on_the_simulators(runner: &Runner, pairs: &[(&Entry, &'static Target)], args: &Args) -> Tally {
    let tally = Tally::from(runner.run(pairs, |config| args.takes(config)));
    Tally {
        unchanged: runner.passes.as_ref().map_or(0, Passes::reused),
        ..tally
    }
}

fn figures() -> Result<Vec<Outcome>> {
    let measurements = measure::all(&Selection::default().resolve(Entry::is_measured_on)?)?;
    let comparisons = interfaces::compare(&Selection::default())?;
    let overruns = measure::overruns(&measurements)
        .into_iter()
        .chain(interfaces::overruns(&comparisons))
        .map(|overrun| ("a budget".into(), Err(anyhow!(overrun))));
    let mut documents = report::documents(&measurements)?;
    documents.push(report::interfaces::page(&comparisons));
    Ok(overruns
        .chain(
            documents
                .iter()
                .map(|document| ("the docs".into(), document.check("cargo xtask bench"))),
        )
        .collect())
}
