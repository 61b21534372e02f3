//! The very images that would be flashed, on the simulators.

use std::process::Command;

use cipher16_simulators::elf::Elf;
use cipher16_tool::from_reset::Start;
use lorawan::keys::AES128;
use lorawan::parser::{DataPayload, FRMPayload, PhyPayload};

use super::device::Device;
use xtask::examples::{BOARDS, Board};
use xtask::target;
use xtask::{host, setup};

const PAYLOAD: &[u8] = b"21.5 C in the greenhouse";

/// The one frame that every board prints.
fn frame(example: &str) -> Vec<u8> {
    let frames: Vec<_> = BOARDS
        .iter()
        .map(|board| Device::new(board).run(example))
        .collect();
    assert!(frames.iter().all(|frame| *frame == frames[0]), "{frames:?}");
    hex::decode(frames[0].trim()).unwrap()
}

#[test]
fn the_self_test_passes_and_its_timer_agrees_with_the_figures() {
    for board in &BOARDS {
        let output = Device::new(board).run("self-test");
        assert!(output.ends_with("PASS\n"), "{}: {output}", board.name);
        let timed: f64 = output
            .split([':', ' '])
            .find_map(|word| word.parse().ok())
            .unwrap();

        let (name, target, figure) = match board.name {
            "g2553" => ("aes128-compact", target::MSP430, "encrypt-classic"),
            "attiny85" => ("aes128-compact", target::ATTINY85, "encrypt"),
            "uno" => ("aes128-enc", target::AVR, "encrypt"),
            // Wait states slow these, and the figure has none.
            "fr2355" | "fr2433" => continue,
            _ => ("aes128-enc", target::MSP430, "encrypt"),
        };
        let entry = xtask::catalog::ENTRIES
            .iter()
            .find(|entry| entry.name == name)
            .unwrap();
        let simulated = xtask::measure::all(&[(entry, target)]).unwrap()[0].figures[figure];
        // The two differ by reading the timer, and by where registers are saved.
        let step = if board.name == "attiny85" { 256.0 } else { 0.0 };
        assert!(
            (timed - simulated).abs() < 0.04 * simulated + step,
            "{}: {timed} by the timer, {simulated} in the figures",
            board.name
        );
    }
}

#[test]
fn the_lorawan_crate_accepts_the_uplink() {
    let key = |first: u8| AES128(std::array::from_fn(|index| first + index as u8));
    let Ok(PhyPayload::Data(DataPayload::Encrypted(uplink))) =
        lorawan::parser::parse(frame("lorawan"))
    else {
        panic!("no data frame")
    };
    assert!(!uplink.validate_mic(&key(0x00), 0x0000_0007));
    assert!(uplink.validate_mic(&key(0x00), 0x0001_0007));
    let uplink = uplink
        .decrypt(Some(&key(0x00)), Some(&key(0x10)), 0x0001_0007)
        .unwrap();
    assert_eq!(uplink.frm_payload(), FRMPayload::Data(PAYLOAD));
}

#[test]
fn wireshark_accepts_the_ieee_802_15_4_frame() {
    setup::packages(&[setup::TSHARK]).unwrap();
    let genuine = frame("ieee802154");
    let mut forged = genuine.clone();
    *forged.last_mut().unwrap() ^= 1;

    // A pcap file of link type 230: IEEE 802.15.4 without the FCS.
    let words = |words: &[u32]| {
        words
            .iter()
            .flat_map(|word| word.to_le_bytes())
            .collect::<Vec<u8>>()
    };
    let record = words(&[0, 0, genuine.len() as u32, genuine.len() as u32]);
    let capture = [
        words(&[0xa1b2_c3d4, 0x0004_0002, 0, 0, 127, 230]),
        record.clone(),
        genuine,
        record,
        forged,
    ]
    .concat();
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, capture).unwrap();

    let mut tshark = Command::new("tshark");
    tshark
        .args([
            "-n",
            "-o",
            r#"uat:ieee802154_keys:"c0c1c2c3c4c5c6c7c8c9cacbcccdcecf","0","No hash""#,
            "-r",
        ])
        .arg(file.path());
    tshark.args([
        "--disable-protocol",
        "6lowpan",
        "--disable-protocol",
        "zbee_nwk",
        "--disable-protocol",
        "lwm",
    ]);
    tshark.args(["-T", "fields", "-e", "wpan.key_number", "-e", "data.data"]);
    let output = host::capture(&mut tshark).unwrap();
    let lines: Vec<_> = output.lines().collect();
    // Wireshark names the key only when the MIC is right.
    assert_eq!(lines[0], format!("0\t{}", hex::encode(PAYLOAD)));
    assert!(lines[1].starts_with('\t'), "{output}");
}

#[test]
fn the_fll_settles_before_the_first_byte() {
    for name in ["f5529", "cc430"] {
        let board = Board::by_name(name).unwrap();
        let start = Start {
            device: Some(board.part),
            // 32 × 32 cycles of the 32 kHz reference, at 1 MHz.
            cycle_limit: 32 * 32 * 32,
            ..Start::default()
        };
        let image = Elf::read(&board.build("self-test", &[]).unwrap()).unwrap();
        assert_eq!(start.run(&image).unwrap().uart, b"", "{name}");
    }
}
