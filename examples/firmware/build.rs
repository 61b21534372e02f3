//! Shows the linker the chosen board's memory map. The FR5969's PAC has an equal one, which it finds first.

use std::env;

const BOARDS: [&str; 9] = [
    "g2553", "f5529", "cc430", "fr2355", "fr2433", "fr5969", "fr5994", "uno", "attiny85",
];

fn main() {
    println!("cargo::rerun-if-changed=link");
    let is_chosen =
        |board: &&str| env::var(format!("CARGO_FEATURE_{}", board.to_uppercase())).is_ok();
    let flags = env::var("CARGO_ENCODED_RUSTFLAGS").unwrap_or_default();
    if is_chosen(&"attiny85") && !flags.contains("attiny85") {
        println!("cargo::error=the ATtiny85 needs RUSTFLAGS=-Ctarget-cpu=attiny85");
    }
    match BOARDS.into_iter().filter(is_chosen).collect::<Vec<_>>()[..] {
        [board] => println!(
            "cargo::rustc-link-search={}/link/{board}",
            env!("CARGO_MANIFEST_DIR")
        ),
        _ => println!(
            "cargo::error=choose one board with --features: {}",
            BOARDS.join(", ")
        ),
    }
}
