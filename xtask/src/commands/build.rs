//! `cargo xtask build`.

use anyhow::{Context, Result};

use crate::catalog::{Entry, Role, Selection};
use crate::measure::Firmware;
use crate::target::Target;
use crate::{progress, setup};

pub(crate) fn run(selection: &Selection) -> Result<()> {
    for (_, _, firmware) in firmware(selection)? {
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
