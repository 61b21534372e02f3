//! The ROM of the C functions, against that of the same calls in Rust.

use cipher16_simulators::elf::Elf;
use xtask::target;

use super::Chip;
use crate::c_library::{ROM_MARGIN, rom_of_c};

fn rom_of_rust(chip: &Chip, feature: &str) -> u32 {
    let mut cargo = chip.cargo("build");
    cargo.args(["--features", feature]);
    let image = chip.board.link(
        cargo,
        "release",
        "link-cost",
        &format!("link-cost-{feature}"),
    );
    Elf::read(&image.unwrap()).unwrap().rom
}

#[test]
fn c_takes_little_more_than_rust() {
    let (mut table, mut is_within) = (String::new(), true);
    for (board, target, call) in [
        (
            "g2553",
            target::G2553,
            "name##_flash2xx(__VA_ARGS__, C16_MCLK_1MHZ)",
        ),
        ("uno", target::ATMEGA328P, "name##_eeprom(__VA_ARGS__)"),
    ] {
        let chip = Chip::blank(board);
        let both = |feature: &str| {
            let source = format!(
                "#define WITH_{feature}\n#define ON(name, ...) {call}\n{}",
                include_str!("cost.c")
            );
            (
                rom_of_c(target, "c-link-cost", source),
                rom_of_rust(&chip, feature),
            )
        };
        let bare = both("");
        for feature in ["node", "endpoint", "install", "skipping"] {
            let full = both(feature);
            let (c, rust) = (full.0 - bare.0, full.1 - bare.1);
            table += &format!("{feature} on the {board}: {c} bytes, against {rust} in Rust\n");
            is_within &= c <= rust + ROM_MARGIN;
        }
    }
    print!("{table}");
    assert!(is_within, "{table}");
}
