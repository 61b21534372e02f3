//! The C and Arduino libraries as their users meet them. The catalog has each function's known answers.

mod arduino;
mod boards;
mod calls;
mod cost;
mod example;
mod files;
mod gateway;
mod link;
mod link_cost;

use std::path::Path;

use crate::command_line::audit_arguments;
use xtask::firmware::{Archive, Calls, Directions, Elf};
use xtask::machine::from_reset::{Outcome, Start};
use xtask::setup;
use xtask::target::Target;

const KEY: [u8; 16] = *b"only for a test!";

/// Runs a firmware until it has printed so many lines. Returns them, and what it has stored.
fn run(firmware: &Path, memory: Option<&[u8]>, input: &str, lines: u32) -> (Vec<String>, Vec<u8>) {
    let start = Start {
        input: input.as_bytes(),
        memory,
        lines: Some(lines),
        cycle_limit: 200_000_000,
        device: None,
        ..Start::default()
    };
    let Outcome {
        uart,
        memory,
        result,
        ..
    } = start.run(&Elf::read(firmware).unwrap()).unwrap();
    let text = String::from_utf8_lossy(&uart);
    result.unwrap_or_else(|error| panic!("{}: {error:#}, after {text:?}", firmware.display()));
    (text.lines().map(Into::into).collect(), memory)
}

/// The bytes of ROM that C may take beyond the same calls in Rust.
pub(crate) const ROM_MARGIN: u32 = 300;

/// The ROM of a firmware whose C defines `probe0_round_trip`.
pub(crate) fn rom_of_c(target: &'static Target, name: &str, source: String) -> u32 {
    setup::targets([target]).unwrap();
    let archive = Archive::from_c_sources(target, [source], Calls::RoundTrip { again: None });
    let both = Directions {
        encrypt: true,
        decrypt: true,
    };
    archive.unwrap().link(0, both, name).unwrap().rom
}

fn passes_the_audit(firmware: &Path, options: &str) {
    let report = cipher16_tool::audit::inspect(&audit_arguments(
        firmware,
        &format!("--accept-lookups {options}"),
    ))
    .unwrap();
    assert_eq!(report.open_findings().count(), 0, "{report}");
}
