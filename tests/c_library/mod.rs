//! The C and Arduino libraries as their users meet them. The catalog has each function's known answers.

mod arduino;
mod boards;
mod calls;
mod example;
mod files;

use std::path::Path;

use crate::command_line::audit_arguments;
use xtask::firmware::Elf;
use xtask::machine::from_reset::{Outcome, Start};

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

/// The manual's block of code in this language.
fn from_the_docs(language: &str) -> &'static str {
    let page = include_str!("../../docs/c-and-arduino.md");
    let (_, rest) = page.split_once(&format!("```{language}\n")).unwrap();
    rest.split_once("```").unwrap().0
}

fn passes_the_audit(firmware: &Path, options: &str) {
    let report = cipher16_tool::audit::inspect(&audit_arguments(
        firmware,
        &format!("--accept-lookups {options}"),
    ))
    .unwrap();
    assert_eq!(report.open_findings().count(), 0, "{report}");
}
