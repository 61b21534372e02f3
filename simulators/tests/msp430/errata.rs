//! The scan for CPU errata.

use cipher16_simulators::msp430::{Device, scan_errata};

use crate::support::Program;

fn found(device: &Device, source: &str) -> Vec<&'static str> {
    scan_errata(device, &Program::new(device, source).image)
        .iter()
        .map(|erratum| erratum.name)
        .collect()
}

#[test]
fn each_rule_applies_to_its_parts() {
    // In the order of `Device::ALL`: G2553, F5529, CC430, and then every FRAM part.
    let cases = [
        ("CPU40", "jmp end | .word 0x0E50", [0, 1, 1, 1]),
        ("CPU21", ".word 0x1702", [0, 1, 1, 1]),
        ("CPU22", "mov @r0, r5", [0, 1, 1, 1]),
        ("CPU18/19/24/25", "bis #0x18, r2 | inc r5", [1, 0, 1, 0]),
        ("CPU27/29", "eint | call #end", [0, 1, 1, 0]),
        ("CPU23/28/30/34/35", "bit r5, r0", [0, 1, 1, 0]),
        ("CPU23/28/30/34/35", ".word 0x00A0, 2", [0, 1, 1, 0]),
        ("CPU26/31/32/33", "call r1", [0, 1, 1, 0]),
        ("CPU26/31/32/33", "push r5 | .word 0x1351, 0", [0, 1, 1, 0]),
        ("CPU4", "push #8", [1, 0, 0, 0]),
    ];
    for (name, source, counts) in cases {
        let image = Program::new(&Device::G2553, source).image;
        for (index, device) in Device::ALL.iter().enumerate() {
            let count = counts[index.min(counts.len() - 1)];
            let names: Vec<_> = scan_errata(device, &image)
                .iter()
                .map(|erratum| erratum.name)
                .collect();
            assert_eq!(names, vec![name; count], "{source} on {}", device.name);
        }
    }
}

#[test]
fn a_branch_just_before_a_hole() {
    for mut device in [Device::FR5969, Device::F5529] {
        device.code = 0x4400..=0xC407;
        assert_eq!(found(&device, "nop | nop | nop"), ["CPU20/47"]);
        assert_eq!(found(&device, "nop"), [""; 0]);
    }
}

#[test]
fn workarounds_operands_and_tables_are_not_findings() {
    let source = "
        bis #0x18, r2 | nop
        eint | nop | call #never_returns
        mov #0x1232, &0x1702
        jmp end | nop
        never_returns: call #end
        .type table, @object
        table: .word 0x1232, 0x1702, 0x3C00, 0x0040
        .size table, . - table";
    for device in Device::ALL {
        assert_eq!(found(&device, source), [""; 0]);
    }
}

#[test]
fn code_that_nothing_calls_directly_is_scanned() {
    let source = "jmp end | by_pointer: br r5 | push #4 | ret | .size by_pointer, . - by_pointer";
    let errata = scan_errata(&Device::G2553, &Program::new(&Device::G2553, source).image);
    assert!(
        errata[0]
            .to_string()
            .starts_with("erratum CPU4 at by_pointer+0x2 (0xc404): PUSH #4")
    );
}
