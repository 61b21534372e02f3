//! The figures that open the README and close the demo: ours beside RustCrypto's and the published record.

use anyhow::{Context, Result};

use super::published::Published;
use super::tables::Layout;
use crate::measure::Measurement;
use crate::target::MSP430;

/// Our entry, RustCrypto's, and what is shown of them.
const COMPARISONS: [(&str, &str, Layout); 2] = [
    (
        "aes128-enc",
        "rustcrypto-aes128",
        Layout {
            title: "AES-128 encryption",
            columns: &[
                ("encrypt", "Cycles a block"),
                ("set-up", "Key set-up"),
                ("rom", "ROM"),
                ("ram", "RAM"),
            ],
        },
    ),
    (
        "ccm",
        "rustcrypto-ccm",
        Layout {
            title: "AES-128-CCM",
            columns: &[
                ("encrypt-16", "Cycles a byte, 16 B"),
                ("encrypt-4096", "4 KiB"),
                ("rom-both", "ROM"),
                ("ram", "RAM"),
            ],
        },
    ),
];

/// The entries that [`tables`] needs measured on the MSP430.
pub(crate) fn entries() -> impl Iterator<Item = &'static str> {
    COMPARISONS
        .iter()
        .flat_map(|(ours, theirs, _)| [*ours, *theirs])
}

pub(crate) fn tables(measurements: &[Measurement]) -> Result<String> {
    let find = |name: &str| {
        let found = measurements
            .iter()
            .find(|measurement| measurement.entry.name == name && measurement.target == MSP430);
        found.with_context(|| format!("{name} was not measured"))
    };
    let mut tables = Vec::new();
    for (ours, theirs, layout) in &COMPARISONS {
        let published = Published::load(find(ours)?.entry.family)?;
        let record = published
            .rows
            .iter()
            .find(|row| row.beside == *ours && row.target == MSP430.name);
        let mut rows = vec![("cipher16".to_owned(), &find(ours)?.figures)];
        rows.extend(record.map(|row| (format!("Best published: {}", row.name), &row.figures)));
        rows.push(("RustCrypto".to_owned(), &find(theirs)?.figures));
        tables.extend(layout.render(&rows));
    }
    Ok(tables.join("\n\n"))
}
