//! `cargo xtask build`.

use anyhow::{Context, Result};

use crate::catalog::{Entry, Role, Selection};
use crate::examples::{Board, EXAMPLES};
use crate::measure::Firmware;
use crate::target::Target;
use crate::{progress, setup};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    selection: Selection,

    /// Build the examples for this board instead, such as g2553 or uno.
    #[arg(long, value_parser = Board::by_name, exclusive = true)]
    board: Option<&'static Board>,
}

pub fn run(args: &Args) -> Result<()> {
    if let Some(board) = args.board {
        for example in EXAMPLES {
            println!("{}", board.build(example, &[])?.display());
        }
        return Ok(());
    }
    for (_, _, firmware) in firmware(&args.selection)? {
        println!("{}", firmware.elf.path.display());
    }
    Ok(())
}

/// Builds the measuring firmware of a selection. A peer that does not build is left out, with a warning.
pub(super) fn firmware(
    selection: &Selection,
) -> Result<Vec<(&'static Entry, &'static Target, Firmware)>> {
    let pairs = selection.resolve(Entry::is_measured_on)?;
    setup::targets(pairs.iter().map(|&(_, target)| target))?;
    let results = progress::map("Building", &pairs, |&(entry, target)| {
        Firmware::build(entry, target)
    });
    let mut built = Vec::new();
    for ((entry, target), result) in pairs.into_iter().zip(results) {
        let what = format!("{} does not build for {}", entry.name, target.name);
        match result {
            Err(_) if entry.role == Role::Peer => eprintln!("warning: {what}"),
            result => built.push((entry, target, result.context(what)?)),
        }
    }
    Ok(built)
}
