//! What `new` makes, built outside the checkout as a user would build it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use cipher16_gateway::Fleet;
use cipher16_simulators::elf::Elf;
use cipher16_tool::audit::inspect;
use cipher16_tool::board;
use cipher16_tool::commands::new::{Source, create};
use cipher16_tool::from_reset::Start;
use tempfile::TempDir;

use super::device::Device;
use super::fixtures::arithmetic;
use super::peer::Peer;
use super::two_way_node::{converse, provision};
use crate::command_line::audit_arguments;
use xtask::examples::{BOARDS, Board};
use xtask::host;

pub(crate) struct Project {
    board: &'static Board,
    folder: TempDir,
}

impl Project {
    /// On the checkout's own crates and versions, so that it shares the examples' builds.
    pub(crate) fn new(board: &str) -> Self {
        let metadata =
            host::capture(host::cargo().args(["metadata", "--no-deps", "--format-version=1"]));
        let metadata: serde_json::Value = serde_json::from_str(&metadata.unwrap()).unwrap();
        Self::with_crates(board, |name| {
            let mut packages = metadata["packages"].as_array().unwrap().iter();
            let package = packages.find(|package| package["name"] == name).unwrap();
            PathBuf::from(package["manifest_path"].as_str().unwrap()).with_file_name("")
        })
    }

    fn with_crates(board: &str, place: impl Fn(&str) -> PathBuf) -> Self {
        let project = Self {
            board: Board::by_name(board).unwrap(),
            folder: TempDir::new().unwrap(),
        };
        let source = Source::Version(env!("CARGO_PKG_VERSION"));
        create(
            project.folder.path(),
            board::Board::by_name(board).unwrap(),
            source,
        )
        .unwrap();
        let patches =
            host::LIBRARIES.map(|name| format!("{name} = {{ path = {:?} }}\n", place(name)));
        project.write(
            "Cargo.toml",
            &(project.read("Cargo.toml") + "[patch.crates-io]\n" + &patches.concat()),
        );
        let lock = fs::read_to_string(host::root().join("examples/firmware/Cargo.lock"));
        project.write("Cargo.lock", &lock.unwrap());
        project
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.folder.path().join(name)).unwrap()
    }

    pub(crate) fn write(&self, name: &str, text: &str) {
        let path = self.folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    /// Cargo would take another project's `node`, in the same target folder, for this one's.
    fn tag(&self) -> String {
        let name = self.folder.path().file_name().unwrap();
        name.to_str().unwrap().replace('.', "")
    }

    /// A cargo subcommand in the project's folder.
    pub(crate) fn cargo(&self, subcommand: &str) -> Command {
        let version = format!("\"0.1.0-{}\"\nedition", self.tag());
        let manifest = self.read("Cargo.toml");
        self.write(
            "Cargo.toml",
            &manifest.replace("\"0.1.0\"\nedition", &version),
        );
        self.board.cargo_in(self.folder.path(), subcommand).unwrap()
    }

    pub(crate) fn build(&self, binary: &str, profile: &str) -> PathBuf {
        let image = self
            .board
            .link(self.cargo("build"), profile, binary, &self.tag())
            .unwrap();
        let kept = self.folder.path().join(format!("{binary}.elf"));
        fs::copy(&image, &kept)
            .and_then(|_| fs::remove_file(image))
            .unwrap();
        kept
    }

    /// Runs the README's `audit` command on the node that was built last, with a forged command and with a genuine one.
    fn passes_the_audit_in_its_readme(&self) {
        let readme = self.read("README.md");
        let line = |start| readme.lines().find(|line| line.starts_with(start)).unwrap();
        let command = line("cipher16 audit ").strip_prefix("cipher16 audit ");
        let (firmware, options) = command.unwrap().split_once(' ').unwrap();
        let folder = self.folder.path();
        let built = folder
            .join("target")
            .join(self.board.artifact("release", "node"));
        fs::create_dir_all(built.parent().unwrap()).unwrap();
        fs::copy(folder.join("node.elf"), built).unwrap();
        let mut shell = Command::new("sh");
        host::capture(shell.current_dir(folder).args(["-c", line("printf ")])).unwrap();

        let mut args = audit_arguments(&folder.join(firmware), options);
        for path in [&mut args.memory, &mut args.setting.input] {
            *path = path.as_ref().map(|path| folder.join(path));
        }
        let report = inspect(&args).unwrap();
        assert_eq!(report.open_findings().count(), 0, "{report}");

        self.write("forged.txt", &(self.peer().reply(0, &[7]) + "\n"));
        let report = inspect(&args).unwrap();
        assert_eq!(report.open_findings().count(), 0, "{report}");
    }

    /// The one node of the simulator's fleet.
    fn peer(&self) -> Peer {
        let fleet = Fleet::open(self.folder.path().join("simulator.db")).unwrap();
        let [node] = &fleet.export().unwrap()[..] else {
            panic!("not one node")
        };
        Peer {
            address: node.address.0,
            key: node.key,
        }
    }

    /// What a firmware of this source prints.
    fn output_of(&self, source: &str, profile: &str) -> String {
        self.write("src/bin/extra.rs", source);
        Device::new(self.board)
            .boot(&self.build("extra", profile))
            .0
    }

    /// The node must talk under the key in the memory that it came with, and have none of its own.
    fn works(&self, profile: &str) {
        let (peer, node) = (self.peer(), self.build("node", profile));
        let mut device = Device::new(self.board);
        let without_memory = device.reset(&node, &[], Some(1)).uart;
        assert_eq!(without_memory, b"\rerror: no identity\n");

        let memory = self.folder.path().join("simulator.bin");
        assert!(holds(&memory, &peer.key) && !holds(&node, &peer.key));
        device.memory = Some(fs::read(memory).unwrap());
        let states = converse(&mut device, &node, &peer, &[peer.reply(0, &[7])]);
        assert_eq!(states, [[1, 7]], "{}", self.board.name);
    }
}

fn holds(file: &Path, key: &[u8; 16]) -> bool {
    let bytes = fs::read(file).unwrap();
    bytes.windows(key.len()).any(|window| window == key)
}

#[test]
fn every_boards_project_works_and_passes_the_audit_that_its_readme_gives() {
    for board in &BOARDS {
        let project = Project::new(board.name);
        project.works("release");
        project.passes_the_audit_in_its_readme();
    }
}

#[test]
fn a_debug_build_fits_the_g2553_and_provisions() {
    let project = Project::new("g2553");
    project.works("dev");
    let installer = project.build("provision", "dev");
    assert!(!holds(&installer, &project.peer().key));
    provision(&mut Device::new(project.board), &installer);
}

#[test]
fn the_watchdog_resets_an_avr_that_hangs() {
    for board in ["uno", "attiny85"] {
        let project = Project::new(board);
        project.write("src/bin/extra.rs", include_str!("fixtures/hang.rs"));
        let image = project.build("extra", "release");
        let start = Start {
            cycle_limit: 100_000_000,
            ..Start::default()
        };
        let outcome = start.run(&Elf::read(&image).unwrap()).unwrap();
        assert_eq!(outcome.uart, b"started\n", "{board}");
        let fault = outcome.result.unwrap_err().to_string();
        assert!(fault.contains("watchdog"), "{board}: {fault}");
    }
}

#[test]
fn a_debug_build_has_room_for_ocb3() {
    assert_eq!(
        Project::new("f5529").output_of(include_str!("fixtures/ocb3.rs"), "dev"),
        "6820b3657b6f615a5725bda0d3b4eb3a257c9af1f8f030090001020304050607"
    );
}

#[test]
fn the_start_up_symbols_give_way_to_the_firmwares_own() {
    let source = include_str!("fixtures/own_symbols.rs");
    assert_eq!(
        Project::new("f5529").output_of(source, "release"),
        "13 aborted"
    );
}

#[test]
fn only_its_own_peripheral_makes_a_driver() {
    let source = include_str!("fixtures/wrong_peripheral.rs");
    assert_eq!(Project::new("f5529").output_of(source, "release"), "right");
}

#[test]
fn only_the_multiplier_proves_that_there_is_one() {
    let project = Project::new("f5529");
    let manifest = project.read("Cargo.toml");
    let with_feature = r#"ae-modes = { features = ["experimental", "msp430f5529"],"#;
    project.write(
        "Cargo.toml",
        &manifest.replacen("ae-modes = {", with_feature, 1),
    );
    let source = include_str!("fixtures/multiplier.rs");
    assert_eq!(project.output_of(source, "release"), "right");
}

/// The addresses are those of TI's data sheets.
#[test]
fn handlers_reach_the_lowest_vectors() {
    for (board, name, vector) in [
        ("g2553", "PORT1", 0xffe4),
        ("f5529", "PORT1", 0xffde),
        ("f5529", "RTC", 0xffd2),
        ("cc430", "AES", 0xffda),
        ("fr2355", "PORT4", 0xffce),
        ("fr2433", "PORT2", 0xffda),
        ("fr5969", "AES256", 0xffcc),
        ("fr5994", "LEA", 0xffb4),
    ] {
        let project = Project::new(board);
        project.write(
            "src/bin/extra.rs",
            &include_str!("fixtures/handler.rs").replace("NAME", name),
        );
        let image = cipher16_simulators::msp430::Image::parse(
            &fs::read(project.build("extra", "release")).unwrap(),
        )
        .unwrap();
        let device = cipher16_simulators::msp430::Device::by_name(project.board.part).unwrap();
        let machine = cipher16_simulators::msp430::Machine::new(&device, &image).unwrap();
        let address = |name| image.symbol(name).unwrap().address.to_le_bytes();
        assert_ne!(address(name), address("DefaultHandler_"));
        assert_eq!(
            machine.read(vector, 2),
            address(name),
            "{name} of the {board}"
        );
    }
}

#[test]
fn the_msp430_computes_as_the_host_does() {
    let project = Project::new("f5529");
    project.write(
        "src/bin/arithmetic/mod.rs",
        include_str!("fixtures/arithmetic.rs"),
    );
    for (index, part) in arithmetic::PARTS.into_iter().enumerate() {
        let source =
            include_str!("fixtures/print_arithmetic.rs").replace("INDEX", &index.to_string());
        let output = project.output_of(&source, "release");
        let mut lines = output.lines().zip(1..);
        part(&mut |operation, result| {
            let (line, number) = lines.next().unwrap();
            assert_eq!(
                line,
                hex::encode(result),
                "part {index}, line {number}: {operation}"
            );
        });
        assert_eq!(lines.next(), None);
    }
}

#[test]
fn with_gnu_ld() {
    let project = Project::new("g2553");
    let linker = format!("{:?}", xtask::gnu::Toolchain::msp430().unwrap().path("ld"));
    let config = project
        .read(".cargo/config.toml")
        .replace("\"rust-lld\"", &linker);
    project.write(
        ".cargo/config.toml",
        &config.replace("\"-Zpre-link-args=-flavor gnu\",", ""),
    );
    project.works("release");
}

#[test]
fn from_packages() {
    let packaged = TempDir::new().unwrap();
    let mut cargo = host::cargo();
    cargo
        .args(["package", "--no-verify", "--allow-dirty", "--target-dir"])
        .arg(packaged.path());
    host::capture(cargo.args(host::LIBRARIES.map(|name| format!("--package={name}")))).unwrap();

    let unpack = |name: &str| {
        let stem = format!("{name}-{}", env!("CARGO_PKG_VERSION"));
        let mut tar = Command::new("tar");
        tar.current_dir(packaged.path())
            .args(["-xf", &format!("package/{stem}.crate")]);
        host::capture(&mut tar).unwrap();
        let unpacked = packaged.path().join(stem);
        for file in ["README.md", "LICENSE-MIT", "LICENSE-APACHE"] {
            assert!(unpacked.join(file).is_file(), "{name} lacks {file}");
        }
        unpacked
    };
    Project::with_crates("f5529", unpack).works("release");
}
