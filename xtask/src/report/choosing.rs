//! The figures of `docs/choosing.md`.

use anyhow::Result;

use super::results::Results;
use super::tables;
use crate::measure::Measurement;
use crate::target::{AVR, CC430, FR5969, MSP430};

/// A situation, the type for it, and the entry that measures that.
#[rustfmt::skip]
const ROWS: &[(&str, &str, &str)] = &[
    ("The chip is a CC430, FR5969 or FR5994", "`Ccm` over [`hal-cc430-aes`](../hal-cc430-aes/README.md)", "cc430-ccm"),
    ("It has FRAM and no accelerator, as the FR2355 and FR2433 do", "`Ccm<aes16::cache_safe::Aes128Enc, …>`", "ccm-cache-safe"),
    ("It has flash", "`Ccm<aes16::Aes128Enc, …>`", "ccm"),
    ("Flash is short (on AVR, the same as above)", "`Ccm<aes16::balanced::Aes128Enc, …>`", "ccm-balanced"),
    ("RAM is short, and [the key may be in the image](../aes16/README.md#a-key-in-flash)", "`Ccm` over `aes16::in_flash!`", "ccm-in-flash"),
    ("Both are short", "`Ccm<aes16::compact::Aes128Enc, …>`", "ccm-compact-tag16"),
    ("There is hardly any flash, and time to spare", "`Ccm<aes16::tiny::Aes128Enc, …>`", "ccm-tiny"),
    ("Speed matters most", "`Ocb3<aes16::Aes128>`", "ocb3"),
    ("The other end demands GCM", "`Gcm<aes16::Aes128Enc>`", "gcm"),
    ("The same, with 512 bytes of RAM", "`SmallGcm<aes16::compact::Aes128Enc>`", "gcm-compact"),
    ("RAM is short on FRAM, or you also need a hash in the least ROM", "[`ascon16::AsconAead128`](../ascon/README.md)", "ascon-aead128"),
];

pub(super) fn table(results: &Results<'_>) -> Result<String> {
    let mut rows = Vec::new();
    for &(when, what, entry) in ROWS {
        let (measurements, on_fram) = match entry.strip_prefix("cc430") {
            Some(mode) => {
                let fr5969 = results.measured(&format!("fr5969{mode}"), FR5969)?;
                // No part with an accelerator reaches 24 MHz.
                let on_fram = [span(fr5969, "encrypt-16-wait1", 16.0), String::new()];
                (vec![results.measured(entry, CC430)?], on_fram)
            }
            None => {
                let msp430 = results.measured(entry, MSP430)?;
                let avr = (msp430.entry.is_measured_on(AVR)).then(|| results.measured(entry, AVR));
                let on_fram =
                    ["encrypt-16-wait1", "encrypt-16-wait2"].map(|name| span(msp430, name, 16.0));
                (
                    [msp430].into_iter().chain(avr.transpose()?).collect(),
                    on_fram,
                )
            }
        };
        let mut row = vec![when.into(), what.into()];
        for (name, scale) in [("rom-both", 1.0), ("ram", 1.0), ("encrypt-16", 16.0)] {
            let cells = measurements.iter().map(|each| figure(each, name, scale));
            row.push(Vec::from_iter(cells).join(" / "));
        }
        row.extend(on_fram);
        rows.push(row);
    }
    let header = [
        "When",
        "Use",
        "ROM",
        "RAM",
        "Cycles for 16 bytes",
        "FRAM, 16 MHz",
        "FRAM, 24 MHz",
    ];
    let aes = results.measured("aes128-enc", MSP430)?;
    Ok(format!(
        "{}\n\nThe last two columns are the MSP430's cycles with one and two wait states. **A range means that the time depends on the key.**\n\
         At 16 MHz the fast AES encrypts one and the same block in {} cycles with one key, and in {} with another.",
        tables::table(header, rows),
        figure(aes, "encrypt-wait1-least", 1.0),
        figure(aes, "encrypt-wait1", 1.0),
    ))
}

fn figure(measurement: &Measurement, name: &str, scale: f64) -> String {
    let value = measurement.figures.get(name);
    value.map_or(String::new(), |value| format!("{:.0}", value * scale))
}

/// From the fastest key to the slowest.
fn span(measurement: &Measurement, name: &str, scale: f64) -> String {
    let least = figure(measurement, &format!("{name}-least"), scale);
    match figure(measurement, name, scale) {
        most if most == least => most,
        most => format!("{least}–{most}"),
    }
}
