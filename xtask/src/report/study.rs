//! The comparison of Buhrow et al.: every strategy for AES and every Speck, by their five metrics.

use anyhow::{Context, Result};

use super::results::{Results, block_size};
use super::tables::{number, table};
use crate::examples::Board;
use crate::measure::Figures;
use crate::target::MSP430;

/// The family whose page this is.
pub(super) const FAMILY: &str = "study";

/// How each strategy's entries end: the paper's name for it, in lower case.
pub(super) const STRATEGIES: [&str; 8] = [
    "8bit-unroll",
    "8bit-looped",
    "8bit-2t",
    "8bit-2sbox",
    "32bit-4t",
    "32bit-1t",
    "16bit-4t",
    "16bit-4t-asm",
];

/// The encrypt-only entries of `aes16::tiny`, smallest first, and their modules.
pub(super) const TINY: [(&str, &str); 5] = [
    ("tiny-enc", "tiny"),
    ("tiny-unrolled2-enc", "tiny::unrolled2"),
    ("tiny-unrolled4-enc", "tiny::unrolled4"),
    ("tiny-unrolled8-enc", "tiny::unrolled8"),
    ("tiny-table-enc", "tiny::table"),
];

const SPECK_SETS: [&str; 10] = [
    "32-64", "48-72", "48-96", "64-96", "64-128", "96-96", "96-144", "128-128", "128-192",
    "128-256",
];

const COLUMNS: [&str; 6] = [
    "Cycles a block",
    "Cycles a byte",
    "ROM",
    "RAM",
    "Energy, µJ",
    "Combined",
];

struct Line<'a> {
    name: String,
    figures: &'a Figures,
    block: f64,
    /// Nanojoules a cycle, for our own rows.
    energy: Option<f64>,
}

impl Line<'_> {
    fn get(&self, figure: &str) -> Option<f64> {
        self.figures.get(figure).copied()
    }

    fn cycles_a_byte(&self) -> Option<f64> {
        Some(self.get("encrypt")? / self.block)
    }

    /// The papers' assembly has nothing around its kernels.
    fn rom(&self) -> Option<f64> {
        self.get("rom").or(self.get("kernel-rom"))
    }

    /// Some papers count only the round keys.
    fn ram(&self) -> Option<f64> {
        self.get("ram").or(self.get("state"))
    }

    fn combined(&self) -> Option<f64> {
        let bytes = self.rom()? + self.ram().unwrap_or_default();
        Some((bytes * self.cycles_a_byte()? / (8.0 * self.block)).round())
    }

    fn cells(&self) -> Vec<String> {
        let cell = |value: Option<f64>| number(value.as_ref());
        let energy = self.energy.zip(self.get("encrypt"));
        vec![
            self.name.clone(),
            cell(self.get("encrypt")),
            cell(self.cycles_a_byte().map(f64::round)),
            cell(self.rom()),
            cell(self.ram()),
            energy.map_or_else(String::new, |(each, cycles)| {
                format!("{:.2}", each * cycles / 1000.0)
            }),
            cell(self.combined()),
        ]
    }
}

/// The lines of some entries, each followed by what is published beside it.
fn lines<'a>(
    results: &'a Results<'_>,
    entries: impl Iterator<Item = String>,
    energy: f64,
) -> Result<Vec<Line<'a>>> {
    let mut lines = Vec::new();
    for name in entries {
        let measurement = results.measured(&name, MSP430)?;
        let block = block_size(measurement);
        lines.push(Line {
            name,
            figures: &measurement.figures,
            block,
            energy: Some(energy),
        });
        lines.extend(results.beside(measurement).map(|row| Line {
            name: row.label(),
            figures: &row.figures,
            block,
            energy: None,
        }));
    }
    Ok(lines)
}

fn render(title: &str, lines: &[Line<'_>]) -> String {
    table(
        [title].into_iter().chain(COLUMNS),
        lines.iter().map(Line::cells),
    ) + "\n\n"
}

/// The body of the page.
pub(super) fn tables(results: &Results<'_>) -> Result<String> {
    let energy = Board::by_name("f5529")?
        .energy
        .context("the F5529 has no figure for energy")?;
    let mut text = format!(
        "Encryption on the MSP430 (CPUXv2), by the metrics of Buhrow et al. Less is better in every column.\n\n\
         - **Energy is an estimate** for one block: its cycles at {energy} nJ each. That is 3 V times the typical active current\n  \
           in the MSP430F5529's data sheet, divided by the clock (8 MHz, from flash, at the lowest core voltage).\n\
         - **Combined** is (ROM + RAM) × cycles a byte ÷ bits in a block. The paper calls the first factor code size, but\n  \
           its Table 2 adds up only with RAM in it.\n\n\
         ## AES\n\n\
         Fastest first. Entries named for a strategy are [`aes16::study`](../../aes16/src/study/README.md); the others are `aes16`'s own types.\n\n"
    );
    for bits in [128, 192, 256] {
        let kinds = STRATEGIES.into_iter().chain(["enc", "compact-enc"]);
        let tiny = TINY
            .iter()
            .filter(|_| bits == 128)
            .map(|(entry, _)| (*entry).to_owned());
        let entries = kinds.map(|kind| format!("aes{bits}-{kind}")).chain(tiny);
        let mut lines = lines(results, entries, energy)?;
        lines.sort_by_key(|line| line.get("encrypt").map(|cycles| cycles as u64));
        text += &render(&format!("AES-{bits}"), &lines);
    }

    text += "## Speck\n\n";
    for (title, suffix) in [
        ("In Rust, as the paper's C", "-portable"),
        ("In assembly, looped as the paper's", "-looped"),
        ("In assembly, unrolled", ""),
    ] {
        let entries = SPECK_SETS.iter().map(|set| format!("speck{set}{suffix}"));
        text += &render(title, &lines(results, entries, energy)?);
    }
    Ok(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cells(block: f64, cycles_a_byte: f64, rom: f64, ram: f64) -> Vec<String> {
        let figures = [
            ("encrypt", block * cycles_a_byte),
            ("rom", rom),
            ("ram", ram),
        ];
        let figures = &figures.map(|(name, value)| (name.to_owned(), value)).into();
        Line {
            name: String::new(),
            figures,
            block,
            energy: Some(0.5),
        }
        .cells()
    }

    #[test]
    fn the_combined_metric_is_that_of_the_papers_table_2() {
        assert_eq!(cells(16.0, 132.0, 3147.0, 176.0)[6], "3427");
        assert_eq!(cells(16.0, 103.0, 380.0, 288.0)[6], "538");
        assert_eq!(cells(8.0, 96.0, 260.0, 136.0)[6], "594");
        assert_eq!(cells(4.0, 87.0, 174.0, 76.0)[6], "680");
    }

    #[test]
    fn energy_is_in_microjoules_for_a_block() {
        assert_eq!(cells(16.0, 125.0, 0.0, 0.0)[5], "1.00");
    }
}
