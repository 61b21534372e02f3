//! Figures as Markdown tables, which read well on a terminal too.

pub(crate) use cipher16_tool::table::{profile, table};

use super::published::Published;
use crate::catalog::Role;
use crate::measure::{Figures, Measurement};
use crate::target;

/// A table: the figures that it shows, and their headings.
pub(crate) struct Layout {
    pub(crate) title: &'static str,
    pub(crate) columns: &'static [(&'static str, &'static str)],
}

macro_rules! per_byte {
    ($title:literal, $direction:literal) => {
        Layout {
            title: $title,
            columns: &[
                (concat!($direction, "-16"), "16 B"),
                (concat!($direction, "-48"), "48 B + 13"),
                (concat!($direction, "-ipi"), "IPI"),
                (concat!($direction, "-1024"), "1 KiB"),
                (concat!($direction, "-4096"), "4 KiB"),
                (concat!($direction, "-16-odd"), "16 B, odd"),
                (concat!($direction, "-4096-odd"), "4 KiB, odd"),
                (concat!($direction, "-16-classic"), "16 B, classic"),
                (concat!($direction, "-4096-classic"), "4 KiB, classic"),
                (concat!($direction, "-16-wait1"), "16 B, FRAM"),
            ],
        }
    };
}

pub(crate) const LAYOUTS: [Layout; 5] = [
    Layout {
        title: "Cycles a block",
        columns: &[
            ("encrypt", "Encrypt"),
            ("decrypt", "Decrypt"),
            ("encrypt-odd", "Enc., odd"),
            ("decrypt-odd", "Dec., odd"),
            ("encrypt-classic", "Enc., classic"),
            ("decrypt-classic", "Dec., classic"),
            ("encrypt-wait1", "Enc., FRAM"),
            ("kernel-encrypt", "Enc., kernel"),
            ("kernel-decrypt", "Dec., kernel"),
        ],
    },
    per_byte!("Cycles a byte, encrypting", "encrypt"),
    per_byte!("Cycles a byte, decrypting", "decrypt"),
    Layout {
        title: "Bytes, and key set-up",
        columns: &[
            ("rom", "ROM"),
            ("rom-both", "ROM, both"),
            ("kernel-rom", "Kernel"),
            ("kernel-rom-both", "Kernel, both"),
            ("ram", "RAM"),
            ("state", "Key state"),
            ("stack", "Stack"),
            ("set-up-stack", "Set-up stack"),
            ("set-up", "Set-up cycles"),
        ],
    },
    Layout {
        title: "In a firmware",
        columns: &[
            ("rom-separate", "ROM, separate"),
            ("rom-round-trip", "ROM, round trip"),
            ("call-site", "Second call site"),
            ("zeroize-rom", "zeroize: ROM"),
            ("zeroize-ram", "zeroize: RAM"),
            ("zeroize-cycles", "zeroize: cycles"),
        ],
    },
];

/// A figure: whole if it is, or is large, and otherwise to one decimal.
pub(crate) fn number(value: Option<&f64>) -> String {
    match value {
        None => String::new(),
        Some(value) if value.fract() == 0.0 || *value >= 1000.0 => format!("{value:.0}"),
        Some(value) => format!("{value:.1}"),
    }
}

/// One family's tables, under a heading for each target.
pub(crate) fn family(measurements: &[&Measurement], published: &Published) -> String {
    let mut text = String::new();
    for target in target::ALL {
        let mut rows: Vec<(String, &Figures)> = Vec::new();
        let mut failures = String::new();
        for measurement in measurements
            .iter()
            .filter(|measurement| measurement.target == target)
        {
            let entry = measurement.entry;
            failures.extend(
                measurement
                    .failure
                    .map(|failure| format!("`{}` {failure} here.\n\n", entry.name)),
            );
            let name = if entry.role == Role::Peer {
                format!("*{}*", entry.name)
            } else {
                entry.name.clone()
            };
            rows.push((name, &measurement.figures));
            let beside = published
                .rows
                .iter()
                .filter(|row| row.beside == entry.name && row.target == target.name);
            rows.extend(beside.map(|row| (row.label(), &row.figures)));
        }
        if !rows.is_empty() {
            text += &format!("## {}\n\n", target.title);
            text.extend(
                LAYOUTS
                    .iter()
                    .filter_map(|layout| layout.render(&rows))
                    .map(|table| table + "\n\n"),
            );
            text += &failures;
        }
    }
    text
}

impl Layout {
    /// The table, without its empty rows and columns. `None` if nothing is left.
    pub(crate) fn render(&self, rows: &[(String, &Figures)]) -> Option<String> {
        let columns: Vec<_> = self
            .columns
            .iter()
            .filter(|(name, _)| rows.iter().any(|(_, figures)| figures.contains_key(*name)))
            .collect();
        let rows = rows
            .iter()
            .filter(|(_, figures)| columns.iter().any(|(name, _)| figures.contains_key(*name)));
        let cells = |(label, figures): &(String, &Figures)| {
            [label.clone()]
                .into_iter()
                .chain(columns.iter().map(|(name, _)| number(figures.get(*name))))
                .collect()
        };
        let header = [self.title]
            .into_iter()
            .chain(columns.iter().map(|(_, heading)| *heading));
        (!columns.is_empty()).then(|| table(header, rows.map(cells)))
    }
}

/// A function's name, cut to fit a line.
pub(crate) fn shortened(name: &str) -> String {
    // A size is spelled out bit by bit, which says nothing here.
    let mut name = name.replace("typenum::uint::UTerm", "_");
    while let Some(bit) = ["B0", "B1"]
        .map(|bit| format!("typenum::uint::UInt<_, typenum::bit::{bit}>"))
        .iter()
        .find(|bit| name.contains(*bit))
    {
        name = name.replace(bit, "_");
    }
    name.chars().take(100).collect()
}
