//! Every way in which a run stops early.

use cipher16_simulators::msp430::{Cause, Device};

use crate::support::{CODE, LIMIT, Program, bytes, cause, with_words};

const G2553: Device = Device::G2553;

#[test]
fn a_fault_names_its_cause_symbol_and_address() {
    let source = "call #copy | copy: nop | mov &0x0201, r5 | .size copy, . - copy";
    let fault = Program::new(&G2553, source).machine.run(LIMIT).unwrap_err();
    assert_eq!(
        fault.to_string(),
        "word access at the odd address 0x0201, at copy+0x2 (0xc406)"
    );
}

#[test]
fn bad_accesses() {
    for (source, expected) in [
        ("mov r5, &0x0203", Cause::OddAccess(0x0203)),
        ("mov &0x0400, r5", Cause::Unmapped(0x0400)),
        ("mov.b r5, &0xBFFF", Cause::Unmapped(0xBFFF)),
        ("mov &0x09C4, r5", Cause::Unmapped(0x09C4)),
        ("mov r5, &0x04C0", Cause::Unmapped(0x04C0)),
        ("mov r5, &0xD000", Cause::FlashWrite(0xD000)),
        ("mov.b r5, &0x1000", Cause::FlashWrite(0x1000)),
        ("br #0x0020", Cause::NotCode(0x0020)),
        ("br #0xC001", Cause::NotCode(0xC001)),
    ] {
        assert_eq!(cause(&G2553, source), expected, "{source}");
    }
}

#[test]
fn each_memory_map_ends_where_its_data_sheet_says() {
    for (name, mapped, unmapped) in [
        (
            "g2553",
            [0x0200, 0x03FF, 0x10FF, 0xC000],
            [0x0400, 0x1100, 0xBFFF],
        ),
        (
            "f5529",
            [0x1C00, 0x43FF, 0x19FF, 0x4400],
            [0x17FF, 0x1A00, 0x1BFF],
        ),
        (
            "cc430f6137",
            [0x1C00, 0x2BFF, 0x1800, 0x8000],
            [0x1BFF, 0x2C00, 0x7FFF],
        ),
        (
            "fr5969",
            [0x1C00, 0x23FF, 0x1800, 0x4400],
            [0x1BFF, 0x2400, 0x43FF],
        ),
        (
            "MSP430FR5994",
            [0x1C00, 0x3BFF, 0x1800, 0x4000],
            [0x1BFF, 0x3C00, 0x3FFF],
        ),
        (
            "fr2355",
            [0x2000, 0x2FFF, 0x19FF, 0x8000],
            [0x1FFF, 0x3000, 0x7FFF],
        ),
        (
            "fr2433",
            [0x2000, 0x2FFF, 0x19FF, 0xC400],
            [0x1FFF, 0x3000, 0xC3FF],
        ),
    ] {
        let device = Device::by_name(name).unwrap();
        let reads = |address| with_words(&device, &[0x4255, address]).step().is_ok();
        assert_eq!(
            (mapped.map(reads), unmapped.map(reads)),
            ([true; 4], [false; 3]),
            "{name}"
        );
    }
    assert!(Device::by_name("atmega328p").is_none());
}

#[test]
fn unknown_opcodes() {
    // RRA #N, SWPB.B, SXT.B, CALL.B, and a gap in the table.
    for word in [0x1130, 0x10C5, 0x11C5, 0x12C5, 0x13F0] {
        for device in [G2553, Device::F5529] {
            assert_eq!(
                with_words(&device, &[word, 0]).step().unwrap_err().cause,
                Cause::UnknownOpcode(word)
            );
        }
    }
}

#[test]
fn no_word_crashes_the_simulator() {
    let mut machine = with_words(&Device::FR5969, &[]);
    let mut random = fastrand::Rng::with_seed(1);
    let executed = (0..=u16::MAX).filter(|&word| {
        machine.write(
            CODE,
            &bytes(&[word, random.u16(..), random.u16(..), random.u16(..)]),
        );
        (4..16).for_each(|register| machine.set_register(register, random.u16(..0x1000)));
        for (register, value) in [(0, CODE), (1, 0x2000), (2, 0)] {
            machine.set_register(register, value);
        }
        machine.step().is_ok()
    });
    assert!(executed.count() > 8192);
}

#[test]
fn the_stack_stops_at_the_variables() {
    let recursion = "call #start | .bss | .skip 0x100";
    assert_eq!(
        cause(&G2553, recursion),
        Cause::StackOverflow {
            pointer: 0x02FE,
            limit: 0x0300
        }
    );
    assert_eq!(
        cause(&G2553, "sub #0x202, r1"),
        Cause::StackOverflow {
            pointer: 0x01FE,
            limit: 0x0200
        }
    );

    let mut machine = Program::new(&G2553, "push r5 | push r5").machine;
    machine.set_stack_limit(0x03FE);
    assert_eq!(
        machine.run(LIMIT).unwrap_err().location.address,
        u32::from(CODE) + 2
    );
}

#[test]
fn the_cycle_limit_counts_from_each_call() {
    let mut machine = Program::new(&G2553, "mov #100, r5 | 1: dec r5 | jnz 1b").machine;
    assert_eq!(machine.run(200).unwrap_err().cause, Cause::CycleLimit(200));
    assert_eq!(machine.cycles(), 200);
    machine.run(200).unwrap();
    assert_eq!(machine.cycles(), 2 + 100 * 3 + 2);
}

#[test]
fn guard_bytes() {
    let mut machine = Program::new(
        &G2553,
        "mov.b &0x0210, r5 | mov r5, &0x0210 | mov.b &0x0300, r5",
    )
    .machine;
    machine.forbid(&[0x0211..0x0212, 0x0220..0x0230]);
    let fault = machine.run(LIMIT).unwrap_err();
    assert_eq!(
        (fault.cause, fault.location.address),
        (Cause::Forbidden(0x0211), u32::from(CODE) + 4)
    );

    machine.set_register(0, CODE);
    machine.forbid(&[0x0220..0x0230, 0x0300..0x0301]);
    assert_eq!(
        machine.run(LIMIT).unwrap_err().cause,
        Cause::Forbidden(0x0300)
    );
}

#[test]
fn odd_accesses_and_unknown_registers_can_be_tolerated() {
    let source = "mov #2, r5 | 1: mov #7, &0x0201 | dec r5 | jnz 1b | mov &0x0200, &0x01B0 | mov &0x01B1, r6 | mov &0x0400, r7";
    let mut program = Program::new(&G2553, source);
    program.machine.tolerate();
    assert_eq!(
        program.machine.run(LIMIT).unwrap_err().cause,
        Cause::Unmapped(0x0400)
    );
    let causes: Vec<_> = program
        .machine
        .tolerated()
        .iter()
        .map(|fault| fault.cause)
        .collect();
    assert_eq!(
        causes,
        [
            Cause::OddAccess(0x0201),
            Cause::Unmapped(0x01B0),
            Cause::OddAccess(0x01B1)
        ]
    );
    assert_eq!(program.machine.register(6), 7);
}

#[test]
fn an_unmapped_address_comes_with_its_likely_reason() {
    for (address, reason) in [
        (0x01CC, "a register of these: fr2355, fr2433"),
        (0x0F00, "a peripheral that is not simulated"),
        (0x2FFE, "the fr5969 has no memory there"),
    ] {
        let fault = with_words(&Device::FR5969, &[0x4215, address]).step();
        let message = fault.unwrap_err().to_string();
        assert!(message.contains(reason), "{message}");
    }
}
