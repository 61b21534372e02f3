//! The ROM of the link's C functions, against that of the same calls in Rust.

use xtask::target;

use super::{ROM_MARGIN, rom_of_c};
use crate::link::cost::rom_of_rust;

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
        let both = |feature: &str| {
            let source = format!(
                "#define WITH_{feature}\n#define ON(name, ...) {call}\n{}",
                include_str!("link_cost.c")
            );
            (
                rom_of_c(target, "c-link-cost", source),
                rom_of_rust(board, feature),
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
