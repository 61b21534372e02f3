//! The table of `docs/c.md`.

use anyhow::Result;

use super::results::Results;
use super::tables::{number, table};
use crate::measure::Figures;
use crate::target::{AVR, CC430, MSP430, Target};

/// What a C user calls, its entry, and the Rust entry beside which other C libraries are quoted.
const ROWS: [(&Target, &str, &str, Option<&str>); 13] = [
    (AVR, "c16_ccm_seal", "c-ccm", None),
    (AVR, "c16_compact128_ccm_seal", "c-compact128-ccm", None),
    (AVR, "c16_gcm_seal", "c-gcm", Some("gcm")),
    (AVR, "c16_ctr", "c-ctr", None),
    (AVR, "c16_ascon_seal", "c-ascon", Some("ascon-aead128")),
    (MSP430, "c16_ccm_seal", "c-ccm", Some("ccm")),
    (MSP430, "c16_compact128_ccm_seal", "c-compact128-ccm", None),
    (MSP430, "c16_gcm_seal", "c-gcm", None),
    (MSP430, "c16_ctr", "c-ctr", Some("ctr")),
    (MSP430, "c16_compact128_ctr", "c-compact128-ctr", None),
    (MSP430, "c16_ascon_seal", "c-ascon", None),
    (
        CC430,
        "c16_accelerator128_ccm_seal",
        "c-accelerator128-ccm",
        None,
    ),
    (
        CC430,
        "c16_accelerator128_gcm_seal",
        "c-accelerator128-gcm",
        None,
    ),
];

/// The libraries that a C user could take in place of ours.
const PEERS: [&str; 4] = ["Arduino Crypto", "ascon-c", "tiny-AES-c", "tinycrypt"];

pub(super) fn comparison(results: &Results<'_>) -> Result<String> {
    let cells = |figures: &Figures| {
        ["encrypt-16", "encrypt-1024", "rom-both"].map(|name| number(figures.get(name)))
    };
    let mut rows = Vec::new();
    for (target, function, entry, quoted_beside) in ROWS {
        let cpu = target.name.to_uppercase();
        let ours = results.measured(entry, target)?;
        let rust = results.measured(ours.entry.rust_twin.expect("it is measured"), target)?;
        let [.., rust_long, rust_rom] = cells(&rust.figures);
        rows.push(
            [
                &[cpu.clone(), format!("`{function}`")][..],
                &cells(&ours.figures),
                &[rust_long, rust_rom],
            ]
            .concat(),
        );
        let Some(beside) = quoted_beside else {
            continue;
        };
        for peer in results.beside(results.measured(beside, target)?) {
            if PEERS.iter().any(|name| peer.name.starts_with(name)) {
                let name = format!("*{}*", peer.name);
                rows.push(
                    [
                        &[cpu.clone(), name][..],
                        &cells(&peer.figures),
                        &[String::new(), String::new()],
                    ]
                    .concat(),
                );
            }
        }
    }
    Ok(table(
        [
            "CPU",
            "Function or library",
            "Cycles a byte, 16 B",
            "1 KiB",
            "ROM",
            "In Rust: 1 KiB",
            "ROM",
        ],
        rows,
    ))
}
