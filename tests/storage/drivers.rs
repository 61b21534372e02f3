//! Each driver keeps its maker's rules, and the simulator would notice if it did not.

use super::chip::Chip;
use super::request::*;
use super::{ATMEGA, ATTINY, F2XX, F5XX, FR2XX, FRAM};

const MAIN: u32 = 0xc000;
const BYTES: [u8; 6] = [0x12, 0x00, 0xff, 0x78, 0x9a, 0xbc];
const NOP: u16 = 0x4303;
const DINT: u16 = 0xc232;
const SYSCFG0: u16 = 0x160;

fn status(chip: &mut Chip, request: [u32; 3]) -> u32 {
    chip.ask(request)[0]
}

fn with_data(mut chip: Chip) -> Chip {
    chip.write(chip.variable("DATA"), &BYTES);
    chip
}

#[track_caller]
fn assert_fault(chip: &mut Chip, request: [u32; 3], words: &str) {
    let fault = chip.try_ask(request).unwrap_err();
    assert!(fault.contains(words), "{fault}");
}

/// Loads a G2553's clock with the calibration at this address.
fn calibrate(chip: &mut Chip, address: u32) {
    let constants = chip.read(address, 2);
    chip.write(0x56, &constants);
}

/// Writes and reads the last bytes, and is refused beyond them.
fn check_ends(chip: &mut Chip, area: u32, origin: u32, capacity: u32) {
    chip.write(chip.variable("DATA"), &BYTES);
    let mut expected = chip.read(origin, capacity as usize);
    assert_eq!(status(chip, [WRITE + area, capacity - 6, 6]), DONE);
    expected[capacity as usize - 6..].copy_from_slice(&BYTES);
    for offset in [capacity - 4, capacity, 0xfffe, 0x1_0000, u32::MAX - 1] {
        for kind in [READ, WRITE] {
            assert_eq!(status(chip, [kind + area, offset, 6]), OUT_OF_BOUNDS);
        }
    }
    assert_eq!(chip.read(origin, capacity as usize), expected);
    for length in [5, 2, 0] {
        assert_eq!(status(chip, [READ + area, capacity - length, length]), DONE);
        assert_eq!(
            chip.read(chip.variable("DATA"), length as usize),
            BYTES[6 - length as usize..]
        );
    }
}

#[test]
fn fram_and_eeprom_are_rewritten_in_place() {
    for memory in [&FRAM, &FR2XX, &ATMEGA, &ATTINY] {
        let mut chip = Chip::serving(memory);
        chip.set_cells(&vec![0x55; memory.capacity]);
        let origin = chip.origin();
        check_ends(&mut chip, 0, origin, memory.capacity as u32);
    }
}

#[test]
fn writing_fram_leaves_syscfg0_as_it_was() {
    const MOV_CONSTANT_TO_ADDRESS: u16 = 0x40b2;
    const MOV_ADDRESS_TO_R12: u16 = 0x421c;
    // Both memories protected, either, neither, and with a writable start of main FRAM.
    for settings in [3, 2, 1, 0, 0x0f] {
        let mut chip = with_data(Chip::serving(&FR2XX));
        chip.run_code(&[MOV_CONSTANT_TO_ADDRESS, 0xa500 | settings, SYSCFG0]);
        assert_eq!(status(&mut chip, [WRITE, 0, 6]), DONE);
        assert_eq!(chip.cells()[..6], BYTES);
        assert_eq!(
            chip.run_code(&[MOV_ADDRESS_TO_R12, SYSCFG0]),
            0x9600 | settings
        );
    }

    // On an FR59xx, the same password at that address would unlock the clocks.
    let mut chip = Chip::serving(&FRAM);
    let before = chip.run_code(&[MOV_ADDRESS_TO_R12, SYSCFG0]);
    assert_eq!(status(&mut chip, [WRITE, 0, 6]), DONE);
    assert_eq!(chip.run_code(&[MOV_ADDRESS_TO_R12, SYSCFG0]), before);
    assert_ne!(before >> 8, 0xa5);
}

#[test]
fn no_handler_finds_fram_open() {
    const AND_ADDRESS_TO_ADDRESS: u16 = 0xf292;
    const SPARE_RAM: u16 = 0x2800;
    // The bits of SYSCFG0 that were set at every interrupt.
    let always_set = |chip: &mut Chip| {
        chip.write(SPARE_RAM.into(), &[0xff; 2]);
        assert_eq!(status(chip, [WRITE, 0, 6]), DONE);
        chip.read(SPARE_RAM.into(), 1)[0]
    };
    let mut chip = Chip::serving(&FR2XX);
    chip.pester_with(&[AND_ADDRESS_TO_ADDRESS, SYSCFG0, SPARE_RAM]);
    for (status_register, bits) in [(0x00, 0xff), (0x08, 0x03)] {
        chip.msp430().set_register(2, status_register);
        assert_eq!(always_set(&mut chip), bits);
        assert_eq!(chip.msp430().register(2) & 0x08, status_register);
    }
    chip.patch("store", &[DINT], &[NOP]);
    assert_eq!(always_set(&mut chip), 0x01);
}

#[test]
fn flash_is_written_in_words_and_erased_in_segments() {
    for memory in [&F2XX, &F5XX] {
        let mut chip = Chip::serving(memory);
        let (information, small) = (chip.origin(), memory.segment.unwrap() as u32);
        let segment_a = chip.read(information + 3 * small, small as usize);
        for (area, origin, segment, end) in [
            (0, information, small, 3 * small),
            (IN_MAIN, MAIN, 512, 1024),
        ] {
            check_ends(&mut chip, area, origin, end);
            chip.write(origin, &vec![0; end as usize]);
            for (kind, a, b, refusal) in [
                (WRITE, 1, 2, NOT_ALIGNED),
                (WRITE, 0, 3, NOT_ALIGNED),
                (ERASE, 2, segment, NOT_ALIGNED),
                (ERASE, 0, segment + 2, NOT_ALIGNED),
                (ERASE, 2, segment + 2, NOT_ALIGNED),
                (ERASE, segment, 0, OUT_OF_BOUNDS),
                (ERASE, 0, end + segment, OUT_OF_BOUNDS),
                (ERASE, end, end + segment, OUT_OF_BOUNDS),
                (ERASE, 0x1_0000, 0x1_0000 + segment, OUT_OF_BOUNDS),
                (ERASE, segment, segment, DONE),
            ] {
                assert_eq!(
                    status(&mut chip, [kind + area, a, b]),
                    refusal,
                    "{kind} {a} {b}"
                );
            }
            assert_eq!(status(&mut chip, [ERASE + area, segment, end]), DONE);
            let expected = [
                vec![0; segment as usize],
                vec![0xff; (end - segment) as usize],
            ];
            assert_eq!(chip.read(origin, end as usize), expected.concat());
        }
        assert_eq!(
            chip.read(information + 3 * small, small as usize),
            segment_a
        );
        assert_eq!(status(&mut chip, [TAKE_CODE, 0, 0]), OUT_OF_BOUNDS);
    }
}

#[test]
fn each_write_costs_a_word_only_one_of_its_two() {
    for memory in [&F2XX, &F5XX] {
        let mut chip = with_data(Chip::serving(memory));
        for _ in 0..2 {
            assert_eq!(status(&mut chip, [WRITE, 0, 2]), DONE);
        }
        assert_fault(&mut chip, [WRITE, 0, 2], "a third time");
    }
}

#[test]
fn flash_is_unlocked_only_while_interrupts_are_masked() {
    for memory in [&F2XX, &F5XX] {
        let mut chip = with_data(Chip::serving(memory));
        chip.pester();
        for status_register in [0x00, 0x08] {
            chip.msp430().set_register(2, status_register);
            assert_eq!(status(&mut chip, [WRITE, 0, 6]), DONE);
            assert_eq!(chip.msp430().register(2) & 0x08, status_register);
        }
        chip.patch("operate", &[DINT], &[NOP]);
        assert_fault(
            &mut chip,
            [WRITE, 8, 2],
            "unlocked while interrupts are enabled",
        );
    }
}

#[test]
fn the_eeprom_is_written_only_while_interrupts_are_masked() {
    const CLI: u16 = 0x94f8;
    for memory in [&ATMEGA, &ATTINY] {
        let mut chip = with_data(Chip::serving(memory));
        assert_eq!(status(&mut chip, [WRITE, 0, 6]), DONE);
        chip.patch("", &[CLI], &[0]);
        // The same bytes again are not written at all.
        assert_eq!(status(&mut chip, [WRITE, 0, 6]), DONE);
        assert_fault(&mut chip, [WRITE, 8, 6], "with interrupts enabled");
    }
}

#[test]
fn the_watchdog_is_held_through_an_erase_and_then_put_back() {
    const CLEAR: u32 = 0x08;
    // Both settings expire after 8192 cycles.
    for (memory, control) in [(&F2XX, 0x01), (&F5XX, 0x05)] {
        let mut chip = Chip::serving(memory);
        let erase = [ERASE, 0, memory.capacity as u32];
        assert_eq!(status(&mut chip, erase), DONE);
        assert_eq!(chip.ask([WATCHDOG, control | CLEAR, 0]), [DONE, 0x80]);
        assert_eq!(status(&mut chip, erase), DONE);
        assert_eq!(chip.ask([WATCHDOG, control | CLEAR, 0]), [DONE, control]);
        // The operand of the instruction that sets WDTHOLD.
        chip.patch("operate", &[0x0080], &[0]);
        assert_fault(&mut chip, erase, "the watchdog expired");
    }
}

#[test]
fn the_flash_clock_follows_the_stated_one() {
    let clocks = [(1, 0x10fe), (8, 0x10fc), (12, 0x10fa), (16, 0x10f8)];
    for (index, (megahertz, calibration)) in clocks.into_iter().enumerate() {
        let mut chip = Chip::serving(&F2XX);
        calibrate(&mut chip, calibration);
        assert_eq!(status(&mut chip, [START, megahertz * 1_000_000, 0]), DONE);
        assert_eq!(status(&mut chip, [ERASE, 0, 64]), DONE);
        calibrate(&mut chip, if index == 0 { 0x10fc } else { 0x10fe });
        assert_fault(&mut chip, [ERASE, 0, 64], "outside 257 to 476 kHz");

        for byte in [calibration, calibration + 1] {
            let mut chip = Chip::serving(&F2XX);
            chip.write(byte, &[0xff]);
            assert_eq!(
                status(&mut chip, [START, megahertz * 1_000_000, 0]),
                ERASED_CALIBRATION
            );
        }
    }
    assert_eq!(
        status(&mut Chip::serving(&F2XX), [START, 32_768, 0]),
        BAD_CLOCK
    );
}

#[test]
fn segment_a_stays_locked() {
    // The driver's bounds keep it from segment A, so the planted fault moves its store there.
    const STORE: u16 = 0x4e8d;
    for memory in [&F2XX, &F5XX] {
        let mut chip = Chip::serving(memory);
        assert_eq!(status(&mut chip, [WRITE, 0, 2]), DONE);
        chip.patch("operate", &[STORE, 0], &[STORE, memory.capacity as u16]);
        assert_fault(&mut chip, [WRITE, 0, 2], "LOCKA");
    }
}
