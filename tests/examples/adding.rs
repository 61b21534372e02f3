//! The steps of docs/adding.md, in firmware that was not made by `new`.

use std::fs;

use xtask::examples::{ADAPTED, Adapted};
use xtask::host;
use xtask::markdown::code_blocks;

use crate::fleet::Site;

const PAGE: &str = include_str!("../../docs/adding.md");

fn read(example: &Adapted, file: &str) -> String {
    fs::read_to_string(example.path().join(file)).unwrap()
}

#[test]
fn the_examples_hold_what_the_page_shows() {
    let squeezed = |text: &str| text.split_whitespace().collect::<String>();
    let is_in = |file, shown: &str| {
        let holds = |example| squeezed(&read(example, file)).contains(&squeezed(shown));
        assert!(ADAPTED.iter().any(holds), "no example has {shown}");
    };
    code_blocks(PAGE, "rust").for_each(|shown| is_in("src/main.rs", shown));

    let dependencies: Vec<_> = PAGE
        .split(['`', '\n'])
        .filter_map(|text| text.split_once(r#" = { git = "URL""#))
        .collect();
    assert_eq!(dependencies.len(), 4);
    for (name, rest) in dependencies {
        let folder = name.trim_start_matches("cipher16-");
        is_in(
            "Cargo.toml",
            &format!(r#"{name} = {{ path = "../../{folder}"{rest}"#),
        );
    }
}

#[test]
fn each_sends_frames_and_passes_the_audit() {
    let (commands, shown): (Vec<_>, Vec<_>) = code_blocks(PAGE, "console")
        .flat_map(str::lines)
        .partition(|line| line.starts_with("$ "));
    let script = commands.join("\n").replace("$ ", "");
    // `msp430-hal` recommends `z`, which keeps more bounds checks, and so panic code for the audit to find.
    let [hal, avr] = &ADAPTED;
    for (example, opt_level) in [(hal, 's'), (hal, 'z'), (avr, 's')] {
        let site = Site::new();
        fs::copy(example.build(opt_level).unwrap(), site.path("FIRMWARE")).unwrap();
        let printed = site.sh(&script.replace("BOARD", example.board));
        assert_eq!(printed.lines().collect::<Vec<_>>(), shown);
    }
}

/// avr-hal is on `avr-device` 0.8, which no lock file can hold together with 0.9.
#[test]
fn our_features_leave_the_version_of_a_pac_to_the_firmware() {
    let folder = tempfile::tempdir().unwrap();
    let ours = |name: &str| host::root().join(name);
    let manifest = format!(
        r#"package = {{ name = "firmware", edition = "2024" }}
        [workspace]
        [dependencies]
        avr-device = "0.8"
        msp430-hal = {{ version = "0.8", features = ["msp430fr2355", "msp430fr2433"] }}
        cipher16-storage = {{ path = {:?}, features = ["atmega328p", "msp430fr2355", "msp430fr2433"] }}
        hal-cc430-aes = {{ path = {:?}, features = ["msp430fr5969"] }}"#,
        ours("storage"),
        ours("hal-cc430-aes"),
    );
    let path = |name: &str| folder.path().join(name);
    host::write(&path("Cargo.toml"), manifest).unwrap();
    host::write(&path("src/lib.rs"), "").unwrap();
    let mut cargo = host::cargo();
    cargo.args(["generate-lockfile", "--manifest-path"]);
    host::capture(cargo.arg(path("Cargo.toml"))).unwrap();

    let lock = fs::read_to_string(path("Cargo.lock")).unwrap();
    for (pac, versions) in [
        ("avr-device", 1),
        ("msp430fr2355", 1),
        ("msp430fr2433", 1),
        ("msp430fr5969", 0),
    ] {
        let entry = format!("name = {pac:?}");
        assert_eq!(lock.matches(&entry).count(), versions, "{pac}");
    }
}
