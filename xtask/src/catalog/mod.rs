//! Every algorithm that is measured and tested: one file for each family, one entry for each type.

#[macro_use]
mod entry;

mod accelerator;
mod aes;
mod ascon;
mod c_library;
pub mod choices;
mod lightweight;
mod modes;
mod protocols;
mod scream;
mod sha256;
mod speck;
mod study;
mod tiny;

use std::sync::LazyLock;

use anyhow::{Result, ensure};
use cipher16_tool::spelling::{key, suggestion};

pub use entry::{Entry, KnownAnswers, Role};
pub use modes::prime_field_edges;

use crate::target::{self, Target};

/// Entries that share a page of figures and a file of published ones.
pub struct Family {
    pub name: &'static str,
    pub title: &'static str,
    entries: fn() -> Vec<Entry>,
}

pub const FAMILIES: [Family; 12] = [
    Family {
        name: "aes",
        title: "AES",
        entries: aes::entries,
    },
    Family {
        name: "modes",
        title: "Modes over software ciphers",
        entries: modes::entries,
    },
    Family {
        name: "protocols",
        title: "Types that protocols need",
        entries: protocols::entries,
    },
    Family {
        name: "accelerator",
        title: "The AES accelerator",
        entries: accelerator::entries,
    },
    Family {
        name: "ascon",
        title: "Ascon",
        entries: ascon::entries,
    },
    Family {
        name: "sha256",
        title: "SHA-256",
        entries: sha256::entries,
    },
    Family {
        name: "c-library",
        title: "The C library",
        entries: c_library::entries,
    },
    Family {
        name: "speck",
        title: "Speck",
        entries: speck::entries,
    },
    Family {
        name: "scream",
        title: "SCREAM",
        entries: scream::entries,
    },
    Family {
        name: "tiny",
        title: "The smallest AES",
        entries: tiny::entries,
    },
    Family {
        name: "study",
        title: "AES strategies",
        entries: study::entries,
    },
    Family {
        name: "lightweight",
        title: "Lightweight ciphers",
        entries: lightweight::entries,
    },
];

pub static ENTRIES: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    let of = |family: &'static Family| {
        (family.entries)().into_iter().map(|entry| Entry {
            family: family.name,
            ..entry
        })
    };
    FAMILIES.iter().flat_map(of).collect()
});

/// A choice of entries and targets on the command line.
#[derive(clap::Args, Default)]
pub struct Selection {
    /// Families or entries, by name. A name that is neither selects every entry that contains it.
    pub filters: Vec<String>,

    /// Only this target: msp430, cc430, fr5969, g2553, avr, atmega328p, attiny85, attiny45 or cortex-m0.
    #[arg(long = "target", short, value_name = "TARGET", value_parser = Target::by_name)]
    pub targets: Vec<&'static Target>,
}

impl Selection {
    pub fn is_everything(&self) -> bool {
        self.filters.is_empty() && self.targets.is_empty()
    }

    /// The selected pairs for which `applies` holds, in the catalog's order.
    pub fn resolve(
        &self,
        applies: fn(&Entry, &Target) -> bool,
    ) -> Result<Vec<(&'static Entry, &'static Target)>> {
        let mut chosen = vec![self.filters.is_empty(); ENTRIES.len()];
        for filter in &self.filters {
            let wanted = key(filter);
            ensure!(!wanted.is_empty(), "`{filter}` names no entry");
            let named = |entry: &Entry| key(&entry.name) == wanted || key(entry.family) == wanted;
            let exact = ENTRIES.iter().any(named);
            let matches = |entry: &Entry| {
                if exact {
                    named(entry)
                } else {
                    // The key of a board is its part, which no entry is named after.
                    key(&entry.name).contains(&wanted)
                        || entry.name.contains(&filter.to_lowercase())
                }
            };
            ensure!(
                ENTRIES.iter().any(matches),
                "no entry matches `{filter}`{}; `cargo xtask bench --list` names them all",
                suggestion(
                    filter,
                    ENTRIES
                        .iter()
                        .flat_map(|entry| [&*entry.name, entry.family])
                )
            );
            chosen
                .iter_mut()
                .zip(ENTRIES.iter())
                .for_each(|(chosen, entry)| *chosen |= matches(entry));
        }
        let targets = target::ALL
            .into_iter()
            .filter(|target| self.targets.is_empty() || self.targets.contains(target));
        let entries = ENTRIES
            .iter()
            .zip(chosen)
            .filter_map(|(entry, chosen)| chosen.then_some(entry));
        let pairs = entries.flat_map(|entry| targets.clone().map(move |target| (entry, target)));
        let pairs: Vec<_> = pairs
            .filter(|(entry, target)| applies(entry, target))
            .collect();
        ensure!(
            !pairs.is_empty(),
            "none of those entries runs on that target; `cargo xtask bench --list` shows where each does"
        );
        Ok(pairs)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn names_are_unique() {
        let mut names: HashSet<_> = FAMILIES.iter().map(|family| key(family.name)).collect();
        for entry in ENTRIES.iter() {
            assert!(
                names.insert(key(&entry.name)),
                "{} is there twice",
                entry.name
            );
        }
    }

    #[test]
    fn a_selection_may_be_spelled_in_any_way() {
        let select = |filter: &str| {
            let selection = Selection {
                filters: vec![filter.into()],
                ..Selection::default()
            };
            let pairs = selection.resolve(Entry::is_measured_on)?;
            anyhow::Ok(Vec::from_iter(
                pairs
                    .iter()
                    .map(|(entry, target)| (&entry.name, target.name)),
            ))
        };
        for (typed, clean) in [
            ("AES-128", "aes128"),
            ("CCM_compact", "ccm-compact"),
            ("Modes", "modes"),
            ("CC430", "cc430-"),
        ] {
            assert_eq!(select(typed).unwrap(), select(clean).unwrap(), "{typed}");
        }
        assert!(
            select("CC430")
                .unwrap()
                .iter()
                .all(|(name, _)| name.starts_with("cc430-"))
        );
        let error = select("ccm-compcat").unwrap_err().to_string();
        assert!(error.contains("did you mean `ccm-compact`?"), "{error}");
        assert!(select("-").is_err());
    }

    #[test]
    fn budgets_are_for_measured_targets() {
        for entry in ENTRIES.iter() {
            for (target, figure, _) in &entry.budgets {
                assert!(
                    entry.is_measured_on(target),
                    "{}: {figure} is not measured on {}",
                    entry.name,
                    target.name
                );
            }
        }
    }
}
