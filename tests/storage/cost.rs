//! What the counter adds to a firmware. The README of nonce-counter has the table.

use cipher16_simulators::msp430::{Image, scan_errata};

use super::chip::Chip;
use super::{ATMEGA, F2XX, F5XX, FRAM, Memory};
use crate::c_library::{ROM_MARGIN, rom_of_c};
use xtask::host;
use xtask::target::{self, Target};

/// Version 1 at zero.
const RECORD: [u8; 12] = *b"NC\x01\xfe\0\0\0\0\xff\xff\xff\xff";
const ROUNDS: u32 = 5000;

#[derive(Clone, Copy)]
struct Cost {
    rom: u32,
    ram: u32,
    cycles: u64,
}

fn rom(memory: &Memory, features: &str) -> u32 {
    memory.firmware("cost", features).rom - memory.firmware("cost", "").rom
}

/// Runs the firmware, checks that it counted, and gives what it takes beyond one without a counter.
fn cost(memory: &'static Memory, features: &str) -> Cost {
    let [bare, full] = ["", features].map(|features| {
        let elf = memory.firmware("cost", features);
        let mut chip = Chip::new(memory, elf);
        chip.set_cells(&RECORD);
        if let Some(device) = &memory.device {
            chip.write(0xc000, &RECORD);
            assert_eq!(scan_errata(device, &Image::parse(&elf.bytes).unwrap()), []);
        }
        let (stack, cycles) = chip.boot();
        assert_eq!(
            chip.read(chip.variable("TAKEN"), 4),
            (ROUNDS - 1).to_le_bytes()
        );
        Cost {
            rom: elf.rom,
            ram: stack + elf.static_ram,
            cycles,
        }
    });
    Cost {
        rom: full.rom - bare.rom,
        ram: full.ram - bare.ram,
        cycles: full.cycles - bare.cycles,
    }
}

#[test]
fn the_counter_keeps_its_budgets_and_its_readme_is_current() {
    let mut table = String::new();
    for (memory, name) in [
        (&F2XX, "G2553, flash"),
        (&F5XX, "CC430, flash"),
        (&FRAM, "FR5969, FRAM"),
        (&ATMEGA, "ATmega328P, EEPROM"),
    ] {
        let (counter, link) = (cost(memory, "counter"), cost(memory, "link"));
        let driver = rom(memory, "driver");
        table += &format!(
            "| {name} | {} | {} | {} | {} | {driver} |\n",
            counter.rom, counter.ram, link.rom, link.ram
        );
        if memory.device.is_some() {
            assert!(counter.rom <= 1150 && counter.ram <= 96, "{table}");
            assert!(link.rom <= 1800 && link.ram <= 120, "{table}");
        } else {
            assert!(counter.rom <= 1600 && counter.ram <= 124, "{table}");
            assert!(link.rom <= 2300 && link.ram <= 144, "{table}");
        }
    }

    let (one, two) = (cost(&F2XX, "counter"), cost(&F2XX, "counter second"));
    let second = two.rom - one.rom;
    let [small, large] =
        [one.cycles, two.cycles - one.cycles].map(|cycles| cycles / u64::from(ROUNDS));
    table += &format!(
        "\nOn the G2553 a second counter, in main flash, adds {second} bytes of ROM: each kind of memory has its own copy of the code.\n\
         A value costs {small} cycles on average with 64-byte segments, and {large} with those of 512, stalls included.\n"
    );
    assert!(second <= 1000 && large <= small && small <= 150, "{table}");

    let readme = std::fs::read_to_string(host::root().join("nonce-counter/README.md")).unwrap();
    assert!(
        readme.contains(&table),
        "nonce-counter/README.md should say:\n{table}"
    );
}

/// What `cost.c` takes, beyond the same loop without a counter.
fn rom_in_c(target: &'static Target, open: &str, is_link: bool) -> u32 {
    let [bare, full] = [String::new(), format!("#define OPEN {open}")].map(|open| {
        let source = format!(
            "{open}\n#define LINK {}\n{}",
            u8::from(is_link),
            include_str!("cost.c")
        );
        rom_of_c(target, "c-counts-cost", source)
    });
    full - bare
}

#[test]
fn c_takes_little_more_than_rust() {
    let (mut table, mut is_within) = (String::new(), true);
    for (memory, target, call) in [
        (
            &F2XX,
            target::G2553,
            "flash2xx(&counts, 0, 100, C16_MCLK_1MHZ)",
        ),
        (&F5XX, target::G2553, "flash5xx(&counts, 0, 100)"),
        (&FRAM, target::G2553, "fram(&counts, 0, 100)"),
        (&ATMEGA, target::ATMEGA328P, "eeprom(&counts, 0, 100)"),
    ] {
        for kind in ["counter", "link"] {
            let open = format!("c16_{kind}_open_{call}");
            let (c, rust) = (rom_in_c(target, &open, kind == "link"), rom(memory, kind));
            table += &format!("{open}: {c} bytes, against {rust} in Rust\n");
            is_within &= c <= rust + ROM_MARGIN;
        }
    }
    print!("{table}");
    assert!(is_within, "{table}");
}
