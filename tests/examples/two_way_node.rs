//! `two-way-node` on its own: what it refuses, what it costs, and how it bears faults. `fleet` has it meet the gateway.

use std::path::{Path, PathBuf};

use cipher16_link::{Identity, Role};
use cipher16_simulators::elf::Elf;
use cipher16_simulators::msp430::{self, Image, Machine};

use super::device::Device;
use super::peer::Peer;
use xtask::examples::Board;

const PEER: Peer = Peer {
    address: 0x0430,
    key: *b"a key of a test.",
};

/// Resets the node, and offers it one line after each reading. Returns, from each later reading,
/// how many commands it has obeyed and the last of them.
pub(super) fn converse(
    device: &mut Device,
    image: &Path,
    peer: &Peer,
    lines: &[String],
) -> Vec<[u8; 2]> {
    let input = lines.join("\r\n") + "\r\n";
    let outcome = device.reset(image, input.as_bytes(), Some(lines.len() as u32 + 1));
    let output = String::from_utf8(outcome.uart).unwrap();
    let states = output.lines().map(|line| {
        let (_, reading) = peer.open(line);
        assert_eq!((&reading[..2], reading.len()), (&[0, 215][..], 32));
        [reading[2], reading[3]]
    });
    let mut states: Vec<_> = states.collect();
    assert_eq!(outcome.led, states.last().unwrap()[1] != 0);
    assert_eq!(states.remove(0), [0, 0]);
    states
}

/// Gives the device the peer's identity, through the firmware `provision`.
pub(super) fn provision(device: &mut Device, image: &Path) {
    let line = Identity::new(Role::Node, PEER.address, &PEER.key).to_line();
    let outcome = device.reset(image, &line, Some(1));
    assert_eq!(String::from_utf8_lossy(&outcome.uart), "provisioned 0430\n");
    assert!(outcome.led);
}

fn provisioned(name: &str) -> (Device, PathBuf) {
    let board = Board::by_name(name).unwrap();
    let mut device = Device::new(board);
    provision(&mut device, &board.build("provision", &[]).unwrap());
    (device, board.build("two-way-node", &[]).unwrap())
}

fn provisioned_msp430(name: &str) -> (Machine, Image) {
    let (device, image) = provisioned(name);
    let image = Image::parse(&std::fs::read(image).unwrap()).unwrap();
    let chip = msp430::Device::by_name(device.board.part).unwrap();
    let mut machine = Machine::new(&chip, &image).unwrap();
    machine.write(*chip.information.start(), &device.memory.unwrap());
    (machine, image)
}

#[test]
fn only_the_genuine_reply_is_obeyed_however_it_is_typed() {
    for name in ["g2553", "uno"] {
        // A change to the address, the count, the message and the tag.
        let changed = (0..).zip([1, 2, 6, 14]).map(|(count, place)| {
            let mut bytes = hex::decode(PEER.reply(count, &[7])).unwrap();
            bytes[place] ^= 0x40;
            hex::encode(bytes)
        });
        let stranger = Peer {
            key: [1; 16],
            ..PEER
        };
        let genuine = PEER.reply(7, &[7]);
        let (header, rest) = genuine.split_at(12);
        let too_long = "00".repeat(47);
        let mut lines: Vec<_> = changed.collect();
        lines.extend([
            stranger.reply(4, &[7]),
            PEER.reply(4, &[7]),
            PEER.reply(6, &[7, 7]),
            format!("\n{too_long}\n\0{header} {}", rest.to_uppercase()),
            genuine.clone(),
        ]);

        let (mut device, image) = provisioned(name);
        let states = converse(&mut device, &image, &PEER, &lines);
        assert_eq!(states, [&[[0, 0]; 7][..], &[[1, 7]; 2]].concat(), "{name}");
        let after_a_reset = converse(&mut device, &image, &PEER, &[PEER.reply(0, &[7])]);
        assert_eq!(after_a_reset, [[0, 0]], "{name}");
    }
}

#[test]
fn the_same_provisioning_line_again_leaves_the_counts() {
    let (mut device, image) = provisioned("g2553");
    device.reset(&image, &[], Some(1));
    let before = device.memory.clone();
    let installer = device.board.build("provision", &[]).unwrap();
    provision(&mut device, &installer);
    assert_eq!(device.memory, before);
}

/// The cycles awake from the end of the first reading to the end of the second.
fn awake_for_a_reading(name: &str, input: &str) -> u64 {
    let [one, two] = [1, 2].map(|lines| {
        let (mut device, image) = provisioned(name);
        device.reset(&image, input.as_bytes(), Some(lines)).awake
    });
    two - one
}

/// The README gives the figures that `--nocapture` shows.
#[test]
fn it_keeps_to_its_budget_on_the_g2553() {
    let (mut device, image) = provisioned("g2553");
    // Every path: commands that are obeyed and refused, and enough resets to erase a segment.
    let stacks = (0..12).map(|reset| {
        let reply = PEER.reply(10_000 * reset, &[1]) + "\n";
        let outcome = device.reset(&image, reply.repeat(2).as_bytes(), Some(3));
        assert!(outcome.led);
        outcome.stack
    });
    let elf = Elf::read(&image).unwrap();
    // The node's interrupts come only while it sleeps, so the runs have met their deepest point.
    let ram = elf.static_ram + stacks.max().unwrap();
    let [quiet, commanded] =
        [String::new(), PEER.reply(0, &[1]) + "\n"].map(|line| awake_for_a_reading("g2553", &line));
    println!(
        "{} bytes of ROM, {ram} of RAM; {quiet} cycles awake for a reading, {commanded} with a command",
        elf.rom
    );
    assert!(elf.rom <= 4150 && ram <= 232);
    assert!(quiet <= 37_000 && commanded <= 60_000);
}

#[test]
fn commands_write_nothing() {
    let (mut device, image) = provisioned("g2553");
    let replies: Vec<_> = (0..20).map(|count| PEER.reply(count, &[1])).collect();
    assert_eq!(converse(&mut device, &image, &PEER, &replies)[19], [20, 1]);
    let (mut quiet, _) = provisioned("g2553");
    quiet.reset(&image, &[], Some(1));
    assert_eq!(device.memory, quiet.memory);
}

/// Listening alone would take 260,000 cycles or more awake.
#[test]
fn the_other_boards_sleep_on_their_uarts_too() {
    for (name, budget) in [
        ("f5529", 20_500),
        ("cc430", 11_000),
        ("fr2355", 34_000),
        ("fr2433", 29_000),
        ("fr5969", 11_000),
        ("fr5994", 11_000),
        ("uno", 30_000),
    ] {
        let awake = awake_for_a_reading(name, "");
        println!("{name}: {awake} cycles awake for a reading");
        assert!(awake <= budget, "{name}");
    }
}

#[test]
fn after_a_failed_write_it_tries_again() {
    let (mut machine, _) = provisioned_msp430("g2553");
    let erased_segment = loop {
        machine.step().unwrap();
        let is_erased = |&start: &u16| machine.read(start, 64) == [0xff; 64];
        if let Some(start) = [0x1000, 0x1040].into_iter().find(is_erased) {
            break start;
        }
        assert!(machine.cycles() < 1_000_000, "it never erases");
    };
    // The erasure has not taken.
    machine.write(erased_segment + 8, &[0; 4]);
    assert_eq!(machine.run_for_output(10_000_000, Some(2), None), Ok(None));
    let output = String::from_utf8(machine.take_uart()).unwrap();
    let (error, frame) = output.trim().split_once('\n').unwrap();
    assert_eq!(error, "error: storage");
    assert_eq!(PEER.open(frame).1[..2], [0, 215]);
}

/// The ends of RAM are those of TI's linker files, and the shallow modes avoid errata PMM31, PMM32 and CS13.
#[test]
fn each_msp430_keeps_to_its_ram_its_sleep_modes_and_its_watchdog() {
    const LPM0: u8 = 0x10;
    const LPM2: u8 = 0x90;
    const LPM3: u8 = 0xd0;
    for (name, end_of_ram, mode) in [
        ("g2553", 0x0400, LPM3),
        ("f5529", 0x4400, LPM3),
        ("cc430", 0x2bfe, LPM3),
        ("fr2355", 0x3000, LPM0),
        ("fr2433", 0x3000, LPM0),
        ("fr5969", 0x2400, LPM2),
        ("fr5994", 0x2c00, LPM2),
    ] {
        let (mut machine, image) = provisioned_msp430(name);
        assert_eq!(image.symbol("_stack_start").unwrap().address, end_of_ram);

        // The timer ends the listening, and then the sleep.
        let timer = if name == "fr2355" {
            "TIMER0_B1"
        } else {
            "TIMER0_A1"
        };
        let handler = image.symbol(timer).unwrap().address;
        let modes = [(); 2].map(|()| {
            let has_woken = &mut |address| address == handler;
            assert_eq!(machine.run_until(100_000_000, has_woken), Ok(None));
            machine.read(machine.register(1), 1)[0] & 0xf0
        });
        assert_eq!(modes, [LPM0, mode], "{name}");

        // The handler's first instructions become a loop of two jumps.
        machine.write(handler, &[0x00, 0x3c, 0xfe, 0x3f]);
        let fault = machine
            .run(20 * u64::from(machine.frequency()))
            .unwrap_err();
        assert!(fault.to_string().contains("watchdog"), "{name}: {fault}");
    }
}
