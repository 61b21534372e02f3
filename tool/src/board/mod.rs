//! The chips that are simulated, and the boards that carry them.

pub mod linked_part;

use anyhow::Result;
pub use cipher16_simulators::Cpu;
use cipher16_simulators::msp430::Device;

use crate::spelling;

/// A chip.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Part {
    /// The simulator's name for it.
    pub name: &'static str,
    pub cpu: Cpu,
    /// The first address after its flash or FRAM, which on an MSP430 may go on above 64 KiB.
    pub(crate) flash_end: u32,
    /// As in GCC's `avr5`. Zero for an MSP430.
    pub(crate) avr_core: u8,
    pub(crate) eeprom_size: usize,
}

const fn msp430(name: &'static str, flash_end: u32) -> Part {
    Part {
        name,
        cpu: Cpu::Msp430,
        flash_end,
        avr_core: 0,
        eeprom_size: 0,
    }
}

const fn avr(name: &'static str, avr_core: u8, flash_end: u32, eeprom_size: usize) -> Part {
    Part {
        name,
        cpu: Cpu::Avr,
        flash_end,
        avr_core,
        eeprom_size,
    }
}

const PARTS_WITHOUT_A_BOARD: [Part; 2] = [
    avr("atmega1284p", 51, 0x2_0000, 4096),
    avr("attiny45", 25, 0x1000, 256),
];

impl Part {
    /// Finds a part with this CPU by its own name or its board's.
    pub fn by_name(text: &str, cpu: Cpu) -> Result<Self> {
        let parts = BOARDS.iter().map(|board| board.part);
        let parts = parts.chain(PARTS_WITHOUT_A_BOARD);
        let suitable = parts.filter(|part| part.cpu == cpu);
        spelling::pick("known part", text, suitable, |part| [part.name])
    }

    /// Its information memory or EEPROM, as the factory leaves it.
    pub(crate) fn fresh_memory(self) -> Vec<u8> {
        match Device::by_name(self.name) {
            Some(device) => device.fresh_information(),
            None => vec![0xff; self.eeprom_size],
        }
    }
}

#[derive(Debug, PartialEq, Eq)]
pub struct Board {
    /// Its name on the command line.
    pub name: &'static str,
    /// Its name in a sentence.
    pub title: &'static str,
    pub part: Part,
}

const fn board(name: &'static str, title: &'static str, part: Part) -> Board {
    Board { name, title, part }
}

pub static BOARDS: [Board; 9] = [
    board("g2553", "G2553 LaunchPad", msp430("g2553", 0x1_0000)),
    board("f5529", "F5529 LaunchPad", msp430("f5529", 0x2_4400)),
    board("cc430", "CC430F6137", msp430("cc430f6137", 0x1_0000)),
    board("fr2355", "FR2355 LaunchPad", msp430("fr2355", 0x1_0000)),
    board("fr2433", "FR2433 LaunchPad", msp430("fr2433", 0x1_0000)),
    board("fr5969", "FR5969 LaunchPad", msp430("fr5969", 0x1_4000)),
    board("fr5994", "FR5994 LaunchPad", msp430("fr5994", 0x4_4000)),
    board("uno", "Arduino Uno", avr("atmega328p", 5, 0x8000, 1024)),
    board("attiny85", "ATtiny85", avr("attiny85", 25, 0x2000, 512)),
];

impl Board {
    /// Finds a board by its own name or its part's.
    pub fn by_name(text: &str) -> Result<&'static Self> {
        spelling::pick("known board", text, &BOARDS, |board| [board.name])
    }

    /// The help for an argument that names a board.
    pub fn help() -> String {
        let names = BOARDS.each_ref().map(|board| board.name);
        format!("One of {}", names.join(", "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_board_and_its_part_are_one_name_in_any_case() {
        for (text, board) in [
            ("ATmega328P", "uno"),
            ("UNO", "uno"),
            ("MSP430G2553", "g2553"),
            (" msp430-fr5994 ", "fr5994"),
            ("cc430", "cc430"),
            ("CC430F6137", "cc430"),
            ("ATtiny85", "attiny85"),
        ] {
            let found = Board::by_name(text).unwrap();
            assert_eq!(found.name, board);
            assert_eq!(Part::by_name(text, found.part.cpu).unwrap(), found.part);
        }
        for board in &BOARDS {
            assert_eq!(spelling::key(board.name), board.part.name);
        }
    }

    #[test]
    fn only_a_near_miss_gets_a_suggestion() {
        let error = |text| Board::by_name(text).unwrap_err().to_string();
        assert!(error("g2535").contains("did you mean `g2553`?"));
        assert!(error("atmega328").contains("did you mean `uno`?"));
        assert!(
            error("breadboard")
                .starts_with("there is no known board `breadboard`; the known boards are g2553")
        );
        assert!(Part::by_name("uno", Cpu::Msp430).is_err());
    }
}
