//! Times each other way into a cipher beside the whole-packet call that does the same work.

mod form;
mod list;

use anyhow::{Context, Result, ensure};
use fastrand::Rng;

use crate::case::{Case, Direction};
use crate::catalog::{Entry, Selection};
use crate::driver::{Conditions, Driver};
use crate::firmware::{Archive, Calls, Config};
use crate::machine::Call;
use crate::target::Target;
use crate::{progress, setup};
pub(crate) use list::Interface;
use {form::Form, list::INTERFACES};

/// Lengths of message that nothing was tuned for.
pub(crate) const LENGTHS: [usize; 6] = [1, 5, 18, 33, 100, 250];
/// From this length on, a ratio has a budget.
pub(crate) const BUDGETED: usize = 18;
/// That budget, where an interface has no excuse.
pub(crate) const BUDGET: f64 = 1.3;

/// One packet, through an interface and whole.
pub(crate) struct Sample {
    pub(crate) length: usize,
    pub(crate) header: usize,
    pub(crate) direction: Direction,
    pub(crate) calls: [Call; 2],
}

impl Sample {
    pub(crate) fn cycles(&self) -> [u64; 2] {
        self.calls
            .each_ref()
            .map(|call| call.cycles.unwrap_or_default())
    }

    pub(crate) fn ratio(&self) -> f64 {
        let [ours, whole] = self.cycles();
        ours as f64 / whole as f64
    }
}

/// An interface on one target.
pub(crate) struct Comparison {
    pub(crate) interface: &'static Interface,
    pub(crate) target: &'static Target,
    /// For each of the [`LENGTHS`], the header and the direction with the highest ratio.
    pub(crate) worst: Vec<Sample>,
}

/// Times the interfaces whose entries' names contain a filter.
pub(crate) fn compare(selection: &Selection) -> Result<Vec<Comparison>> {
    let Selection { filters, targets } = selection;
    let is_named = |interface: &&Interface| {
        let name = &interface.entry.name;
        filters.is_empty() || filters.iter().any(|filter| name.contains(filter))
    };
    let mut pairs = Vec::new();
    for interface in INTERFACES.iter().filter(is_named) {
        let on = interface.entry.measured_on.iter().copied();
        let on = on.filter(|target| targets.is_empty() || targets.contains(target));
        pairs.extend(on.map(|target| (interface, target)));
    }
    let names = Vec::from_iter(INTERFACES.iter().map(|interface| &*interface.entry.name));
    ensure!(
        !pairs.is_empty(),
        "no such interface runs on that target; there are {}",
        names.join(", ")
    );
    setup::targets(pairs.iter().map(|&(_, target)| target))?;
    let compare = |&(interface, target): &(&'static Interface, &'static Target)| {
        one(interface, target)
            .with_context(|| format!("{} on {}", interface.entry.name, target.name))
    };
    progress::map("Comparing", &pairs, compare)
        .into_iter()
        .collect()
}

fn one(interface: &'static Interface, target: &'static Target) -> Result<Comparison> {
    let form = interface.form;
    let mut workloads = Vec::new();
    for length in LENGTHS {
        for &header in form.headers() {
            let directions = Direction::of(&interface.entry.shape);
            workloads.extend(directions.into_iter().map(|way| (length, header, way)));
        }
    }
    let ours = time(interface.entry, target, form, &workloads)?;
    let whole = time(interface.whole, target, form.of_whole(), &workloads)?;
    let mut samples = Vec::from_iter(workloads.into_iter().zip(ours.into_iter().zip(whole)).map(
        |((length, header, direction), calls)| Sample {
            length,
            header,
            direction,
            calls: calls.into(),
        },
    ));
    samples.sort_by(|a, b| (a.length.cmp(&b.length)).then(b.ratio().total_cmp(&a.ratio())));
    samples.dedup_by_key(|sample| sample.length);
    Ok(Comparison {
        interface,
        target,
        worst: samples,
    })
}

/// Runs each length of message and header in its direction, and checks the answers.
fn time(
    entry: &Entry,
    target: &'static Target,
    form: Form,
    workloads: &[(usize, usize, Direction)],
) -> Result<Vec<Call>> {
    let apart = form == Form::Apart;
    let calls = if apart { Calls::All } else { Calls::InPlace };
    // A measured entry's archive is in the cache.
    let archive = Archive::of(&[entry], target, Config::MEASURED, calls)?;
    let elf = archive.link(0, entry.directions(), &format!("{}.ratios", entry.name))?;
    let mut driver = Driver::boot(target, &elf, entry.fallible)?;
    // That is for the tests. A frame has public fields among its secret bytes.
    driver.constant_time = false;
    let conditions = Conditions {
        apart,
        profile: true,
        ..Conditions::default()
    };
    let run = |&(length, header, direction): &(usize, usize, Direction)| {
        let rng = &mut Rng::with_seed(1);
        let key = Case::random(&entry.shape, rng, 0, 0).key;
        let case = entry.packet(&key, rng, header, form.length(length));
        driver.set_up(&key, Conditions::default())?;
        driver.run(&form.adapt(case, direction), direction, conditions)
    };
    workloads.iter().map(run).collect()
}

/// Every ratio that is over its budget.
pub(crate) fn overruns(comparisons: &[Comparison]) -> Vec<String> {
    let mut overruns = Vec::new();
    for Comparison {
        interface,
        target,
        worst,
    } in comparisons
    {
        let (name, budget) = (&interface.entry.name, interface.budget(target));
        let over = |sample: &&Sample| sample.length >= BUDGETED && sample.ratio() > budget;
        overruns.extend(worst.iter().filter(over).map(|sample| {
            let (length, [ours, whole]) = (sample.length, sample.cycles());
            format!(
                "{name} on {}: {ours} cycles for {length} bytes, over {budget} times the {whole} of {}",
                target.name, interface.whole.name
            )
        }));
    }
    overruns
}

#[test]
fn a_ratio_over_its_budget_is_an_overrun_unless_the_message_is_short() {
    let count = |length, cycles: u64| {
        let call = |cycles| Call {
            cycles: Some(cycles),
            ..Call::default()
        };
        let sample = Sample {
            length,
            header: 0,
            direction: Direction::Encrypt,
            calls: [cycles, 1000].map(call),
        };
        let mut unexcused = INTERFACES.iter().filter(|it| it.excuse.is_none());
        let comparison = Comparison {
            interface: unexcused.next().unwrap(),
            target: crate::target::AVR,
            worst: vec![sample],
        };
        overruns(&[comparison]).len()
    };
    assert_eq!(
        [count(18, 1300), count(18, 1301), count(5, 2000)],
        [0, 1, 0]
    );
}
