//! The figures that open the README and close the demo: our CCM beside RustCrypto's and the published record.

use anyhow::{Context, Result};

use super::results::Results;
use super::tables::{number, table};
use crate::measure::{Figures, Measurement};
use crate::target::MSP430;

/// The entries that [`comparison`] needs measured on the MSP430: ours, and RustCrypto's.
pub(crate) const ENTRIES: [&str; 2] = ["ccm", "rustcrypto-ccm"];

const COLUMNS: [(&str, &str); 4] = [
    ("encrypt-16", "Cycles a byte, 16 B"),
    ("encrypt-4096", "4 KiB"),
    ("rom-both", "ROM"),
    ("ram", "RAM"),
];

/// A table, and what must be said beside it.
pub(crate) fn comparison(measurements: &[Measurement]) -> Result<String> {
    let results = Results::new(measurements)?;
    let [ours, theirs] = ENTRIES.map(|entry| results.measured(entry, MSP430));
    let (ours, theirs) = (ours?, theirs?);
    let record = results
        .beside(ours)
        .next()
        .context("no record is published")?;

    let row = |name: &str, source: &str, figures: &Figures| {
        let cells = COLUMNS
            .iter()
            .map(|(figure, _)| number(figures.get(*figure)));
        [name.into(), source.into()]
            .into_iter()
            .chain(cells)
            .collect()
    };
    let rows = [
        row("cipher16, `aes16::Aes128Enc`", "simulated", &ours.figures),
        row(
            &format!("Best published: {}", record.name),
            "quoted",
            &record.figures,
        ),
        row("RustCrypto", "simulated", &theirs.figures),
    ];
    let headings = ["AES-128-CCM in software", "Source"]
        .into_iter()
        .chain(COLUMNS.map(|(_, heading)| heading));
    Ok(format!(
        "{}\n\n\
         RAM is the peak of key set-up, sealing and opening, with the key state. The paper gives only {} bytes of stack, for its\n\
         build with the accelerator. RustCrypto's AES uses no tables, which is why it is slow here.",
        table(headings, rows),
        number(record.figures.get("stack"))
    ))
}

pub(super) fn readme(measurements: &[Measurement]) -> Result<String> {
    Ok(format!(
        "![ROM against cycles for AES-128-CCM on the MSP430](docs/figures/ccm-msp430.svg)\n\n{}",
        comparison(measurements)?
    ))
}
