//! Finds the CPU errata that show in the machine code alone.

use std::fmt;

use crate::msp430::cpu::{CPUOFF, Mode, PC};
use crate::msp430::listing::{Instruction, NOP, instructions};
use crate::msp430::{Core, Device, Image, Location};

const EINT: u16 = 0xD232;

/// An instruction that the part may not execute as written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Erratum {
    /// TI's names for it, such as "CPU40".
    pub name: &'static str,
    /// What is wrong, and what to do.
    pub problem: &'static str,
    /// The instruction.
    pub location: Location,
}

impl fmt::Display for Erratum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "erratum {} at {}: {}",
            self.name, self.location, self.problem
        )
    }
}

// Groups of parts.
const CLASSIC: u8 = 1 << 0;
const CC430: u8 = 1 << 1;
const F5XX: u8 = 1 << 2;
const FRAM: u8 = 1 << 3;

struct Rule {
    name: &'static str,
    parts: u8,
    problem: &'static str,
    matches: fn(Instruction<'_>) -> bool,
}

const RULES: &[Rule] = &[
    Rule {
        name: "CPU40",
        parts: CC430 | F5XX | FRAM,
        problem: "the word after this jump is 0x0X40 or 0x0X50, which moves the PC 2 too far; put a NOP between",
        matches: |it| it.is_jump() && it.next().is_some_and(|next| next.word & 0xF0EF == 0x0040),
    },
    Rule {
        name: "CPU21",
        parts: CC430 | F5XX | FRAM,
        problem: "POPM loads the status register; use POP for it",
        matches: |it| {
            it.word & 0xFE00 == 0x1600
                && (it.word & 0xF..=(it.word & 0xF) + (it.word >> 4 & 0xF)).contains(&2)
        },
    },
    Rule {
        name: "CPU22",
        parts: CC430 | F5XX | FRAM,
        problem: "@PC as a source skips the next instruction",
        matches: |it| it.source() == Some((Mode::Indirect, PC)),
    },
    Rule {
        name: "CPU20/47",
        parts: CC430 | F5XX | FRAM,
        problem: "a branch or a stack operation lies in the last 4 bytes before a hole in memory; move it",
        matches: |it| {
            (it.is_jump() || it.writes_pc() || it.uses_stack())
                && !it.device.has_memory_at(it.address.saturating_add(4))
        },
    },
    Rule {
        name: "CPU18/19/24/25",
        parts: CLASSIC | CC430,
        problem: "a low-power mode is entered without a NOP after it",
        matches: |it| {
            let is_immediate_to_sr = matches!(it.word, 0x4032 | 0xD032);
            is_immediate_to_sr
                && it.word_at(2).is_some_and(|bits| bits & CPUOFF != 0)
                && it.word_at(4) != Some(NOP)
        },
    },
    Rule {
        name: "CPU27/29",
        parts: CC430 | F5XX,
        problem: "a call follows EINT; put a NOP between",
        matches: |it| it.word == EINT && it.next().is_some_and(Instruction::is_call),
    },
    Rule {
        name: "CPU23/28/30/34/35",
        parts: CC430 | F5XX,
        problem: "the PC is the destination of a multiple shift, an X form, ADDA, SUBA or CMPA with a constant, or BIT",
        matches: |it| {
            let is_address_arithmetic =
                it.word < 0x1000 && matches!(it.word & 0xFF, 0x40 | 0x50 | 0x90 | 0xA0 | 0xB0);
            is_address_arithmetic
                || it.target_register() == Some(PC)
                    && (it.is_prefixed() || it.opcode() >> 12 == 0xB)
        },
    },
    Rule {
        name: "CPU26/31/32/33",
        parts: CC430 | F5XX,
        problem: "CALL SP, PUSHX.A @SP+, CALLA PC, and CALLA X(SP) straight after a push, go wrong",
        matches: |it| {
            let pushes_address = it.is_prefixed() && it.word & 0x0040 == 0 && it.opcode() == 0x1271;
            let calls_after_push =
                it.is_push() && it.next().is_some_and(|next| next.word == 0x1351);
            matches!(it.word, 0x1281 | 0x1340) || pushes_address || calls_after_push
        },
    },
    Rule {
        name: "CPU4",
        parts: CLASSIC,
        problem: "PUSH #4 and PUSH #8 fail in their one-word form; push from a register",
        matches: |it| matches!(it.word & !0x0040, 0x1222 | 0x1232),
    },
];

/// Lists the instructions of `image` that a CPU erratum of `device` affects, in order of address.
///
/// It reads every function that has a size in the symbol table, and whatever direct jumps and
/// calls reach from those and from the vectors. Where it is not known whether a part has an
/// erratum, it is assumed to.
pub fn scan_errata(device: &Device, image: &Image) -> Vec<Erratum> {
    let part = match device.core {
        Core::Classic => CLASSIC,
        _ if device.has_fram() => FRAM,
        _ if device.is_f5xx() => F5XX,
        _ => CC430,
    };
    let rules = RULES.iter().filter(|rule| rule.parts & part != 0);
    let found = instructions(device, image).flat_map(|it| {
        rules
            .clone()
            .filter(move |rule| (rule.matches)(it))
            .map(move |rule| Erratum {
                name: rule.name,
                problem: rule.problem,
                location: image.locate(it.address),
            })
    });
    found.collect()
}
