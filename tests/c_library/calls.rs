//! C that checks the library from inside a measuring firmware.

use std::path::PathBuf;

use anyhow::Result;

use xtask::c_library::{Chip, Library};
use xtask::catalog::ENTRIES;
use xtask::firmware::{Archive, Calls, Config, Directions};
use xtask::machine::{self, Watch};
use xtask::markdown::code_blocks;
use xtask::target::{ATMEGA328P, ATTINY85, AVR, FR5969, G2553, MSP430, Target};
use xtask::{checks, gnu, host, setup};

/// The line of `source` whose `CHECK` fails, or 0.
pub(super) fn failing_line(target: &'static Target, name: &str, defines: &str, source: &str) -> u8 {
    setup::targets([target]).unwrap();
    assert!(source.lines().count() < 256);
    let source = format!(
        "{defines}\n#define CHECK(condition) do if (!(condition)) return __LINE__; while (0)\n#line 1\n{source}"
    );
    let archive =
        Archive::from_c_sources(target, [source], Calls::RoundTrip { again: None }).unwrap();
    let elf = archive
        .link(
            0,
            Directions {
                encrypt: true,
                decrypt: true,
            },
            name,
        )
        .unwrap();
    let watch = Watch {
        cycle_limit: 200_000_000,
        ..Watch::default()
    };
    let mut machine = machine::boot(target, &elf).unwrap();
    machine
        .call(elf.probe("round_trip").unwrap(), [0; 4], &watch)
        .unwrap()
        .result
}

#[test]
fn a_bad_argument_is_refused_before_a_byte_changes() {
    let source = include_str!("refusals.c");
    for target in [FR5969, AVR] {
        assert_eq!(
            failing_line(target, "c-refusals", "", source),
            0,
            "{}",
            target.name
        );
    }
    let lenient = source.replace("nonce_len <= 13", "nonce_len <= 14");
    assert_ne!(failing_line(AVR, "c-refusals-lenient", "", &lenient), 0);
}

#[test]
fn pieces_give_the_whole_and_slips_are_refused() {
    for target in [FR5969, AVR] {
        let line = failing_line(target, "c-pieces", "", include_str!("pieces.c"));
        assert_eq!(line, 0, "{}", target.name);
    }
}

#[test]
fn hmac_and_hkdf_take_any_lengths() {
    for target in [MSP430, AVR] {
        let line = failing_line(target, "c-hmac", "", include_str!("hmac.c"));
        assert_eq!(line, 0, "{}", target.name);
    }
}

#[test]
fn counts_survive_on_every_memory() {
    // A roomy MSP430 has no information memory.
    const F5529: &Target = &Target {
        name: "f5529-real",
        roomy: false,
        ..*MSP430
    };
    const FRAM: &Target = &Target {
        name: "fr5969-real",
        roomy: false,
        ..*FR5969
    };
    for (target, memory, more, past_the_end) in [
        (G2553, "flash2xx", ", C16_MCLK_1MHZ", 128),
        (F5529, "flash5xx", "", 256),
        (FRAM, "fram", "", 500),
        (ATMEGA328P, "eeprom", "", 1001),
        (ATTINY85, "eeprom", "", 489),
    ] {
        let defines = format!(
            "#define ON(name, ...) name##_{memory}(__VA_ARGS__{more})\n#define PAST_THE_END {past_the_end}"
        );
        assert_eq!(
            failing_line(target, "c-counts", &defines, include_str!("counts.c")),
            0,
            "{}",
            target.name
        );
    }
}

#[test]
fn the_manuals_c_works() {
    let blocks = code_blocks(include_str!("../../docs/c.md"), "c");
    let source = blocks.fold(include_str!("manual.c").to_owned(), |source, block| {
        source.replacen("    /* BLOCK */\n", block, 1)
    });
    assert!(!source.contains("/* BLOCK */"));
    assert_eq!(failing_line(AVR, "c-manual", "", &source), 0);
}

#[test]
fn each_stated_clock_suits_the_flash() {
    assert_eq!(
        failing_line(G2553, "c-clocks", "", include_str!("clocks.c")),
        0
    );
}

#[test]
#[should_panic(expected = "kHz")]
fn a_wrongly_stated_clock_is_noticed() {
    failing_line(
        G2553,
        "c-clocks-wrong",
        "",
        &include_str!("clocks.c").replace("clocks[i]", "clocks[3]"),
    );
}

/// `cipher16.S` for the MSP430, as GNU `as` assembles it.
pub(super) fn by_gnu_as(folder: &std::path::Path) -> Result<PathBuf> {
    let object = folder.join("cipher16.o");
    let mut assembler = gnu::Toolchain::msp430()?.command("as");
    assembler
        .args(["-mcpu=msp430", "--fatal-warnings", "-o"])
        .arg(&object);
    host::capture(assembler.arg(Library::build(&Chip::Msp430)?.source()))?;
    Ok(object)
}

#[test]
fn gnu_as_and_ld_give_the_known_answers() {
    let folder = tempfile::tempdir().unwrap();
    let object = by_gnu_as(folder.path()).unwrap();
    for entry in ENTRIES
        .iter()
        .filter(|entry| entry.is_in_c && !entry.known_answers.is_empty())
    {
        let target = entry.measured_on[0];
        let archive = Archive::of(&[entry], target, Config::MEASURED, Calls::All).unwrap();
        let elf = archive.with_gnu_ld(object.clone()).unwrap().link(
            0,
            entry.directions(),
            &format!("{}.gnu", entry.name),
        );
        let checked = elf.and_then(|elf| checks::check(entry, target, Config::MEASURED, &elf));
        checked.unwrap_or_else(|error| panic!("{}: {error:#}", entry.name));
    }
}
