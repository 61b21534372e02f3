//! What an audit found, and how it is printed.

use std::collections::BTreeMap;
use std::fmt;

use super::names::shorten;
use super::source::Place;

/// The kinds of finding, in the order of the report.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    Fault,
    Branch,
    Address,
    UnreadSecret,
    OddAccess,
    Erratum,
    Stack,
    Panic,
    Formatting,
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Fault => "fault",
            Self::Branch => "secret-dependent branch",
            Self::Address => "secret-dependent address",
            Self::UnreadSecret => "secret never read",
            Self::OddAccess => "word access at an odd address",
            Self::Erratum => "CPU erratum",
            Self::Stack => "stack too deep",
            Self::Panic => "panic code",
            Self::Formatting => "formatting code",
        })
    }
}

pub(super) struct Finding {
    pub(super) kind: Kind,
    /// May be empty.
    pub(super) detail: String,
    pub(super) place: Option<Place>,
    /// Whether the user has said that it is harmless.
    pub(super) is_accepted: bool,
}

#[derive(Default)]
pub(super) struct Report {
    pub(super) firmware: String,
    pub(super) device: &'static str,
    pub(super) cycles: u64,
    pub(super) stack: u16,
    pub(super) ending: String,
    pub(super) findings: Vec<Finding>,
    pub(super) notes: Vec<String>,
}

impl Report {
    pub(super) fn open_findings(&self) -> impl Iterator<Item = &Finding> {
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
        writeln!(f, "Peak stack: {stack} bytes\n")?;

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

pub(super) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
