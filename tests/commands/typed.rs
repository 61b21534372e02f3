//! The commands, as a user types them.

use std::process::Command;

use super::xtask_program;

/// Whether it succeeded, its standard output and its standard error.
fn xtask(arguments: &[&str]) -> (bool, String, String) {
    let output = Command::new(xtask_program())
        .args(arguments)
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (
        output.status.success(),
        text(output.stdout),
        text(output.stderr),
    )
}

fn succeeds(line: &str) -> String {
    let (success, output, errors) = xtask(&line.split(' ').collect::<Vec<_>>());
    assert!(success, "{line}: {errors}");
    output
}

fn assert_holds(text: &str, expected: &[&str]) {
    for words in expected {
        assert!(text.contains(words), "no `{words}` in:\n{text}");
    }
}

fn fails(line: &str, expected: &str) {
    let (success, _, errors) = xtask(&line.split(' ').collect::<Vec<_>>());
    assert!(!success && !errors.contains("panicked"), "{line}: {errors}");
    assert_holds(&errors, &[expected]);
}

#[test]
fn demo_gives_packet_1_of_rfc_3610() {
    let message = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&message, (8..=0x1e).collect::<Vec<u8>>()).unwrap();
    let output = succeeds(&format!(
        "demo --aad-hex 0x00,0x01,02:03,04050607 --file {}",
        message.path().display()
    ));
    assert_holds(
        &output,
        &[
            "ciphertext  588c979a61c663d2f066d0c2c0f989806d5f6b61dac384\n",
            "tag         17e8d12cfdf926e0\n",
            // The firmware reports the tag that it refused, which must be the RFC's with one bit flipped.
            "tampered    refused, with the tag 16e8d12cfdf926e0\n",
            "genuine     opened to 23 bytes: 08090a0b0c0d0e0f101112131415161718191a1b1c1d1e\n",
            "RustCrypto",
            "Best published",
        ],
    );
}

#[test]
fn demo_takes_other_sizes() {
    let output = succeeds(&format!(
        "demo --key {} --nonce 00010203040506 --tag-size 16 --message=",
        "5a".repeat(32)
    ));
    assert_holds(&output, &["AES-256-CCM", "opened to \"\""]);
}

#[test]
fn bad_input_gets_a_clear_error() {
    fails("demo --key 0011", "--key has 2 bytes");
    fails("demo --key 0g", "`0g` is not pairs of hexadecimal digits");
    fails("demo --nonce 00", "CCM takes 7 to 13");
    fails("demo --tag-size 5", "--tag-size must be");
    fails("demo --file absent", "cannot read absent");
    fails(
        &format!("demo --message {}", "x".repeat(6000)),
        "has room for",
    );
    fails("bench nothing-so-named", "no entry matches");
    fails("bench --target z80", "the targets are");
    fails("run Cargo.toml", "not an ELF file");
    fails(
        &format!("run {}", xtask_program().display()),
        "not for an MSP430",
    );
    fails("flash breadboard self-test", "the known boards are");
    fails("flash uno Self-Tset", "did you mean `self-test`?");
    fails("flash uno blink", "the examples are");
    fails("new commands", "is not an empty folder");
    fails("choose --board g2553 --packet 600", "does not fit");
}

#[test]
fn bench_gives_json_whose_profile_adds_up() {
    let json: serde_json::Value = serde_json::from_str(&succeeds(
        "bench AES192 -t MSP430 -t ATmega1284P --json --profile",
    ))
    .unwrap();
    assert_eq!(json.as_array().unwrap().len(), 2);
    for measurement in json.as_array().unwrap() {
        let profiled: f64 = measurement["profiles"]["encrypt"]
            .as_array()
            .unwrap()
            .iter()
            .map(|row| row[1].as_f64().unwrap())
            .sum();
        // The call instruction belongs to no function of the firmware.
        assert!(
            (0.0..=4.0).contains(&(measurement["figures"]["encrypt"].as_f64().unwrap() - profiled)),
            "{measurement}"
        );
    }
}

#[test]
fn run_and_size_take_any_firmware() {
    let images = succeeds("build --board g2553");
    let image = images
        .lines()
        .find(|path| path.ends_with("self-test.elf"))
        .unwrap();
    assert_holds(&succeeds(&format!("run {image} --device g2553")), &["PASS"]);
    assert_holds(
        &succeeds(&format!("size {image} --symbols")),
        &["bytes of ROM", "Reset"],
    );
    fails(
        &format!("run {image} --device g2553 --cycle-limit 100"),
        "the limit of 100 cycles",
    );
    fails(
        &format!("run {image} --device atmega328p"),
        "the known parts are g2553",
    );
    fails(
        &format!("run {image} --device g2553 --memory Cargo.toml"),
        "the --memory file has",
    );
}

#[test]
fn flash_writes_to_mspdebugs_simulator() {
    assert_holds(
        &succeeds("flash f5529 provision --driver sim"),
        &["Programming", "Verifying"],
    );
    assert_eq!(
        succeeds("flash MSP430G2553 Provision --dry-run"),
        "mspdebug tilib 'prog target/examples/g2553/provision.elf' 'verify target/examples/g2553/provision.elf'\n"
    );
    assert_holds(
        &succeeds("flash uno provision --dry-run"),
        &["avrdude -p atmega328p -c arduino"],
    );
    fails(
        "flash uno provision --port absent",
        "there is no board at absent",
    );
    fails(
        "flash f5529 provision --driver absent",
        "the board was not flashed",
    );
}

#[test]
fn choose_takes_names_and_sizes_as_people_type_them() {
    assert_holds(
        &succeeds("choose --board MSP430G2553 --rom 2k --ram 160 --tag-size 8"),
        &["aes16::compact::Aes128Enc, U8, U13>::new(&key)"],
    );
    fails("choose --board g2553 --rom 100", "nothing fits");
    fails("choose --board uno --tag 5", "--tag-size must be");
}
