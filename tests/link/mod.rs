//! Runs `cipher16-link` on both simulators, against RustCrypto's CCM. The firmware is in `firmware/`.

pub(crate) mod cost;
pub(crate) mod gateway;

use std::collections::HashMap;
use std::process::Command;
use std::sync::{LazyLock, Mutex};

use ccm::aead::{Aead, Payload};
use ccm::consts::{U8, U13};
use ccm::{Ccm, KeyInit};
use cipher16_link::host::{Memory, install_in_image};
use cipher16_link::{Error, Identity, Role};
use cipher16_simulators::elf::Elf;
use cipher16_tool::from_reset::{Outcome, Start};
use xtask::examples::{Board, avr_flags};
use xtask::target::Cpu;
use xtask::{host, setup};

const KEY: [u8; 16] = *b"a key for a test";
const ADDRESS: u16 = 0x0430;

/// A simulated chip whose memory outlives its firmware.
struct Chip {
    board: &'static Board,
    memory: Option<Vec<u8>>,
}

impl Chip {
    fn blank(board: &str) -> Self {
        Self {
            board: Board::by_name(board).unwrap(),
            memory: None,
        }
    }

    /// Provisions it over its UART.
    fn provisioned(board: &str, role: Role) -> Self {
        let mut chip = Self::blank(board);
        let line = Identity::new(role, ADDRESS, &KEY).to_line();
        let outcome = chip.run("link-install", &[b"noise\n", &line[..]].concat(), 1);
        assert!(outcome.has_halted && outcome.uart.is_empty());
        chip
    }

    fn cargo(&self, subcommand: &str) -> Command {
        setup::targets([self.board.target]).unwrap();
        let mut cargo = host::cross_cargo();
        // The examples' settings and build folder, so that `core` and the PACs are not compiled again.
        cargo.current_dir(host::root().join("examples/firmware"));
        cargo.env(
            "CARGO_TARGET_DIR",
            host::build_directory("examples").unwrap(),
        );
        if self.board.cpu() == Cpu::Avr {
            cargo.env("RUSTFLAGS", avr_flags(self.board.part));
        }
        cargo.args([
            subcommand,
            "--quiet",
            "--target",
            self.board.cpu().triple(),
            "--manifest-path",
        ]);
        cargo.arg(host::root().join("tests/link/firmware/Cargo.toml"));
        cargo
    }

    /// The program, built once.
    fn firmware(&self, program: &'static str) -> &'static Elf {
        static BUILT: LazyLock<Mutex<HashMap<[&str; 2], &Elf>>> = LazyLock::new(Mutex::default);
        let mut built = BUILT
            .lock()
            .unwrap_or_else(|poisoned| poisoned.into_inner());
        built.entry([self.board.name, program]).or_insert_with(|| {
            let image = self
                .board
                .link(self.cargo("build"), "release", program, program);
            Box::leak(Box::new(Elf::read(&image.unwrap()).unwrap()))
        })
    }

    fn run(&mut self, program: &'static str, input: &[u8], lines: u32) -> Outcome {
        let start = Start {
            device: Some(self.board.part),
            input,
            memory: self.memory.as_deref(),
            cycle_limit: 400_000_000,
            lines: Some(lines),
            ..Start::default()
        };
        let outcome = start.run(self.firmware(program)).unwrap();
        outcome.result.as_ref().unwrap();
        self.memory = Some(outcome.memory.clone());
        outcome
    }

    /// Answers each reading with a frame, from a reset. Gives the first count, and what the node made of each frame.
    fn converse(&mut self, program: &'static str, frames: &[&[u8]]) -> (u32, Vec<u8>) {
        let input: String = frames
            .iter()
            .map(|frame| hex::encode(frame) + "\n")
            .collect();
        let outcome = self.run(program, input.as_bytes(), frames.len() as u32 + 1);
        let lines = String::from_utf8(outcome.uart).unwrap();
        let (counts, heard): (Vec<_>, Vec<_>) = lines.lines().map(open).unzip();
        assert!(counts.is_sorted_by(|a, b| a + 1 == *b));
        (counts[0], heard[1..].into())
    }
}

fn nonce(kind: u8, answered: u32, header: &[u8]) -> [u8; 13] {
    [&[kind, 0, 0][..], &answered.to_be_bytes(), header]
        .concat()
        .try_into()
        .unwrap()
}

fn cipher(key: &[u8; 16]) -> Ccm<aes::Aes128, U8, U13> {
    Ccm::new(key.into())
}

/// The count of a reading, and its first byte.
fn open(line: &str) -> (u32, u8) {
    let frame = hex::decode(line).unwrap();
    let (aad, msg) = frame.split_at(6);
    assert_eq!(aad[..2], ADDRESS.to_be_bytes());
    let reading = cipher(&KEY)
        .decrypt(&nonce(0, 0, aad).into(), Payload { msg, aad })
        .unwrap();
    assert_eq!(reading.len(), 32);
    (u32::from_be_bytes(aad[2..].try_into().unwrap()), reading[0])
}

/// A frame of the address 0430, by RustCrypto.
pub(crate) fn frame(
    key: &[u8; 16],
    kind: u8,
    answered: u32,
    count: u32,
    message: &[u8],
) -> Vec<u8> {
    let header = [&ADDRESS.to_be_bytes()[..], &count.to_be_bytes()].concat();
    let payload = Payload {
        msg: message,
        aad: &header,
    };
    let sealed = cipher(key).encrypt(&nonce(kind, answered, &header).into(), payload);
    [header, sealed.unwrap()].concat()
}

fn seal(kind: u8, answered: u32, count: u32, command: u8) -> Vec<u8> {
    frame(&KEY, kind, answered, count, &[command])
}

fn a_node_takes_replies(board: &str, memory: Memory, length: usize, identity: usize) {
    let printed = |error: Error| format!("{:02x}\n", error as u8).into_bytes();
    assert_eq!(
        Chip::blank(board).run("link-node", &[], 1).uart,
        printed(Error::Blank)
    );

    let mut chip = Chip::provisioned(board, Role::Node);
    let mut expected = vec![0xff; length];
    install_in_image(
        Identity::new(Role::Node, ADDRESS, &KEY),
        memory,
        &mut expected,
    )
    .unwrap();
    let (link, settings) = chip.memory.as_ref().unwrap().split_at(length);
    assert_eq!(link, expected);
    assert!(settings.ends_with(&[0; 512]));

    let (first, second) = (seal(2, 0, 0x5eed_1e55, 100), seal(2, 3, 7, 101));
    let forged = Error::Forged as u8;
    assert_eq!(
        chip.converse(
            "link-node",
            &[&first, &first, &seal(1, 0, 9, 100), &second, &[4, 0x30]]
        ),
        (0, vec![100, forged, forged, 101, Error::BadLength as u8])
    );
    assert_eq!(
        chip.converse("link-node", &[&first, &seal(2, 10_001, 7, 102)]),
        (10_000, vec![forged, 102])
    );

    assert_eq!(
        chip.run("link-listener", &[], 1).uart,
        printed(Error::WrongRole)
    );
    chip.memory.as_mut().unwrap()[identity + 20] ^= 0x80;
    assert_eq!(chip.run("link-node", &[], 1).uart, printed(Error::Damaged));
}

fn a_listener_takes_each_command_once(board: &str) {
    let mut chip = Chip::provisioned(board, Role::Listener);
    let (early, late) = (
        seal(1, 0, 1_800_000_000, 100),
        seal(1, 0, 1_800_000_001, 101),
    );
    let [forged, replayed] = [Error::Forged as u8, Error::Replayed as u8];
    assert_eq!(
        chip.converse("link-listener", &[&seal(2, 0, 5, 100), &late, &late]),
        (0, vec![forged, 101, replayed])
    );
    assert_eq!(
        chip.converse(
            "link-listener",
            &[&late, &early, &seal(1, 0, 1_800_000_002, 102)]
        ),
        (10_000, vec![replayed, replayed, 102])
    );
}

fn a_gateway_replies_to_the_newest_frame(board: &str) {
    let mut chip = Chip::provisioned(board, Role::Gateway);
    let frames = [7, 6, 7, 8].map(|count| seal(0, 0, count, 100 + count as u8));
    let answers = [
        seal(2, 7, 0, 107),
        vec![Error::NoReplyDue as u8],
        vec![Error::Replayed as u8],
        seal(2, 8, 1, 108),
    ];
    let lines = |frames: [Vec<u8>; 4]| {
        frames
            .map(|frame| hex::encode(frame) + "\n")
            .concat()
            .into_bytes()
    };
    assert_eq!(
        chip.run("link-gateway", &lines(frames), 4).uart,
        lines(answers)
    );
}

#[test]
fn on_the_msp430() {
    a_node_takes_replies("g2553", Memory::Flash2xx, 192, 128);
    a_listener_takes_each_command_once("g2553");
    a_gateway_replies_to_the_newest_frame("g2553");
}

#[test]
fn on_avr() {
    a_node_takes_replies("uno", Memory::Rewritable, cipher16_link::STORED_BYTES, 0);
    a_listener_takes_each_command_once("uno");
    a_gateway_replies_to_the_newest_frame("uno");
}

#[test]
fn the_nodes_keep_their_budgets() {
    for (board, role, program, budget) in [
        ("g2553", Role::Node, "link-node", (3800, 228)),
        ("g2553", Role::Listener, "link-listener", (4650, 264)),
        ("g2553", Role::Node, "link-fast", (7200, 420)),
        ("uno", Role::Node, "link-fast", (6200, 460)),
        ("uno", Role::Node, "link-node", (4850, 275)),
        ("uno", Role::Listener, "link-listener", (6650, 305)),
    ] {
        let mut chip = Chip::provisioned(board, role);
        let elf = chip.firmware(program);
        let kind = if role == Role::Node { 2 } else { 1 };
        let command = hex::encode(seal(kind, 0, 0, 1)) + "\n";
        let ram = chip.run(program, command.as_bytes(), 2).stack + elf.static_ram;
        let cost = format!("{program} on the {board}: {} of ROM, {ram} of RAM", elf.rom);
        println!("{cost}");
        assert!(elf.rom <= budget.0 && ram <= budget.1, "{cost}");
    }
}

#[test]
fn a_table_aes_in_fram_does_not_compile() {
    let mut cargo = Chip::blank("g2553").cargo("build");
    cargo.args(["--release", "--bin=link-leak", "--features=leak"]);
    let error = host::capture(&mut cargo).unwrap_err().to_string();
    assert!(error.contains("aes16::cache_safe::Aes128Enc"), "{error}");
}

#[test]
fn the_firmware_passes_clippy() {
    for board in ["g2553", "uno"] {
        host::capture(
            Chip::blank(board)
                .cargo("clippy")
                .args(["--release", "--", "-Dwarnings"]),
        )
        .unwrap();
    }
}
