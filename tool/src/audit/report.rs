//! What an audit found, and how it is printed.

use std::collections::BTreeMap;
use std::fmt;

use super::names::{mentions, shorten};
use super::source::Place;
use cipher16_simulators::LeakKind;

/// The kinds of finding, in the order of the report.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Fault,
    Branch,
    Address,
    RamAddress,
    CachedAddress,
    NoSecret,
    UnreadSecret,
    CopiedSecret,
    FoldedSecret,
    Stuck,
    Unreached,
    OddAccess,
    Erratum,
    Stack,
    Panic,
    Formatting,
}

impl From<LeakKind> for Kind {
    fn from(kind: LeakKind) -> Self {
        match kind {
            LeakKind::Branch => Self::Branch,
            LeakKind::Address => Self::Address,
            LeakKind::RamAddress => Self::RamAddress,
            LeakKind::CachedAddress => Self::CachedAddress,
        }
    }
}

impl Kind {
    /// Whether a symbol belongs to the panic or formatting machinery of Rust or of a C library.
    pub(super) fn of_library_code(name: &str) -> Option<Self> {
        let is_core = name.trim_start_matches('<').starts_with("core::");
        let is_failure = name.contains("panic") || name.contains("_fail");
        if mentions(name, "core::fmt")
            || mentions(name, "alloc::fmt")
            || name
                .trim_end_matches("_r")
                .trim_end_matches("_P")
                .ends_with("printf")
        {
            Some(Self::Formatting)
        } else if is_core && is_failure
            || mentions(name, "rust_begin_unwind")
            || name.starts_with("__assert")
        {
            Some(Self::Panic)
        } else {
            None
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Fault => "fault",
            Self::Branch => "secret-dependent branch",
            Self::Address => "secret-dependent address",
            Self::RamAddress => "secret-dependent address in RAM",
            Self::CachedAddress => "secret-dependent address under wait states",
            Self::NoSecret => "no secret",
            Self::UnreadSecret => "secret never read",
            Self::CopiedSecret => "secret only copied",
            Self::FoldedSecret => "secret folded into the image",
            Self::Stuck => "firmware stuck",
            Self::Unreached => "code not reached",
            Self::OddAccess => "word access at an odd address",
            Self::Erratum => "CPU erratum",
            Self::Stack => "stack too deep",
            Self::Panic => "panic code",
            Self::Formatting => "formatting code",
        })
    }
}

pub struct Finding {
    pub kind: Kind,
    /// May be empty.
    pub detail: String,
    pub place: Option<Place>,
    /// Whether the user has said that it is harmless.
    pub is_accepted: bool,
}

#[derive(Default)]
pub struct Report {
    pub firmware: String,
    pub device: String,
    pub cycles: u64,
    pub stack: u32,
    pub ending: String,
    /// The functions that computed on a secret.
    pub followed: Vec<String>,
    pub findings: Vec<Finding>,
    pub notes: Vec<String>,
}

impl Report {
    pub fn open_findings(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(|finding| !finding.is_accepted)
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            firmware,
            device,
            cycles,
            stack,
            ending,
            ..
        } = self;
        writeln!(
            f,
            "{firmware} on a simulated {device}: {ending} after {cycles} cycles"
        )?;
        writeln!(f, "Peak stack: {stack} bytes")?;
        if !self.followed.is_empty() {
            writeln!(f, "Secrets went through: {}", list(&self.followed))?;
        }
        writeln!(f)?;

        // An unrolled kernel has hundreds of look-ups, which make one entry if they have no lines of their own.
        let mut entries: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for finding in &self.findings {
            let place = finding.place.as_ref();
            let frames = place
                .iter()
                .filter(|_| !finding.is_accepted)
                .flat_map(|place| &place.frames);
            let key = (
                finding.is_accepted,
                finding.kind,
                place.and_then(|place| place.location.symbol.as_deref()),
                frames.map(ToString::to_string).collect::<Vec<_>>(),
                &finding.detail,
            );
            entries
                .entry(key)
                .or_default()
                .extend(place.map(|place| &place.location));
        }
        for ((is_accepted, kind, _, frames, detail), locations) in &entries {
            write!(
                f,
                "{}: {kind}",
                if *is_accepted { "accepted" } else { "finding" }
            )?;
            if let Some((first, others)) = locations.split_first() {
                write!(f, " at {}", shorten(&first.to_string()))?;
                if !others.is_empty() {
                    write!(f, " and {}", count(others.len(), "other instruction"))?;
                }
            }
            writeln!(f, "{}{detail}", if detail.is_empty() { "" } else { ": " })?;
            frames
                .iter()
                .try_for_each(|frame| writeln!(f, "    {frame}"))?;
        }
        self.notes
            .iter()
            .try_for_each(|note| writeln!(f, "note: {note}"))?;

        let open = self.open_findings().count();
        writeln!(
            f,
            "\n{}, {} accepted.",
            count(open, "finding"),
            self.findings.len() - open
        )?;
        writeln!(
            f,
            "Branches, addresses, odd accesses and the stack were checked only on the paths that ran."
        )
    }
}

pub(super) fn list(items: &[String]) -> String {
    const SHOWN: usize = 12;
    match items.split_at_checked(SHOWN) {
        Some((shown, rest @ [_, ..])) => format!("{} and {} more", shown.join(", "), rest.len()),
        _ => items.join(", "),
    }
}

pub(super) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn c_libraries_count_and_look_alikes_do_not() {
        let names = [
            "_svfprintf_r",
            "snprintf",
            "__assert_func",
            "core::option::unwrap_failed",
            "app::on_panic_button",
            "self_test_failed",
        ];
        let (formatting, panic) = (Some(Kind::Formatting), Some(Kind::Panic));
        assert_eq!(
            names.map(Kind::of_library_code),
            [formatting, formatting, panic, panic, None, None]
        );
    }
}
