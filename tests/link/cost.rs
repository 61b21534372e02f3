//! The ROM that each part of the link takes.

use cipher16_simulators::elf::Elf;

use super::Chip;

pub(crate) fn rom_of_rust(board: &str, feature: &str) -> u32 {
    let chip = Chip::blank(board);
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
