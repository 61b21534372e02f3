//! Leaks are reported, and code without any is left alone.

use cipher16_simulators::msp430::LeakKind::{self, Address, Branch, RamAddress};
use cipher16_simulators::msp430::{Device, Machine};
use fastrand::Rng;

use crate::support::{CODE, LIMIT, Program, bytes, with_words};

const SECRET: u16 = 0x2400;

/// A program that finds 16 secret bytes at `secret`, the first two of them also in R5.
fn with_secret(source: &str) -> Program {
    let names = format!(".set secret, {SECRET} | .set public, {SECRET} + 16");
    let mut program = Program::new(
        &Device::F5529,
        &format!("{names} | mov &secret, r5 | {source}"),
    );
    program.machine.write(SECRET, &[2; 32]);
    program.machine.mark_secret(SECRET, 16);
    program
}

fn leak_kinds(machine: &mut Machine) -> Vec<LeakKind> {
    machine.run(LIMIT).unwrap();
    machine.take_leaks().iter().map(|leak| leak.kind).collect()
}

const COMPARE: &str = "mov #secret, r12 | mov #16, r13 | clr r14 | next: mov.b 16(r12), r15";

#[test]
fn a_compare_that_stops_early_is_caught_once() {
    let mut program = with_secret(&format!(
        "{COMPARE} | cmp.b @r12+, r15 | early_exit: jne end | dec r13 | jnz next"
    ));
    program.machine.run(LIMIT).unwrap();
    let leaks: Vec<_> = program
        .machine
        .take_leaks()
        .iter()
        .map(ToString::to_string)
        .collect();
    assert_eq!(leaks, ["secret-dependent branch at early_exit (0xc414)"]);
    assert_eq!(program.machine.take_leaks(), []);
}

#[test]
fn a_constant_time_compare_passes_and_its_verdict_can_be_made_public() {
    let compare = format!(
        "compare: {COMPARE} | xor.b @r12+, r15 | bis r15, r14 | dec r13 | jnz next | mov r14, r12 | ret"
    );
    for entry in ["compare", "tail_call"] {
        let source = format!(
            "call #{entry} | tst r12 | jz end | jmp end | tail_call: br #compare | {compare}"
        );
        assert_eq!(leak_kinds(&mut with_secret(&source).machine), [Branch]);

        let mut program = with_secret(&source);
        program
            .machine
            .declassify_result_of(program.address("compare"));
        assert_eq!(leak_kinds(&mut program.machine), []);
    }
}

#[test]
fn a_function_with_a_public_result_is_still_checked_inside() {
    let mut program = with_secret(
        "call #outer | jmp end | outer: call #inner | tst r12 | jz 1f | 1: ret | inner: mov r5, r12 | ret",
    );
    program
        .machine
        .declassify_result_of(program.address("outer"));
    assert_eq!(leak_kinds(&mut program.machine), [Branch]);
}

#[test]
fn what_leaks() {
    let cases: &[(&str, &[LeakKind])] = &[
        ("mov.b r5, r5 | mov.b start(r5), r6", &[Address]),
        (
            "mov.b r5, r5 | mov.b start(r5), r6 | tst r6 | jz end",
            &[Address, Branch],
        ),
        ("mov.b r5, r5 | mov.b #1, public(r5)", &[RamAddress]),
        ("and #2, r5 | add r5, r0 | nop", &[Branch]),
        // A timer's CCR0, the status that RETI restores, and the top of an address that POPM.A takes.
        ("mov r5, &0x0352", &[Branch]),
        ("and #8, r5 | push #end | push r5 | reti", &[Branch]),
        ("and #1, r5 | push r5 | push r3 | .word 0x1606", &[Branch]),
        ("and #2, r5 | add #end-2, r5 | call r5", &[Branch]),
        ("push r5 | pop r6 | swpb r6 | rra r6 | jc end", &[Branch]),
        (
            "add r5, r5 | mov #0, r6 | adc r6 | tst r6 | jz end",
            &[Branch],
        ),
        ("rrc r5 | subc r6, r6 | jn end", &[Branch]),
        (
            "mov.b r5, r5 | add #0xFF, r5 | bit #0x100, r5 | jz end",
            &[Branch],
        ),
        ("sxt r5 | swpb r5 | tst.b r5 | jz end", &[Branch]),
        ("cmp #5, r5 | mov r2, r6 | bit #2, r6 | jz end", &[Branch]),
        ("cmp #5, r5 | jl end", &[Branch]),
        ("dadd r5, r6 | jc end", &[Branch]),
        (".word 0x18C5, 0x1106", &[Branch]),
    ];
    for &(source, expected) in cases {
        assert_eq!(
            leak_kinds(&mut with_secret(source).machine),
            expected,
            "{source}"
        );
    }
}

#[test]
fn what_does_not() {
    for source in [
        "xor r5, r5 | jz end",
        "sub r5, r5 | jz end",
        "clrc | subc r5, r5 | jz end",
        "mov #1, r5 | tst r5 | jz end",
        "and #0xFF00, r5 | tst.b r5 | jz end",
        "mov.b r5, r5 | swpb r5 | bis #3, r5 | mov.b r5, r5 | mov.b start(r5), r6",
        "mov.b r5, r5 | add r5, r6 | jc end",
        "mov.b r5, &public | tst.b &public+1 | jz end",
        "clr &secret | tst &secret | jz end",
        "add r5, r5 | clrc | jc end",
        "add r5, r5 | push r2 | dint | nop | pop r6 | bit #8, r6 | jz end",
        "add r5, r5 | push r2 | pop r2",
    ] {
        assert_eq!(leak_kinds(&mut with_secret(source).machine), [], "{source}");
    }
}

#[test]
fn flags_keep_their_secrecy_through_an_interrupt() {
    for (main, handler, expected) in [
        ("tst r5", "tst r6", vec![Branch]),
        ("tst r6", "tst r5", vec![]),
    ] {
        let mut program = with_secret(&format!(
            "eint | nop | {main} | jz end | jmp end | handler: {handler} | reti"
        ));
        program.install("handler", 0xFFDE);
        program.machine.interrupt_every(Some(1), 0xFFDE);
        assert_eq!(leak_kinds(&mut program.machine), expected);
    }
}

#[test]
fn a_place_can_stay_secret_whatever_is_stored_there() {
    let mut machine =
        with_secret("clr &public | mov &public, r6 | tst.b r6 | jz 1f | 1: tst r6 | jz end")
            .machine;
    machine.keep_secret(SECRET + 17, 2);
    assert_eq!(leak_kinds(&mut machine), [Branch]);
    assert_eq!(
        [17, 18].map(|offset| machine.has_read_secret(SECRET + offset)),
        [true, false]
    );
}

/// Whatever the tracker calls public must come out the same under other secrets.
#[test]
fn public_results_do_not_depend_on_the_secrets() {
    const STEPS: u16 = 12;
    const RESULTS: u16 = 0x2500;
    let mut public_bytes = 0;
    for seed in 0..2000 {
        let mut random = Rng::with_seed(seed);
        // R4 to R7 start with a random mask of secret bits, over public ones.
        let mut words = Vec::new();
        for register in 4..8 {
            let mask = random.u16(..) & random.u16(..) & random.u16(..);
            words.extend([
                0x4210 | register,
                SECRET + 2 * (register - 4),
                0xF030 | register,
                mask,
                0xE030 | register,
                random.u16(..),
            ]);
        }
        for step in 0..STEPS {
            let (from, to, byte) = (random.u16(4..8), random.u16(4..8), random.u16(..2) << 6);
            let unary = random
                .choice([0x1000 | byte, 0x1080, 0x1100 | byte, 0x1180])
                .unwrap();
            words.push(if random.u8(..4) == 0 {
                unary | to
            } else {
                random.u16(4..16) << 12 | from << 8 | byte | to
            });
            // One random bit of the result and one flag are kept, each in a word of its own.
            let flag = random.choice([1, 2, 4, 0x100]).unwrap();
            words.extend([0x4208, 0x4009 | to << 8]);
            for (register, bit, at) in [(8, flag, 0), (9, 1 << random.u16(..16), 2)] {
                words.extend([
                    0xC030 | register,
                    !bit,
                    0x4082 | register << 8,
                    RESULTS + 4 * step + at,
                ]);
            }
        }
        words.push(0x3FFF);

        let runs = [(); 4].map(|()| {
            let mut machine = with_words(&Device::F5529, &words);
            machine.write(SECRET, &bytes(&[(); 4].map(|()| random.u16(..))));
            machine.mark_secret(SECRET, 8);
            assert_eq!(
                machine.run(LIMIT).unwrap().location.address,
                u32::from(CODE) + 2 * (words.len() as u32 - 1)
            );
            machine
        });
        for address in (RESULTS..RESULTS + 4 * STEPS)
            .step_by(2)
            .filter(|&address| !runs[0].is_secret(address, 2))
        {
            assert!(
                runs.iter()
                    .all(|run| run.read(address, 2) == runs[0].read(address, 2)),
                "seed {seed}"
            );
            public_bytes += 2;
        }
    }
    assert!(public_bytes > 10_000);
}
