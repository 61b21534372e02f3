//! The Arduino library, unpacked from its zip and built by `arduino-builder`.

mod link;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use super::{KEY, passes_the_audit, run};
use xtask::c_library::{Chip, Library, arduino};
use xtask::firmware::Elf;
use xtask::markdown::code_blocks;
use xtask::setup::{self, Package};
use xtask::{host, target};

pub(crate) const UNO: &str = "uno";
const MEGA: &str = "mega:cpu=atmega2560";
const PROMPT: &str = "Enter key: and 32 new, random hexadecimal digits.";
const NO_KEY: &str = "failed: not key: and 32 digits, nor a provisioning line";
const MANUAL: &str = include_str!("../../docs/arduino.md");

/// The sketchbook's folder of libraries.
static LIBRARIES: LazyLock<PathBuf> = LazyLock::new(|| {
    setup::targets([target::AVR]).unwrap();
    setup::packages(&[
        Package {
            name: "arduino-builder",
            evidence: "arduino-builder",
        },
        Package {
            name: "arduino-core-avr",
            evidence: "/usr/share/arduino/hardware/arduino/avr/boards.txt",
        },
        setup::CRYPTOGRAPHY,
    ])
    .unwrap();
    std::fs::remove_dir_all(host::build_directory("arduino").unwrap()).unwrap();
    let folder = host::build_directory("arduino/libraries").unwrap();
    zip::ZipArchive::new(std::io::Cursor::new(arduino::zip().unwrap()))
        .unwrap()
        .extract(&folder)
        .unwrap();
    // Another library, for `crowded.ino`.
    for (name, source) in [
        ("Pictures.h", "extern \"C\" unsigned char pictures(void);\n"),
        ("Pictures.c", include_str!("arduino/pictures.c")),
    ] {
        host::write(&folder.join("Pictures").join(name), source).unwrap();
    }
    folder
});

pub(crate) fn example(name: &str) -> PathBuf {
    LIBRARIES.join(format!("Cipher16/examples/{name}/{name}.ino"))
}

pub(super) fn sketch(name: &str, source: &str) -> PathBuf {
    let path = LIBRARIES
        .with_file_name(name)
        .join(name)
        .with_extension("ino");
    host::write(&path, source).unwrap();
    path
}

pub(crate) fn build(sketch: &Path, board: &str) -> PathBuf {
    build_with(sketch, board, "")
}

fn build_with(sketch: &Path, board: &str, flags: &str) -> PathBuf {
    let folder = tempfile::tempdir_in(LIBRARIES.parent().unwrap())
        .unwrap()
        .keep();
    let mut builder = Command::new("arduino-builder");
    builder.args([
        "-hardware",
        "/usr/share/arduino/hardware",
        "-hardware",
        "/usr/share/arduino-builder",
        "-tools",
        "/usr/bin",
    ]);
    builder
        .arg("-libraries")
        .arg(&*LIBRARIES)
        .arg("-build-path")
        .arg(&folder);
    builder.arg("-build-cache").arg(
        host::build_directory(format!("arduino/cores/{:?}", std::thread::current().id())).unwrap(),
    );
    // Debian's core needs this with Debian's compiler.
    builder.args([
        "-prefs",
        &format!("compiler.cpp.extra_flags=-DDECIMAL_DIG=9{flags}"),
        "-warnings",
        "all",
    ]);
    let output = builder
        .arg(format!("-fqbn=arduino:avr:{board}"))
        .arg(sketch)
        .output()
        .unwrap();
    let complaints = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.success() && !complaints.contains("/Cipher16/"),
        "{}: {complaints}",
        sketch.display()
    );
    folder
        .join(sketch.file_name().unwrap())
        .with_extension("ino.elf")
}

fn key_line() -> String {
    format!("key:{}\n", hex::encode(KEY))
}

/// The serial buffer overflows while EEPROM is written, so blank lines stand for the sender's pauses.
fn paced(lines: &str) -> String {
    lines.replace('\n', &"\n".repeat(1000))
}

fn input_file(firmware: &Path, text: &str) -> String {
    let path = firmware.with_extension("txt");
    host::write(&path, text).unwrap();
    format!("--input {}", path.display())
}

#[test]
fn the_self_test_passes() {
    for board in [UNO, "nano:cpu=atmega328", MEGA] {
        let firmware = build(&example("SelfTest"), board);
        assert_eq!(
            run(&firmware, None, "", 4).0,
            [
                "AES-CCM: ok",
                "AES-GCM: ok",
                "Ascon-Hash256: ok",
                "Self-test: ok"
            ]
        );
        passes_the_audit(
            &firmware,
            "--secret CCM_KEY --secret GCM_KEY --public differs --lines 4",
        );
    }
}

/// Its serial port is USB, which the simulator lacks.
#[test]
fn the_leonardo_builds() {
    for name in ["SelfTest", "Sender", "Receiver"] {
        assert!(
            Elf::read(&build(&example(name), "leonardo"))
                .unwrap()
                .address("cipher16_ccm")
                .is_ok()
        );
    }
}

#[test]
fn a_senders_packets_open_once() {
    let (sender, receiver) = (
        build(&example("Sender"), UNO),
        build(&example("Receiver"), MEGA),
    );
    let typed = format!("\r\nhello\r\n Key: {} \r\n", hex::encode_upper(KEY));
    let (lines, memory) = run(&sender, None, &typed, 5);
    assert_eq!(lines[..3], [PROMPT, NO_KEY, PROMPT]);
    // The stored format: a listener, a check by Python's `crc_hqx`, the address and the key.
    assert_eq!(memory[..21], [&b"\xb1\x0d\xd5\x30\x04"[..], &KEY].concat());
    let (after_reset, _) = run(&sender, Some(&memory), "", 1);
    let [first, second, third] = [&lines[3], &lines[4], &after_reset[0]];
    assert_eq!(
        [&first[..12], &second[..12], &third[..12]],
        ["043000000000", "043000000001", "043000002710"]
    );

    let forged = third.replacen("2710", "2711", 1);
    let packets = format!("{first}\n{second}\r\n\n{first}\n{forged}\n{third}\n");
    let (opened, stored) = run(&receiver, None, &paced(&(key_line() + &packets)), 6);
    let refusal = "Refused: forged, damaged, or for another key or address";
    assert_eq!(
        opened,
        [
            PROMPT,
            "21.5 C",
            "21.5 C",
            "Refused: replayed",
            refusal,
            "21.5 C"
        ]
    );
    assert_eq!(
        run(&receiver, Some(&stored), &format!("{third}\n"), 1).0,
        ["Refused: replayed"]
    );

    host::write(&sender.with_extension("packets"), &packets).unwrap();
    let mut python = Command::new(setup::PYTHON);
    python
        .arg(LIBRARIES.join("Cipher16/extras/open_packets.py"))
        .arg(hex::encode(KEY));
    let output = python
        .stdin(std::fs::File::open(sender.with_extension("packets")).unwrap())
        .output()
        .unwrap();
    let expected =
        "21.5 C\n21.5 C\nRefused: replayed\nRefused: forged, damaged, or not a packet\n21.5 C\n";
    assert_eq!(
        String::from_utf8_lossy(&output.stdout),
        expected,
        "{output:?}"
    );

    // Taking a key is not constant in time, so these boards have theirs.
    let audit = |firmware: &Path, memory: &[u8], options: &str| {
        let path = firmware.with_extension("mem");
        host::write(&path, memory).unwrap();
        passes_the_audit(firmware, &format!("--memory {} {options}", path.display()));
    };
    audit(&sender, &memory, "--lines 2");
    let (_, keyed) = run(&receiver, None, &paced(&(key_line() + "x\n")), 2);
    let input = input_file(&receiver, &paced(&packets));
    audit(&receiver, &keyed, &format!("--lines 5 {input}"));
}

/// Each links the code for only the directions that it uses.
#[test]
fn the_examples_keep_to_their_budgets() {
    let mut overruns = Vec::new();
    for (name, rom, ram) in [
        ("Sender", 12_500, 456),
        ("Receiver", 13_650, 450),
        ("TwoWay", 14_900, 451),
    ] {
        let elf = Elf::read(&build(&example(name), UNO)).unwrap();
        if elf.rom > rom || elf.static_ram > ram {
            overruns.push((name, elf.rom, elf.static_ram));
        }
    }
    assert!(overruns.is_empty(), "ROM and RAM: {overruns:?}");
}

#[test]
fn the_manuals_sketch_sends_what_the_sender_does() {
    let [manual, sender] = [
        sketch("Manual", code_blocks(MANUAL, "cpp").next().unwrap()),
        example("Sender"),
    ];
    let first_lines = |sketch, board| run(&build(sketch, board), None, &key_line(), 2).0;
    // The ATmega168 has the compact AES.
    assert_eq!(
        first_lines(&manual, "nano:cpu=atmega168"),
        first_lines(&sender, UNO)
    );
}

#[test]
fn a_sketch_that_prints_a_float_grows_by_our_code_alone() {
    let sizes = |name, calls: &str| {
        let source = format!(
            "{}\nvolatile float x = 21.5;\nvolatile long y = 7;\nuint8_t bytes[32];\n\
             void setup() {{ Serial.begin(9600); Serial.println(x / 3 + y / (long)x); {calls} Serial.println(bytes[0]); }}\nvoid loop() {{}}",
            if calls.is_empty() {
                ""
            } else {
                "#include <cipher16.h>"
            }
        );
        let firmware = build(&sketch(name, &source), UNO);
        assert_eq!(run(&firmware, None, "", 1).0, ["7.17"]);
        let elf = Elf::read(&firmware).unwrap();
        let sizes = BTreeMap::from_iter(
            elf.symbols
                .iter()
                .filter(|symbol| symbol.size > 0)
                .map(|symbol| (symbol.name.clone(), symbol.size)),
        );
        (elf.rom, sizes)
    };
    let (plain_rom, plain) = sizes("Plain", "");
    let calls = "c16_aes128 aes; c16_aes128_init(&aes, bytes); c16_ccm_seal(&aes, bytes + 16, 13, NULL, 0, bytes, 8, bytes + 8, 8);";
    let (rom, sealing) = sizes("Sealing", calls);

    let ours = String::from_utf8(
        host::read(
            &Library::build(&Chip::by_name(UNO).unwrap())
                .unwrap()
                .source(),
        )
        .unwrap(),
    )
    .unwrap();
    let mut added = 0;
    for (name, size) in sealing
        .iter()
        .filter(|(name, _)| !["main", "bytes"].contains(&name.as_str()))
    {
        if plain.get(name) != Some(size) {
            // A demangled name is in the source in parts.
            assert!(
                ours.contains(name.split(['<', ':']).next().unwrap()) && !name.starts_with("__"),
                "{name} is not ours"
            );
            added += size;
        }
    }
    // The rest is the calls, and the padding that puts the S-box at a multiple of 256.
    assert!(
        added < 2600 && rom - plain_rom < added + 400,
        "{plain_rom} became {rom}, with {added} of ours"
    );
}
