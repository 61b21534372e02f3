//! A new project's files. `template/src` and `template/link` are links to the examples' own.

use super::quote;
use crate::board::{Board, Cpu};

macro_rules! template {
    ($($part:expr),+) => {
        include_str!(concat!("../../../template/", $($part),+))
    };
}

/// Where a project takes the crates from.
#[derive(Clone, Copy)]
pub enum Source<'a> {
    Git(&'a str),
    /// A registry, or `[patch.crates-io]`.
    Version(&'a str),
}

/// Fleets and chips' memories hold keys.
const IGNORED: &str = "*.bin\n*.db\n*.db-*\n*.db.lock\n*.tty\n/target/\n";

const MSP430_LINKING: &str = r#"# Rust's own linker, so that TI's GCC is not needed. `cipher16 check` reads the bitcode.
linker = "rust-lld"
rustflags = [
    "-Clinker-flavor=ld",
    "-Zpre-link-args=-flavor gnu",
    "-Clink-args=-Tlink.x --gc-sections --nmagic",
    "--emit=llvm-bc",
]
"#;

const AVR_LINKING: &str = r#"# avr-libc's memcpy and memset are smaller than Rust's.
rustflags = ["-Zpre-link-arg=-Wl,-umemcpy,-umemset,-lc", "-Ctarget-cpu={part}"]
"#;

const MSP430_DEPENDENCIES: &str = r#"cipher16-msp430-start = { {source} }
msp430 = { version = "0.4", features = ["critical-section-single-core"] }
msp430-rt = { version = "0.4", features = ["device"] }
"#;

/// What differs from board to board.
struct Parts {
    /// The PAC's name for the chip.
    pac: &'static str,
    /// The PAC, as a dependency.
    dependency: &'static str,
    files: &'static [(&'static str, &'static str)],
}

fn parts(board: &Board) -> Parts {
    macro_rules! parts {
        ($($name:literal: $pac:literal, [$($module:literal),*], [$($link:literal),*], $dependency:literal;)+) => {
            match board.name {
                $($name => Parts {
                    pac: $pac,
                    dependency: $dependency,
                    files: &[
                        ("src/board.rs", template!("src/board/", $name, ".rs")),
                        $((concat!("src/board/", $module, ".rs"), template!("src/board/", $module, ".rs")),)*
                        $(($link, template!("link/", $name, "/", $link)),)*
                    ],
                },)+
                name => unreachable!("{name} has no template"),
            }
        };
    }
    parts! {
        "g2553": "msp430g2553", ["software_aes"], ["memory.x"], r#"{pac} = { version = "0.4", features = ["rt"] }"#;
        "f5529": "msp430f5529", ["software_aes"], ["memory.x", "device.x"], r#"{pac} = "0.2""#;
        "cc430": "cc430f5137", [], ["memory.x"], r#"{pac} = { version = "0.1", features = ["rt"] }"#;
        "fr2355": "msp430fr2355", ["fr2xx", "software_aes"], ["memory.x"], r#"{pac} = { version = "0.7", features = ["rt"] }"#;
        "fr2433": "msp430fr2433", ["fr2xx", "software_aes"], ["memory.x"], r#"{pac} = { version = "0.3", features = ["rt"] }"#;
        "fr5969": "msp430fr5969", ["fr59xx"], ["memory.x"], r#"{pac} = { version = "0.2", features = ["rt"] }"#;
        "fr5994": "msp430fr5994", ["fr59xx"], ["memory.x", "device.x"], r#"{pac} = { version = "0.2", features = ["rt"] }"#;
        "uno": "atmega328p", ["software_aes"], [], r#"avr-device = { version = "0.9", features = ["{pac}", "rt"] }"#;
        "attiny85": "attiny85", ["software_aes"], [], r#"avr-device = { version = "0.9", features = ["{pac}", "rt"] }"#;
    }
}

/// Each file's name and text. `.gitignore` comes first.
pub(super) fn files(board: &Board, source: Source<'_>) -> Vec<(&'static str, String)> {
    let parts = parts(board);
    let mut files = vec![
        (".gitignore", IGNORED),
        (".cargo/config.toml", template!("config.toml")),
        ("Cargo.toml", template!("manifest.toml")),
        ("README.md", template!("README.md")),
        ("rust-toolchain.toml", template!("toolchain.toml")),
        ("src/bin/provision.rs", template!("src/bin/provision.rs")),
        ("src/halt.rs", template!("src/halt.rs")),
        ("src/lib.rs", template!("lib.rs")),
        ("src/main.rs", template!("src/bin/two-way-node.rs")),
        ("src/register.rs", template!("src/register.rs")),
        ("src/text.rs", template!("src/text.rs")),
    ];
    files.extend(parts.files);

    let mut dependencies = format!("{}\n", parts.dependency);
    let (cpu, linking, extension) = if board.part.cpu == Cpu::Avr {
        files.push(("src/cpu.rs", template!("src/cpu/avr.rs")));
        ("avr", AVR_LINKING, ".elf")
    } else {
        files.push(("src/cpu.rs", template!("src/cpu/msp430.rs")));
        files.push(("build.rs", template!("build.rs")));
        dependencies += MSP430_DEPENDENCIES;
        ("msp430", MSP430_LINKING, "")
    };
    if ["cc430", "fr5969", "fr5994"].contains(&board.name) {
        dependencies += "hal-cc430-aes = { {source}, features = [\"{pac}\"] }\n";
    }
    // These have an AES with tables, and no cache that could show the look-ups.
    let lookups = match board.name {
        "g2553" | "f5529" | "uno" | "attiny85" => " --accept-lookups",
        _ => "",
    };
    let baud = match board.name {
        "f5529" | "cc430" => " --baud 115200",
        _ => "",
    };
    let (install, source) = match source {
        Source::Git(url) => (format!("--git {}", quote(url)), format!("git = {url:?}")),
        Source::Version(version) => (
            format!("--version {version}"),
            format!("version = {version:?}"),
        ),
    };

    // In this order, as some values hold later names.
    let values = [
        ("cipher16_examples", "board"),
        ("{board dependencies}", &dependencies),
        ("{lookups}", lookups),
        ("{baud}", baud),
        ("{linking}", linking),
        ("{flashing}", flashing(board)),
        ("{board}", board.name),
        ("{title}", board.title),
        ("{part}", board.part.name),
        ("{pac}", parts.pac),
        ("{cpu}", cpu),
        ("{triple}", board.part.cpu.triple()),
        ("{extension}", extension),
        ("{install}", &install),
        ("{source}", &source),
    ];
    let fill = |text: &str| {
        let replace = |text: String, &(name, value): &(&str, &str)| text.replace(name, value);
        values.iter().fold(text.to_owned(), replace)
    };
    files
        .into_iter()
        .map(|(name, text)| (name, fill(text)))
        .collect()
}

fn flashing(board: &Board) -> &'static str {
    match board.name {
        "uno" => {
            "Flashing calls `avrdude`; `--port` names the serial port. Building needs `gcc-avr` and `avr-libc`.\n\
             A `--programmer` would erase the boot loader, and the identity with it."
        }
        "attiny85" => {
            "Flashing calls `avrdude` with a USBasp; `--programmer` names another. Building needs `gcc-avr` and `avr-libc`.\n\
             **Program the high fuse first:** `avrdude -p attiny85 -c usbasp -B 8 -U hfuse:w:0xd5:m`. That keeps the identity when you flash \
             (EESAVE),\nand resets the chip below 2.7 V, where a write could corrupt it."
        }
        _ => {
            "Flashing calls `mspdebug` with TI's `libmsp430.so`; `--driver` chooses another driver. If the library asks to update\n\
             the probe, run the printed command once with `--allow-fw-update`, and do not interrupt it.\n\
             `flash` and `run` refuse firmware that Rust has miscompiled for the MSP430. If you flash another way, run `cipher16 check` on it first."
        }
    }
}
