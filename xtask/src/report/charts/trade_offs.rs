//! What the charts of ROM against cycles show.

use anyhow::Result;

use super::scatter::{Marker, Point, Scatter, Series};
use super::{OTHERS, OURS, OURS_TOO, PUBLISHED};
use crate::measure::{Figures, Measurement};
use crate::report::results::{Results, block_size};
use crate::report::study::{STRATEGIES, TINY};
use crate::target::{ATTINY45, ATTINY85, AVR, CC430, MSP430, Target};

const QUOTED: &str = "Quoted, not simulated here";
const CYCLES_A_BLOCK: &str = "Cycles to encrypt a block";
/// The entries of `aes16`'s two main types, and their labels.
const FAST_AND_COMPACT: [(&str, &str); 2] = [
    ("aes128-enc", "Aes128Enc"),
    ("aes128-compact-enc", "compact"),
];

/// Places a row of figures, if it has those that the chart needs.
type Axes = fn(&str, &Figures, &Measurement) -> Option<Point>;

fn whole_call(label: &str, figures: &Figures, _: &Measurement) -> Option<Point> {
    Some(Point {
        label: label.into(),
        cycles: *figures.get("encrypt")?,
        rom: *figures.get("rom").or(figures.get("kernel-rom"))?,
    })
}

fn whole_call_a_byte(label: &str, figures: &Figures, of: &Measurement) -> Option<Point> {
    whole_call(label, figures, of).map(|point| Point {
        cycles: point.cycles / block_size(of),
        ..point
    })
}

fn short_packet(label: &str, figures: &Figures, _: &Measurement) -> Option<Point> {
    Some(Point {
        label: label.into(),
        cycles: 16.0 * figures.get("encrypt-16")?,
        rom: *figures.get("rom-both")?,
    })
}

/// The kernel alone, where there is one. Some have a size only for both directions together.
fn kernel(label: &str, figures: &Figures, of: &Measurement) -> Option<Point> {
    let Some(&cycles) = figures.get("kernel-encrypt") else {
        return whole_call(label, figures, of);
    };
    let both = figures.get("kernel-rom-both");
    let &rom = figures.get("kernel-rom").or(both)?;
    let label = if both == Some(&rom) {
        format!("{label} (ROM with decryption)")
    } else {
        label.into()
    };
    Some(Point { label, cycles, rom })
}

/// Gathers the points of entries, and of all that is published beside them.
struct Plot<'a> {
    results: &'a Results<'a>,
    axes: Axes,
    published: Vec<Point>,
}

impl<'a> Plot<'a> {
    fn new(results: &'a Results<'a>, axes: Axes) -> Self {
        Self {
            results,
            axes,
            published: Vec::new(),
        }
    }

    /// The points of some entries, which are given with their labels.
    fn points(
        &mut self,
        target: &Target,
        entries: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<str>)>,
    ) -> Result<Vec<Point>> {
        let mut points = Vec::new();
        for (entry, label) in entries {
            let measurement = self.results.measured(entry.as_ref(), target)?;
            points.extend((self.axes)(
                label.as_ref(),
                &measurement.figures,
                measurement,
            ));
            let beside = self.results.beside(measurement);
            self.published
                .extend(beside.filter_map(|row| (self.axes)(&row.name, &row.figures, measurement)));
        }
        Ok(points)
    }
}

fn ours(name: &'static str, points: Vec<Point>) -> Series {
    Series {
        name,
        colour: OURS,
        marker: Marker::Disc,
        joined: true,
        points,
    }
}

fn ours_too(name: &'static str, points: Vec<Point>) -> Series {
    Series {
        name,
        colour: OURS_TOO,
        marker: Marker::Ring,
        joined: false,
        points,
    }
}

fn others(name: &'static str, points: Vec<Point>) -> Series {
    Series {
        name,
        colour: OTHERS,
        marker: Marker::Square,
        joined: false,
        points,
    }
}

fn published(name: &'static str, points: Vec<Point>) -> Series {
    Series {
        name,
        colour: PUBLISHED,
        marker: Marker::Diamond,
        joined: false,
        points,
    }
}

/// `aes16`'s types, from fastest to smallest.
fn named_types(plot: &mut Plot<'_>, roomy: &Target, small: &Target) -> Result<Series> {
    let [fast, compact] = FAST_AND_COMPACT;
    let balanced = (roomy == MSP430).then_some(("aes128-balanced-enc", "balanced"));
    let mut points = plot.points(roomy, [fast].into_iter().chain(balanced).chain([compact]))?;
    points.extend(plot.points(small, TINY.into_iter().rev())?);
    Ok(ours("cipher16: aes16", points))
}

fn rustcrypto(plot: &mut Plot<'_>, target: &Target) -> Result<Series> {
    Ok(others(
        "RustCrypto, which uses no tables",
        plot.points(target, [("rustcrypto-aes128", "aes crate")])?,
    ))
}

pub(super) fn ccm_on_msp430(results: &Results<'_>) -> Result<String> {
    const TYPES: [(&str, &str); 5] = [
        ("ccm", "Aes128Enc"),
        ("ccm-in-flash", "in_flash!"),
        ("ccm-balanced", "balanced"),
        ("ccm-compact-tag16", "compact"),
        ("ccm-tiny", "tiny"),
    ];
    let mut plot = Plot::new(results, short_packet);
    let accelerated = plot.points(CC430, [("cc430-ccm", "hal-cc430-aes")])?;
    plot.published
        .iter_mut()
        .for_each(|point| point.label += ", accelerator");
    Scatter {
        title: "AES-128-CCM on the MSP430",
        subtitle: "ROM holds key set-up, sealing and opening. All but the quoted points are simulated, by TI's timing tables. Lower left is better.",
        cycles: "Cycles to seal a 16-byte message, with a 16-byte tag",
        series: vec![
            ours("cipher16 in software", plot.points(MSP430, TYPES)?),
            ours_too("cipher16 on the CC430's accelerator", accelerated),
            others("RustCrypto, which uses no tables", plot.points(MSP430, [("rustcrypto-ccm", "RustCrypto")])?),
            published(QUOTED, plot.published),
        ],
    }
    .svg()
}

pub(super) fn aes_on_msp430(results: &Results<'_>) -> Result<String> {
    let mut plot = Plot::new(results, whole_call);
    let strategies = STRATEGIES.map(|strategy| (format!("aes128-{strategy}"), strategy));
    Scatter {
        title: "AES-128 on the MSP430",
        subtitle: "Encryption through the public API. ROM includes key set-up. All but the quoted points are simulated. Lower left is better.",
        cycles: CYCLES_A_BLOCK,
        series: vec![
            named_types(&mut plot, MSP430, MSP430)?,
            ours_too("cipher16: aes16::study", plot.points(MSP430, strategies)?),
            rustcrypto(&mut plot, MSP430)?,
            published(QUOTED, plot.published),
        ],
    }
    .svg()
}

pub(super) fn aes_on_avr(results: &Results<'_>) -> Result<String> {
    let mut plot = Plot::new(results, kernel);
    Scatter {
        title: "AES-128 on AVR",
        subtitle: "Kernels alone, as the papers count them. Ours are simulated: tiny on an ATtiny85, the rest on an ATmega1284P. Lower left is better.",
        cycles: CYCLES_A_BLOCK,
        series: vec![
            named_types(&mut plot, AVR, ATTINY85)?,
            ours_too("Our kernel for the ATtiny45", plot.points(ATTINY45, [("aes128-attiny", "aes128-attiny")])?),
            rustcrypto(&mut plot, AVR)?,
            published(QUOTED, plot.published),
        ],
    }
    .svg()
}

/// The RL78's kernels for encryption: the name of each, and its ROM and cycles here and in the paper.
pub(crate) fn aes_on_rl78<'a>(
    kernels: impl IntoIterator<Item = (&'a str, [(u32, u32); 2])>,
) -> Result<String> {
    let point = |name: &str, (rom, cycles): (u32, u32)| Point {
        label: name.into(),
        cycles: cycles.into(),
        rom: rom.into(),
    };
    let (here, there) = kernels
        .into_iter()
        .map(|(name, [here, there])| (point(name, here), point(name, there)))
        .unzip();
    Scatter {
        title: "AES-128 on the RL78",
        subtitle: "Kernels that only encrypt, on GDB's simulator. Lower left is better.",
        cycles: CYCLES_A_BLOCK,
        series: vec![
            ours("cipher16", here),
            published("Matsui and Murakami, quoted", there),
        ],
    }
    .svg()
}

pub(super) fn speck_on_msp430(results: &Results<'_>) -> Result<String> {
    // A longer key would stand almost on the same point.
    const SHORTEST_KEYS: [&str; 5] = ["32-64", "48-72", "64-96", "96-96", "128-128"];
    let mut plot = Plot::new(results, whole_call_a_byte);
    let mut kind = |suffix: &str| {
        let mut points = Vec::new();
        for set in SHORTEST_KEYS {
            let (label, known) = (set.replace('-', "/"), plot.published.len());
            points.extend(plot.points(MSP430, [(format!("speck{set}{suffix}"), &label)])?);
            for point in &mut plot.published[known..] {
                point.label = format!("{label}, {}", point.label);
            }
        }
        anyhow::Ok(points)
    };
    Scatter {
        title: "Speck on the MSP430",
        subtitle: "Each block size with its shortest key, through the public API. ROM includes key set-up. Ours are simulated. Lower left is better.",
        cycles: "Cycles a byte, encrypting",
        series: vec![
            Series { joined: false, ..ours("speck16", kind("")?) },
            ours_too("speck16::looped", kind("-looped")?),
            others("speck16::portable", kind("-portable")?),
            published(QUOTED, plot.published),
        ],
    }
    .svg()
}
