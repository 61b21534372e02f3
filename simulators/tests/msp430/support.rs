//! Test programs on a machine.

use std::sync::LazyLock;

use cipher16_simulators::msp430::{Cause, Device, Image, Machine};

pub(crate) use crate::link::{CODE, link};

pub(crate) const LIMIT: u64 = 1_000_000;

/// Each with the address of its FRCTL0.
pub(crate) const FRAM_PARTS: [(Device, u16); 4] = [
    (Device::FR5969, 0x0140),
    (Device::FR5994, 0x0140),
    (Device::FR2355, 0x01A0),
    (Device::FR2433, 0x01A0),
];

/// A machine and the names in its program.
pub(crate) struct Program {
    pub(crate) machine: Machine,
    pub(crate) image: Image,
}

impl Program {
    /// `source`, followed by a halt, with the stack pointer at the top of RAM.
    pub(crate) fn new(device: &Device, source: &str) -> Self {
        let source = format!("{source}\n.text\nend: jmp end");
        let image = Image::parse(&link(&source, *device.ram.start())).unwrap();
        let mut machine = Machine::new(device, &image).unwrap();
        machine.set_register(1, device.ram.end() + 1);
        Self { machine, image }
    }

    /// The same, after it has run to its halt.
    pub(crate) fn finished(device: &Device, source: &str) -> Self {
        let mut program = Self::new(device, source);
        program.machine.run(LIMIT).unwrap();
        program
    }

    pub(crate) fn address(&self, name: &str) -> u16 {
        self.image
            .symbol(name)
            .unwrap_or_else(|| panic!("no symbol {name}"))
            .address
    }

    /// Points an interrupt vector at a label.
    pub(crate) fn install(&mut self, handler: &str, vector: u16) {
        self.machine
            .write(vector, &self.address(handler).to_le_bytes());
    }

    pub(crate) fn registers<const N: usize>(&self, numbers: [usize; N]) -> [u16; N] {
        numbers.map(|n| self.machine.register(n))
    }
}

/// Why `source` stops.
#[track_caller]
pub(crate) fn cause(device: &Device, source: &str) -> Cause {
    Program::new(device, source)
        .machine
        .run(LIMIT)
        .expect_err(source)
        .cause
}

/// Checks that a peripheral refuses `source`, with a reason that contains `expected`.
#[track_caller]
pub(crate) fn assert_misuse(device: &Device, source: &str, expected: &str) {
    let cause = cause(device, source);
    assert!(
        matches!(cause, Cause::Misuse { problem, .. } if problem.contains(expected)),
        "{expected:?}: got {cause}"
    );
}

/// A machine that is about to run these words, with the stack pointer well inside RAM.
pub(crate) fn with_words(device: &Device, words: &[u16]) -> Machine {
    static EMPTY: LazyLock<Image> = LazyLock::new(|| Image::parse(&link("nop", 0)).unwrap());
    let mut machine = Machine::new(device, &EMPTY).unwrap();
    machine.write(CODE, &bytes(words));
    machine.set_register(1, device.ram.end() + 1 - 0x80);
    machine
}

pub(crate) fn bytes(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}
