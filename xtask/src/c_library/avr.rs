//! From the code for the ATmega1284P to code for every AVR.
//!
//! The crate must not multiply, which an ATtiny cannot, nor take arguments on the stack, where the Mega's return address is longer.

use super::assembly::Code;

const FRAME: &str = include_str!("../../../c-library/frame-avr.S");

pub(super) fn for_every_part(code: &Code) -> String {
    FRAME
        .replace("/* CODE */\n", &adapt(&code.common))
        .replace("/* EEPROM CODE */\n", &adapt(&code.eeprom))
}

fn adapt(code: &str) -> String {
    let mut lines = Vec::from_iter(code.split_inclusive('\n').map(String::from));
    for at in 0..lines.len() {
        let starts = |offset: usize, text| {
            lines
                .get(at + offset)
                .is_some_and(|line| line.starts_with(text))
        };
        if starts(0, "\tout\t62,") && starts(1, "\tout\t63,") && starts(2, "\tout\t61,") {
            // The XMEGA and its successors need SPL written before SPH. Other cores take either order.
            lines[at..at + 3].rotate_right(1);
        } else if starts(0, "\trjmp\tcipher16_firmware_start") {
            // The check that `lpm` reaches the tables would refuse a smaller part's boot loader.
            lines[at] = format!("#ifdef __AVR_HAVE_ELPM__\n{}#endif\n", lines[at]);
        }
    }
    lines.concat()
}

#[test]
fn the_stack_pointers_low_byte_is_written_first_and_interrupts_return_last() {
    assert_eq!(
        adapt("\tcli\n\tout\t62, r29\n\tout\t63, r0\n\tout\t61, r28\n\tret\n"),
        "\tcli\n\tout\t61, r28\n\tout\t62, r29\n\tout\t63, r0\n\tret\n"
    );
}
