//! `Cipher16Link`, as sketches use and misuse it.

use std::process::Command;

use hex_literal::hex;
use xtask::host;
use xtask::markdown::code_blocks;

use super::{
    LIBRARIES, MANUAL, MEGA, NO_KEY, PROMPT, UNO, build, build_with, example, key_line, paced,
    sketch,
};
use crate::c_library::{KEY, run};
use crate::link::frame;

fn passes(name: &str, checks: &str) {
    let source = format!("{}\n#line 1\n{checks}", include_str!("check.h"));
    let firmware = build(&sketch(name, &source), UNO);
    assert_eq!(run(&firmware, None, "", 1).0, ["done"]);
}

#[test]
fn no_slip_repeats_a_nonce_or_lets_a_replay_in() {
    passes("Slips", include_str!("slips.ino"));
}

#[test]
fn messages_and_keys_are_taken_as_a_sketch_holds_them() {
    let fixed_payload = code_blocks(MANUAL, "cpp").nth(1).unwrap();
    let source =
        include_str!("messages.ino").replace("// THE MANUAL'S FIXED PAYLOAD", fixed_payload);
    passes("Messages", &source);
}

#[test]
fn the_eeprom_is_written_once_an_hour_and_a_stuck_bit_is_noticed() {
    passes("Wear", include_str!("wear.ino"));
}

#[test]
fn what_would_give_the_wrong_bytes_does_not_compile() {
    let complaint = |call: &str| {
        let source = format!(
            "#include <Cipher16Link.h>\nstruct Plain {{ int x; }}; struct Named {{ String name; }};\n\
             void f(Cipher16Link &link, uint8_t *packet, String text, const char *pointer, Plain plain, Named named) {{ {call}; }}"
        );
        let file = tempfile::Builder::new().suffix(".cpp").tempfile().unwrap();
        host::write(file.path(), source).unwrap();
        let core = "/usr/share/arduino/hardware/arduino/avr";
        let output = Command::new("avr-g++")
            .args([
                "-mmcu=atmega328p",
                "-std=gnu++11",
                "-fpermissive",
                "-S",
                "-o-",
                "-w",
                "-DDECIMAL_DIG=9",
            ])
            .args([
                format!("-I{core}/cores/arduino"),
                format!("-I{core}/variants/standard"),
            ])
            .arg("-I")
            .args([&LIBRARIES.join("Cipher16/src"), file.path()])
            .output()
            .unwrap();
        String::from_utf8(output.stderr).unwrap()
    };
    assert_eq!(
        complaint("link.seal(packet, 40, &plain, 2); link.open(&plain, 2, packet, 16)"),
        ""
    );
    for call in [
        "link.seal(packet, 40, &text, text.length())",
        "link.seal(packet, 40, &pointer, 5)",
        "link.reply(packet, 40, &named, sizeof named)",
        "link.open(&text, 19, packet, 33)",
        "cipher16PrintHex(Serial, F(\"text\"), 4)",
        "cipher16ReadHex(Serial, &text, 4)",
    ] {
        assert!(complaint(call).contains("give its bytes in RAM"), "{call}");
    }
}

#[test]
fn no_packet_becomes_the_key() {
    let receiver = build(&example("Receiver"), UNO);
    // It has as many digits as a key.
    let first = frame(&KEY, 0, 0, 0, b"hi");
    let forged = frame(&first.clone().try_into().unwrap(), 0, 0, 1, b"forged");
    let [first, forged] = [first, forged].map(hex::encode);
    let input = format!("{first}\n{forged}\nkey:\n{first}\n{}{first}\n", key_line());
    let (lines, _) = run(&receiver, None, &paced(&input), 10);
    assert_eq!(
        lines,
        [&[PROMPT, NO_KEY].repeat(4)[..], &[PROMPT, "hi"]].concat()
    );
}

#[test]
fn other_flash_data_and_a_projects_macros_change_nothing() {
    let macros =
        "DEBUG DIGITS EEPROM_BYTES HEADER_BYTES KEY_BYTES MARK OVERHEAD RESERVE T TEXT VERSION";
    let flags = String::from_iter(macros.split(' ').map(|name| format!(" -D{name}=1")));
    let firmware = build_with(
        &sketch("Crowded", include_str!("crowded.ino")),
        MEGA,
        &flags,
    );
    let mut packet = run(&firmware, None, &key_line(), 5).0;
    let lines = Vec::from_iter(packet.drain(..4));
    assert_eq!(
        lines,
        [
            "6",
            "01239acf",
            "this role and address need a new key",
            PROMPT
        ]
    );
    assert_eq!(packet, [hex::encode(frame(&KEY, 0, 0, 0, b"hi"))]);
}

/// What `Sender.ino` and `Receiver.ino` of the release 165139a left, with `KEY`, after the first had sent counts 0 and 1 to the second.
const RELEASED_SENDER: [u8; 77] = hex!(
    "4b 01 00 3004 6f6e6c7920666f722061207465737421"
    "4e4302fd ffffffff 00000000 e8030000 00000000 ffffffff 17fcffff"
    "4e4302fd ffffffff 00000000 e8030000 00000000 ffffffff 17fcffff"
);
const RELEASED_RECEIVER: [u8; 77] = hex!(
    "4b 01 01 3004 6f6e6c7920666f722061207465737421"
    "4e4302fd ffffffff 02000000 00000000 00000000 fdffffff ffffffff"
    "4e4302fd ffffffff 02000000 00000000 00000000 fdffffff ffffffff"
);

#[test]
fn an_upgraded_board_goes_on_and_then_notices_a_changed_key() {
    let line = |count| hex::encode(frame(&KEY, 0, 0, count, b"21.5 C"));
    let input = paced(&format!("{}\n{}\n", line(1), line(2)));
    for (name, released, input, expected) in [
        ("Sender", RELEASED_SENDER, "", [line(1000), line(1001)]),
        (
            "Receiver",
            RELEASED_RECEIVER,
            &input,
            ["Refused: replayed", "21.5 C"].map(String::from),
        ),
    ] {
        let firmware = build(&example(name), UNO);
        let eeprom = [&released[..], &[0xff; 1024 - 77]].concat();
        let (lines, mut eeprom) = run(&firmware, Some(&eeprom), input, 2);
        assert_eq!(lines, expected);
        assert_eq!(eeprom[..21], released[..21]);

        assert_ne!(run(&firmware, Some(&eeprom), input, 1).0, [PROMPT]);
        eeprom[10..14].copy_from_slice(&1.25f32.to_le_bytes());
        assert_eq!(run(&firmware, Some(&eeprom), "", 1).0, [PROMPT]);
    }
}

#[test]
fn the_class_costs_little_more_than_ccm_alone() {
    let firmware = build(&sketch("Cycles", include_str!("cycles.ino")), UNO);
    for line in run(&firmware, None, "", 6).0 {
        let numbers = line
            .split_whitespace()
            .map(|number| number.parse::<f64>().unwrap());
        let [length, ccm_seal, seal, ccm_open, open] = Vec::from_iter(numbers).try_into().unwrap();
        let ratios = [seal / ccm_seal, open / ccm_open];
        println!(
            "{length} bytes: {} cycles to seal and {} to open, {ratios:.2?} of CCM's",
            8.0 * seal,
            8.0 * open
        );
        assert!(
            ratios.iter().all(|ratio| (1.0..=1.3).contains(ratio)),
            "{line}"
        );
    }
}
