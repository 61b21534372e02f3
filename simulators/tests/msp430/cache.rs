//! FRAM's wait states and cache, against other people's measurements of an FR5994.

use cipher16_simulators::msp430::Device;
use cipher16_simulators::msp430::LeakKind::{Address, CachedAddress, RamAddress};

use crate::support::{FRAM_PARTS, LIMIT, Program};

/// One pass of a loop, its cycles by TI's table, and its cycles on a chip with one wait state. Kang, Hoffmann,
/// Jia, Lucia and Saad measured them: `training_data` of github.com/byeongjee/msp430-energy-model.
#[rustfmt::skip]
const MEASURED: [(&str, u64, f64); 14] = [
    (".rept 100 | cmp r5, r6 | .endr", 104, 130.4),
    (".rept 100 | swpb r7 | .endr", 104, 130.9),
    (".rept 100 | cmp #77, r6 | .endr", 204, 255.2),
    (".rept 99 | cmp 2(r5), r6 | .endr", 301, 352.2),
    (".rept 99 | cmp r5, 2(r6) | .endr", 301, 352.0),
    (".rept 99 | rrc 2(r5) | .endr", 400, 451.0),
    // MOV @R5+, 2(R6)
    (".rept 99 | .word 0x45B6, 2 | .endr | .rept 3 | mov r6, r5 | .endr", 403, 455.2),
    (".rept 100 | add r5, &cell | .endr", 404, 456.3),
    (".rept 100 | cmp #77, &cell | .endr", 404, 481.0),
    (".rept 99 | cmp 2(r5), 2(r6) | .endr", 499, 575.1),
    (".rept 99 | add #77, 2(r6) | .endr", 499, 575.4),
    // With a symbolic source, which is an index to the PC, and too far from RAM for the linker.
    (".rept 100 | bis 2(r5), &cell | .endr", 604, 680.2),
    (".rept 100 | br #2f | 2: | .endr", 304, 355.0),
    ("mov #table-2, r7 | .set at, 2 | .rept 100 | br at(r7) | .set at, at+2 | .endr", 506, 585.0),
];

const PASSES: u16 = 100;

/// The cycles of a function, after a first call has filled the cache.
fn cycles(program: &mut Program, function: &str, argument: u16) -> u64 {
    let function = program.address(function);
    let mut call = || program.machine.call(function, &[argument], LIMIT).unwrap();
    call();
    call().cycles
}

#[test]
fn loops_take_the_time_that_was_measured_at_every_alignment() {
    for (pass, by_table, measured) in MEASURED {
        // Only the last case reads the table, which holds the address after each of its branches.
        let copy = |offset| {
            format!(
                ".balign 16 | .skip {offset} | loop{offset}: mov #cell, r5 | mov r5, r6
                1: {pass} | dec r12 | tst r12 | jnz 1b | ret
                table: .set at, 8 | .rept 100 | .word 1b+at | .set at, at+4 | .endr"
            )
            .replace("table", &format!("table{offset}"))
        };
        let offsets = [0, 2, 4, 6];
        let source = format!(
            "mov #0x5A80, &0x015C | br #end | {} | .bss | cell: .skip 200",
            offsets.map(copy).join("\n")
        );
        let mut program = Program::finished(&Device::FR5994, &source);
        for function in offsets.map(|offset| format!("loop{offset}")) {
            program.machine.set_wait_states(0);
            let unhindered = cycles(&mut program, &function, PASSES) / u64::from(PASSES);
            assert_eq!(unhindered, by_table, "{pass}");

            program.machine.set_wait_states(1);
            let simulated = cycles(&mut program, &function, PASSES) as f64 / f64::from(PASSES);
            assert!((simulated - measured).abs() <= 2.0, "{pass}: {simulated}");
        }
    }
}

/// The cycles that each wait state adds to `body`, which runs from RAM. Lines `a`, `b` and `c` share a set.
fn waits(body: &str) -> u64 {
    let source = format!(
        "jmp end | .balign 16 | a: ret | .balign 8 | other_set: ret | .balign 16 | b: ret | .balign 16 | c: ret
        .data | in_ram: {body} | ret | .text"
    );
    let mut program = Program::finished(&Device::FR5994, &source);
    let (machine, in_ram) = (&mut program.machine, *Device::FR5994.ram.start());
    let code = machine.read(0xF000, 64).to_vec();
    machine.write(in_ram, &code);
    let [none, one, two] = [0, 1, 2].map(|wait_states| {
        program.machine.set_wait_states(wait_states);
        cycles(&mut program, "in_ram", 0)
    });
    assert_eq!(two - one, one - none, "{body}");
    one - none
}

/// The first four were measured: `FRAM_FINDINGS.md` of github.com/nilhoel1/LLTA.
#[test]
fn the_least_recently_used_way_is_replaced() {
    assert_eq!(waits("call #a"), 0);
    assert_eq!(waits("call #a | call #b"), 0);
    assert_eq!(waits("call #a | call #b | call #c"), 3);
    assert_eq!(waits("call #a | call #b | call #a | call #c"), 2);
    assert_eq!(waits("call #a | call #b | call #other_set"), 0);
}

#[test]
fn a_write_waits_and_drops_its_line() {
    assert_eq!(waits("clr &a+2"), 1);
    assert_eq!(waits("tst &a | clr &a+2"), 2);
    assert_eq!(waits("tst &a | tst &b | clr &c+2"), 1);
}

#[test]
fn a_look_up_is_judged_by_where_its_table_is_and_by_the_wait_states() {
    for (device, frctl0) in FRAM_PARTS {
        let ram = *device.ram.start();
        let source = format!(
            "mov.b &{ram}, r5 | tst.b start(r5)
            mov #0xA510, &{frctl0} | tst.b start(r5) | tst.b 0x1800(r5) | tst.b {ram}(r5)
            mov #0xA500, &{frctl0} | tst.b start(r5)"
        );
        let mut machine = Program::new(&device, &source).machine;
        machine.mark_secret(ram, 1);
        machine.run(LIMIT).unwrap();
        let kinds = Vec::from_iter(machine.take_leaks().iter().map(|leak| leak.kind));
        assert_eq!(
            kinds,
            [Address, CachedAddress, CachedAddress, RamAddress, Address]
        );
    }
}
