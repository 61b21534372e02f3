//! The programs of docs/other-end.md, as the page shows them, against `cipher16-link`.

use std::convert::Infallible;

use cipher16_benches::prelude::aes16::Aes128Enc;
use cipher16_link::{Identity, Listener, Node, OVERHEAD, Rewritable, Role};
use embedded_storage::{ReadStorage, Storage};
use xtask::{host, setup};

use super::Site;

const KEY: [u8; 16] = *b"a key for a test";
const ADDRESS: u16 = 0x0430;

struct Language {
    /// As a block of Markdown names it.
    name: &'static str,
    extension: &'static str,
    interpreter: &'static str,
}

const LANGUAGES: [Language; 2] = [
    Language {
        name: "python",
        extension: "py",
        interpreter: setup::PYTHON,
    },
    Language {
        name: "js",
        extension: "mjs",
        interpreter: "node",
    },
];

/// A user's folder with the module, the page's program and the key.
struct Gateway {
    site: Site,
    command: String,
}

impl Gateway {
    fn new(language: &Language) -> Self {
        setup::packages(&[setup::CRYPTOGRAPHY, setup::NODE]).unwrap();
        let Language {
            name,
            extension,
            interpreter,
        } = language;
        let read = |path: &str| std::fs::read_to_string(host::root().join(path)).unwrap();
        let program = read(&format!("link/other-end/gateway.{extension}"));
        assert!(
            read("docs/other-end.md").contains(&format!("```{name}\n{program}```")),
            "docs/other-end.md must show gateway.{extension} as it is"
        );
        let site = Site::new();
        site.sh(&format!(
            "cp \"$CHECKOUT\"/link/other-end/*.{extension} . && echo {} > key.hex",
            hex::encode(KEY)
        ));
        let command = format!("{interpreter} gateway.{extension}");
        Self { site, command }
    }

    /// Runs it anew on these frames. Gives its log, and the frames that it sent.
    fn run(&self, option: &str, frames: &[&[u8]]) -> (Vec<String>, Vec<Vec<u8>>) {
        let lines = frames.iter().map(|frame| hex::encode(frame) + "\r\n");
        std::fs::write(self.site.path("frames"), String::from_iter(lines)).unwrap();
        let sent = self
            .site
            .sh(&format!("{} {option} < frames 2> log", self.command));
        let log = self.site.sh("cat log");
        (
            log.lines().map(|line| line.trim_end().into()).collect(),
            frames_in(&sent),
        )
    }
}

fn frames_in(text: &str) -> Vec<Vec<u8>> {
    text.lines()
        .map(|line| hex::decode(line).unwrap())
        .collect()
}

struct Memory(Vec<u8>);

impl ReadStorage for Memory {
    type Error = Infallible;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Infallible> {
        bytes.copy_from_slice(&self.0[offset as usize..][..bytes.len()]);
        Ok(())
    }

    fn capacity(&self) -> usize {
        self.0.len()
    }
}

impl Storage for Memory {
    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), Infallible> {
        self.0[offset as usize..][..bytes.len()].copy_from_slice(bytes);
        Ok(())
    }
}

fn provisioned(role: Role, address: u16) -> Rewritable<Memory> {
    let mut image = vec![0xff; 512];
    let identity = Identity::new(role, address, &KEY);
    let kind = cipher16_link::host::Memory::Rewritable;
    cipher16_link::host::install_in_image(identity, kind, &mut image).unwrap();
    Rewritable::owning(Memory(image), 0)
}

fn sleeping_node(address: u16) -> Node<Aes128Enc, Rewritable<Memory>> {
    Node::load(provisioned(Role::Node, address)).unwrap()
}

fn sealed(node: &mut Node<Aes128Enc, Rewritable<Memory>>, message: &[u8]) -> Vec<u8> {
    let mut frame = vec![0; message.len() + OVERHEAD];
    node.seal(&mut frame, |bytes| bytes.copy_from_slice(message))
        .unwrap();
    frame
}

#[test]
fn a_node_that_sleeps_gets_replies_and_no_frame_passes_twice() {
    for gateway in LANGUAGES.iter().map(Gateway::new) {
        let node = &mut sleeping_node(ADDRESS);
        let [first, overtaken, third] =
            [b"\0\xd7", b"\0\xd8", b"\0\xd9"].map(|it| sealed(node, it));
        let (log, mut replies) = gateway.run("", &[&first, &first, &third, &overtaken]);
        assert_eq!(
            log,
            ["0 00d7", "refused: replayed", "2 00d9", "refused: replayed"]
        );
        assert!(node.open(&mut replies[0]).is_err());
        assert_eq!(node.open(&mut replies[1]).unwrap(), b"ok");

        let after_restart = gateway.run("", &[&first, &third]);
        assert_eq!(after_restart, (vec!["refused: replayed".into(); 2], vec![]));
    }
}

#[test]
fn a_refused_frame_uses_up_no_count() {
    for gateway in LANGUAGES.iter().map(Gateway::new) {
        let node = &mut sleeping_node(ADDRESS);
        let genuine = [sealed(node, b""), sealed(node, &[7; 17])];
        let mut bad = vec![sealed(&mut sleeping_node(ADDRESS + 1), b"")];
        for frame in &genuine {
            for index in 0..frame.len() {
                let mut flipped = frame.clone();
                flipped[index] ^= 0x40;
                bad.extend([flipped, frame[..index].into()]);
            }
        }
        let frames = Vec::from_iter(bad.iter().chain(&genuine).map(Vec::as_slice));
        let (log, replies) = gateway.run("", &frames);
        assert!(
            log[..bad.len()]
                .iter()
                .all(|line| line.starts_with("refused")),
            "{log:?}"
        );
        assert_eq!(
            log[bad.len()..],
            ["0".into(), format!("1 {}", "07".repeat(17))]
        );
        assert_eq!(replies.len(), 2);
    }
}

#[test]
fn a_node_that_listens_gets_commands_that_share_no_count_across_processes() {
    for Gateway { site, command } in LANGUAGES.iter().map(Gateway::new) {
        let mut listener =
            Listener::<Aes128Enc, _>::load(provisioned(Role::Listener, ADDRESS)).unwrap();
        let mut commands = Vec::new();
        for _ in 0..2 {
            let mut frame = [0; OVERHEAD];
            let frame = hex::encode(listener.seal(&mut frame, |_| {}).unwrap());
            let gateway = format!("echo {frame} | {command} --listens");
            commands.extend(frames_in(
                &site.sh(&format!("{gateway} & {gateway} & {gateway}; wait")),
            ));
        }
        assert_eq!(commands.len(), 2);
        for command in &mut commands {
            assert_eq!(listener.open(command, 0).unwrap(), b"ok");
        }
    }
}

/// The node's side. Python's has `peer.py`.
#[test]
fn javascript_seals_and_opens_the_known_answers_of_every_kind() {
    let page = std::fs::read_to_string(host::root().join("docs/link.md")).unwrap();
    let rows = page.lines().filter(|line| line.starts_with("| `0"));
    let rows = Vec::from_iter(rows.map(|row| row.replace(['`', ' '], "")));
    assert!(rows.len() >= 3);
    let Gateway { site, .. } = Gateway::new(&LANGUAGES[1]);
    let script = format!(
        r#"import assert from "node:assert/strict";
        import {{ seal, unseal }} from "./cipher16_frames.mjs";
        const key = Buffer.from("000102030405060708090a0b0c0d0e0f", "hex");
        for (const row of {rows:?}) {{
          const [, nonce, message, frame] = row.split("|").map((cell) => Buffer.from(cell, "hex"));
          const [kind, answered, count] = [nonce[0], nonce.readUInt32BE(3), nonce.readUInt32BE(9)];
          assert.deepEqual(seal(key, kind, 0x0430, count, message, answered), frame);
          assert.deepEqual(unseal(key, kind, 0x0430, frame, answered), {{ count, message }});
          assert.throws(() => unseal(key, kind ^ 1, 0x0430, frame, answered));
        }}"#
    );
    std::fs::write(site.path("check.mjs"), script).unwrap();
    site.sh("node check.mjs");
}
