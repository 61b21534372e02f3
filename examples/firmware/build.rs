//! Hands the chosen board's memory map to `msp430-rt`'s linker script.

use std::{env, fs, path::PathBuf};

/// Board, then origin and length of RAM and of code. Code stops short of the vector area, whose
/// lower part holds the bootloader key or the signatures that can lock the chip.
const MAPS: [(&str, u16, u16, u16, u16); 5] = [
    ("G2553", 0x0200, 0x0200, 0xc000, 0x3fc0),
    ("F5529", 0x2400, 0x2000, 0x4400, 0xbb80),
    ("CC430", 0x1c00, 0x1000, 0x8000, 0x7f80),
    ("FR5969", 0x1c00, 0x0800, 0x4400, 0xbb80),
    ("FR5994", 0x1c00, 0x1000, 0x4000, 0xbf80),
];

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let chosen = |board: &str| env::var_os(format!("CARGO_FEATURE_{board}")).is_some();
    let maps: Vec<_> = MAPS.into_iter().filter(|map| chosen(map.0)).collect();
    match (&maps[..], chosen("UNO")) {
        ([], true) => {}
        ([(_, ram, ram_length, code, code_length)], false) => {
            let directory = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
            // No example uses an interrupt, so the sixteen vectors that all parts share will do.
            let memory = format!(
                "MEMORY {{
                    RAM : ORIGIN = {ram}, LENGTH = {ram_length}
                    ROM : ORIGIN = {code}, LENGTH = {code_length}
                    VECTORS : ORIGIN = 0xffe0, LENGTH = 32
                }}"
            );
            fs::write(directory.join("memory.x"), memory).expect("OUT_DIR is writable");
            println!("cargo::rustc-link-search={}", directory.display());
        }
        _ => println!(
            "cargo::error=choose one board with --features: g2553, f5529, cc430, fr5969, fr5994 or uno"
        ),
    }
}
