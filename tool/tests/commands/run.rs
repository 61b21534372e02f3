//! `run`, mostly on AVR.

use cipher16_simulators::elf::Elf;
use cipher16_tool::from_reset::Start;

use crate::support::Folder;

const PARTS: [&str; 3] = ["atmega328p", "atmega1284p", "attiny85"];

#[test]
fn the_eeprom_starts_as_the_file_has_it_and_is_then_kept() {
    let folder = Folder::with("talk.c", "-DSTORED");
    assert_eq!(folder.succeeds("run a.out"), "key!");
    for expected in ["key!", "key\"", "key#"] {
        assert_eq!(folder.succeeds("run a.out --memory kept"), expected);
    }
    assert_eq!(folder.read("kept").len(), 1024);
}

#[test]
fn the_part_comes_from_the_file() {
    for part in PARTS.into_iter().chain(["atmega168"]) {
        let folder = Folder::with("talk.c", &format!("-mmcu={part}"));
        folder.says("run a.out", true, &["a peak stack of 2 bytes"]);
        folder.succeeds(&format!("run a.out --device {}", part.to_uppercase()));
        folder.says(
            "run a.out --device attiny45",
            false,
            &[&format!("built for the {part}, not for the attiny45")],
        );
    }
    Folder::with("talk.c", "").succeeds("run a.out --device Uno");
    Folder::with("talk.c", "-mmcu=atmega645").says(
        "run a.out",
        false,
        &["simavr does not simulate the atmega645"],
    );
}

/// The firmware uses the registers of an FR5969, whatever its memory map.
#[test]
fn a_run_on_the_wrong_msp430_names_the_cause() {
    for (linked, options, words) in [
        (
            "fr5969",
            "-d fr2355",
            ["linked for the fr5969", "not for the fr2355"],
        ),
        (
            "fr2355",
            "-d f5529",
            ["linked for the fr2355", "not for the f5529"],
        ),
        (
            "fr2476",
            "",
            ["memory map of no known part", "fr2355, fr2433"],
        ),
        (
            "fr2476",
            "-d fr2476",
            ["no known part `fr2476`", "fr2355, fr2433"],
        ),
        ("fr2433", "", ["may be for another part", "fr5969"]),
    ] {
        let line = format!("run a.out --lines 1 {options}");
        Folder::msp430("node.c", linked, "").says(&line, false, &words);
    }
}

#[test]
fn long_output_arrives_whole() {
    let output = Folder::with("talk.c", "-DFLOOD").succeeds("run a.out --cycle-limit 4G");
    assert_eq!(output.len(), 1_100_000);
}

#[test]
fn input_waits_until_it_is_read() {
    for part in PARTS {
        let folder = Folder::with("talk.c", &format!("-DECHO -mmcu={part}"));
        folder.write("input", "Echo".repeat(50) + ".");
        assert_eq!(
            folder.succeeds("run a.out --input input"),
            "eCHO".repeat(50),
            "{part}"
        );
        folder.says(
            "run a.out --cycle-limit 10k",
            false,
            &["after the limit of 10000 cycles"],
        );
    }
}

#[test]
fn the_watchdog_wakes_a_sleeper_until_it_has_sent_its_lines() {
    for part in PARTS {
        let folder = Folder::with("talk.c", &format!("-DTICK -mmcu={part}"));
        assert_eq!(
            folder.succeeds("run a.out --lines 9 --lines 3"),
            "\n\n\n",
            "{part}"
        );
    }
    Folder::with("talk.c", "-DDOZE").says("run a.out", true, &["Halted"]);
}

#[test]
fn a_run_ends_without_an_error_after_its_bytes_or_cycles() {
    for folder in Folder::nodes("") {
        assert_eq!(folder.succeeds("run a.out --bytes 4"), "a\nb\n");
        folder.says("run a.out --bytes 1", true, &["Stopped by --bytes"]);
        folder.says("run a.out --bytes 0", false, &["at least 1"]);
        folder.says(
            "run a.out --cycles 3M",
            true,
            &["Stopped by --cycles after 300000"],
        );
        folder.says(
            "run a.out --cycles 3M --cycle-limit 1M",
            false,
            &["the limit of 1000000 cycles"],
        );
    }
}

#[test]
fn the_default_limit_is_for_each_line_that_was_asked_for() {
    let folder = Folder::msp430("node.c", "fr5969", "");
    let line = "run a.out --lines 4000";
    assert_eq!(folder.succeeds(line).lines().count(), 4000);
    folder.says(&format!("{line} --cycle-limit 100M"), false, &["the limit"]);
}

#[test]
fn only_the_cycles_without_sleep_count_as_awake() {
    for (folder, byte_cycles) in Folder::nodes("").into_iter().zip([1040, 16_640]) {
        let start = Start {
            cycle_limit: u64::MAX,
            lines: Some(10),
            ..Start::default()
        };
        let outcome = start
            .run(&Elf::read(&folder.path("a.out")).unwrap())
            .unwrap();
        // It polls for at most the two bytes of its line, and a round lasts for over thirty.
        assert!(
            (500..20 * byte_cycles).contains(&outcome.awake),
            "{}",
            outcome.awake
        );
        assert!(outcome.cycles > 8 * 30 * byte_cycles, "{}", outcome.cycles);
        let report = format!(
            "after {} simulated cycles, {} of them awake",
            outcome.cycles, outcome.awake
        );
        folder.says("run a.out --lines 10", true, &[&report]);
    }
}

#[test]
fn the_watchdogs_reset_is_a_fault() {
    Folder::with("talk.c", "-DSTARVE").says("run a.out", false, &["the watchdog expired, at main"]);
}

#[test]
fn the_eeprom_keeps_to_its_data_sheet() {
    for part in ["atmega328p", "attiny85"] {
        let folder = Folder::with("eeprom.c", &format!("-mmcu={part}"));
        folder.succeeds("run a.out --memory kept");
        assert_eq!(folder.read("kept")[..2], [0x0c, 0xff]);
        for (fault, expected) in [
            ("INTERRUPTIBLE", "with interrupts enabled"),
            ("UNARMED", "not within four cycles after EEMPE"),
            ("LATE", "not within four cycles after EEMPE"),
            ("IMPATIENT", "before the last write had finished"),
            ("OUTSIDE", "past its end"),
        ] {
            folder.compile("eeprom.c", &format!("-mmcu={part} -D{fault}"));
            folder.says("run a.out", false, &[expected, ", at write"]);
        }
    }
}

#[test]
fn a_missing_package_gets_the_command_that_installs_it() {
    let folder = Folder::with("talk.c", "");
    let output = folder
        .cipher16("run a.out")
        .env("PATH", folder.path("empty"))
        .output()
        .unwrap();
    let error = String::from_utf8(output.stderr).unwrap();
    assert!(
        error.contains("sudo apt-get install -y --no-install-recommends gcc"),
        "{error}"
    );
}

#[test]
fn a_frame_that_wraps_the_stack_pointer_is_an_overflow() {
    Folder::with("leaks.c", "-DHUGE_FRAME").says("run a.out", false, &["stack overflow, at main"]);
}
