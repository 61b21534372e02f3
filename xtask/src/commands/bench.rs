//! `cargo xtask bench`.

use anyhow::{Result, ensure};
use serde_json::json;

use crate::catalog::{Entry, Selection};
use crate::generated::Generated;
use crate::interfaces;
use crate::measure::{self, Firmware, Measurement};
use crate::report::{self, breakdown, tables};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    selection: Selection,

    /// Print JSON instead of tables.
    #[arg(long)]
    json: bool,

    /// Print the cycles, bytes and stack of each function too.
    #[arg(long)]
    profile: bool,

    /// Only list the entries, their types and their targets.
    #[arg(long, conflicts_with_all = ["json", "profile"])]
    list: bool,

    /// Only time the other interfaces beside the whole-packet calls. A name selects those whose entry contains it.
    #[arg(long, conflicts_with_all = ["json", "list"])]
    interfaces: bool,

    /// Measure the RL78 kernels instead. The first time, this builds GNU binutils and GDB's simulator.
    #[arg(long, exclusive = true)]
    rl78: bool,
}

pub fn run(args: &Args) -> Result<()> {
    if args.rl78 {
        return crate::rl78::bench();
    }
    if args.interfaces {
        let overruns = compare_interfaces(args)?;
        ensure!(overruns.is_empty(), "{}", overruns.join("\n"));
        return Ok(());
    }
    let pairs = args.selection.resolve(Entry::is_measured_on)?;
    if args.list {
        for same_entry in pairs.chunk_by(|(a, _), (b, _)| a.name == b.name) {
            let (entry, targets) = (
                same_entry[0].0,
                same_entry
                    .iter()
                    .map(|(_, target)| target.name)
                    .collect::<Vec<_>>(),
            );
            let source = entry
                .source
                .split_whitespace()
                .collect::<Vec<_>>()
                .join(" ");
            println!(
                "{:12} {:32} {:32} {source}",
                entry.family,
                entry.name,
                targets.join(",")
            );
        }
        return Ok(());
    }

    let measurements = measure::all(&pairs)?;
    if args.json {
        println!(
            "{:#}",
            measurements
                .iter()
                .map(|measurement| as_json(measurement, args.profile))
                .collect::<serde_json::Value>()
        );
    } else {
        for (family, tables, _) in report::pages(&measurements)? {
            print!("# {}\n\n{tables}", family.title);
        }
        measurements
            .iter()
            .filter(|measurement| args.profile && measurement.failure.is_none())
            .try_for_each(print_profiles)?;
    }
    let files = if args.selection.is_everything() {
        report::documents(&measurements)?
    } else {
        report::previews(&measurements)?
    };
    files.iter().try_for_each(Generated::write)?;
    let mut overruns = measure::overruns(&measurements);
    if args.selection.is_everything() {
        overruns.extend(compare_interfaces(args)?);
    }
    ensure!(overruns.is_empty(), "{}", overruns.join("\n"));
    Ok(())
}

/// Prints the ratios, rewrites their page if all are selected, and returns those that are over budget.
fn compare_interfaces(args: &Args) -> Result<Vec<String>> {
    let comparisons = interfaces::compare(&args.selection)?;
    if !args.json {
        println!("{}\n", report::interfaces::table(&comparisons));
        if args.profile {
            print!("{}", report::interfaces::profiles(&comparisons));
        }
    }
    if args.selection.is_everything() {
        report::interfaces::page(&comparisons).write()?;
    }
    Ok(interfaces::overruns(&comparisons))
}

fn as_json(measurement: &Measurement, profile: bool) -> serde_json::Value {
    let Measurement {
        entry,
        target,
        figures,
        profiles,
        failure,
    } = measurement;
    let mut object = json!({ "family": entry.family, "entry": entry.name, "target": target.name, "figures": figures, "failure": failure });
    if profile {
        object["profiles"] = json!(profiles);
    }
    object
}

fn print_profiles(measurement: &Measurement) -> Result<()> {
    let Measurement { entry, target, .. } = measurement;
    let in_tables = |figure: &str| !figure.ends_with("-odd") && !figure.ends_with("-classic");
    for (figure, functions) in measurement
        .profiles
        .iter()
        .filter(|(figure, _)| in_tables(figure))
    {
        let title = format!("{} on {}: {figure}", entry.name, target.name);
        println!("{}\n", tables::profile(&title, functions));
    }
    let firmware = Firmware::build(entry, target)?;
    println!("{}\n", breakdown::tables(entry, target, &firmware)?);
    Ok(())
}
