//! What a C library is built for.

use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use cipher16_tool::board::Board;
use cipher16_tool::spelling;

use crate::target::{Cpu, Target};
use crate::{host, setup};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Chip {
    /// One library serves them all.
    Msp430,
    /// One source serves them all, and is assembled for this part.
    Avr(String),
}

/// The Arduino boards that have no simulator of their own.
const ARDUINOS: [(&str, &str); 3] = [
    ("nano", "atmega328p"),
    ("mega", "atmega2560"),
    ("leonardo", "atmega32u4"),
];

impl Chip {
    pub fn by_name(text: &str) -> Result<Self> {
        let (typed, name) = (text.trim().to_lowercase(), spelling::key(text));
        let is_msp430_board = Board::by_name(text).is_ok_and(|board| board.part.cpu == Cpu::Msp430);
        if is_msp430_board
            || name == "msp430"
            || typed.starts_with("msp430")
            || typed.starts_with("cc430")
        {
            return Ok(Self::Msp430);
        }
        let arduino = ARDUINOS.iter().find(|(board, _)| *board == name);
        let name = arduino.map_or(&*name, |(_, part)| part);

        let cpus = host::capture(host::rustc().args(["--target=avr-none", "--print=target-cpus"]))?;
        let parts = Vec::from_iter(
            cpus.split_whitespace()
                .filter(|word| word.starts_with("at")),
        );
        if !parts.contains(&name) {
            let names = parts
                .into_iter()
                .chain(["msp430", "uno"])
                .chain(ARDUINOS.map(|(board, _)| board));
            let suggestion = spelling::suggestion(text, names);
            bail!(
                "there is no CPU `{text}`{suggestion}; give `msp430`, or an AVR part such as `atmega328p`"
            );
        }
        Self::avr(name)
    }

    pub fn of(target: &Target) -> Result<Self> {
        match target.cpu {
            Cpu::Msp430 => Ok(Self::Msp430),
            _ => Self::avr(target.part),
        }
    }

    pub(super) fn cpu(&self) -> Cpu {
        match self {
            Self::Msp430 => Cpu::Msp430,
            Self::Avr(_) => Cpu::Avr,
        }
    }

    pub(super) fn name(&self) -> &str {
        match self {
            Self::Msp430 => "msp430",
            Self::Avr(part) => part,
        }
    }

    fn avr(part: &str) -> Result<Self> {
        setup::packages(&setup::AVR)?;
        let mut gcc = Command::new("avr-gcc");
        gcc.arg(format!("-mmcu={part}"))
            .args(["-E", "-dM", "-xc", "/dev/null"]);
        let defines =
            host::capture(&mut gcc).with_context(|| format!("avr-gcc does not know the {part}"))?;
        ensure!(
            defines.contains("__AVR_HAVE_MOVW__") && defines.contains("__AVR_HAVE_LPMX__"),
            "the C library needs an AVR with `movw` and `lpm Rd, Z+`, which the {part} lacks"
        );
        Ok(Self::Avr(part.into()))
    }
}

#[test]
fn a_cpu_may_be_named_as_people_do() {
    let name = |text| {
        Chip::by_name(text)
            .map(|chip| chip.name().to_owned())
            .map_err(|error| error.to_string())
    };
    for text in ["msp430", "MSP430", "MSP430G2452", "g2553", "CC430F5137"] {
        assert_eq!(name(text).unwrap(), "msp430");
    }
    for text in ["ATmega328P", "Uno", " nano "] {
        assert_eq!(name(text).unwrap(), "atmega328p");
    }
    assert!(
        name("atmega382p")
            .unwrap_err()
            .contains("did you mean `atmega328p`?")
    );
    assert!(name("avr").unwrap_err().contains("an AVR part such as"));
    assert!(name("attiny26").unwrap_err().contains("movw"));
}
