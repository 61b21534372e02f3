//! The firmware in `examples/`, and the boards that it runs on.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, bail};
use cipher16_simulators::msp430::Device;
use cipher16_tool::miscompilation::{Verdict, check_firmware};
use cipher16_tool::spelling;

use crate::target::{self, Cpu, Target};
use crate::{host, setup};

/// A board, named as its cargo feature.
pub struct Board {
    pub name: &'static str,
    /// The simulator's name for its chip.
    pub part: &'static str,
    /// Where figures for its chip are taken.
    pub target: &'static Target,
    /// Code memory that 16-bit addresses reach, and RAM, in bytes.
    pub memory: (u32, u32),
    /// Nanojoules a cycle at 3 V, from the data sheet's typical active current at its lowest core voltage.
    pub energy: Option<f64>,
    /// FRAM's wait states at the clock that the examples set.
    pub wait_states: u8,
}

pub static BOARDS: [Board; 9] = [
    Board {
        name: "g2553",
        part: "g2553",
        target: target::G2553,
        memory: (16_320, 512),
        energy: Some(0.99),
        wait_states: 0,
    },
    Board {
        name: "f5529",
        part: "f5529",
        target: target::MSP430,
        memory: (48_000, 8192),
        energy: Some(0.87),
        wait_states: 0,
    },
    Board {
        name: "cc430",
        part: "cc430f6137",
        target: target::CC430,
        memory: (32_640, 4094),
        energy: Some(0.51),
        wait_states: 0,
    },
    Board {
        name: "fr2355",
        part: "fr2355",
        target: target::MSP430,
        memory: (32_640, 4096),
        energy: None,
        wait_states: 2,
    },
    Board {
        name: "fr2433",
        part: "fr2433",
        target: target::MSP430,
        memory: (15_232, 4096),
        energy: None,
        wait_states: 1,
    },
    Board {
        name: "fr5969",
        part: "fr5969",
        target: target::FR5969,
        memory: (48_000, 2048),
        energy: Some(0.46),
        wait_states: 0,
    },
    // The same core and AES module as the FR5969.
    Board {
        name: "fr5994",
        part: "fr5994",
        target: target::FR5969,
        memory: (49_024, 4096),
        energy: None,
        wait_states: 0,
    },
    Board {
        name: "uno",
        part: "atmega328p",
        target: target::ATMEGA328P,
        memory: (32_256, 2048),
        energy: None,
        wait_states: 0,
    },
    Board {
        name: "attiny85",
        part: "attiny85",
        target: target::ATTINY85,
        memory: (8192, 512),
        energy: None,
        wait_states: 0,
    },
];

/// The examples that run on every board.
pub const EXAMPLES: [&str; 6] = [
    "self-test",
    "provision",
    "sensor-node",
    "two-way-node",
    "ieee802154",
    "lorawan",
];

/// An example that is written for a HAL or a PAC, and then has cipher16 added.
pub struct Adapted {
    folder: &'static str,
    binary: &'static str,
    pub board: &'static str,
}

pub static ADAPTED: [Adapted; 2] = [
    Adapted {
        folder: "msp430-hal",
        binary: "hal-node",
        board: "fr2355",
    },
    Adapted {
        folder: "avr-device",
        binary: "avr-node",
        board: "uno",
    },
];

impl Adapted {
    pub fn path(&self) -> PathBuf {
        host::root().join("examples").join(self.folder)
    }

    /// A cargo subcommand on it.
    pub fn cargo(&self, subcommand: &str) -> Result<Command> {
        Board::by_name(self.board)?.cargo_in(&self.path(), subcommand)
    }

    /// Builds it, and returns the image's path. Its dependencies keep their `opt-level`, and so their builds.
    pub fn build(&self, opt_level: char) -> Result<PathBuf> {
        let (binary, mut cargo) = (self.binary, self.cargo("build")?);
        cargo.arg(format!(
            "--config=profile.release.package.{binary}.opt-level='{opt_level}'"
        ));
        Board::by_name(self.board)?.link(cargo, "release", binary, binary)
    }
}

impl Board {
    pub fn has_fram(&self) -> bool {
        Device::by_name(self.part).is_some_and(|device| device.has_fram())
    }

    pub fn by_name(name: &str) -> Result<&'static Self> {
        spelling::pick("known board", name, &BOARDS, |board| [board.name])
    }

    pub fn cpu(&self) -> Cpu {
        self.target.cpu
    }

    /// A cargo subcommand on the examples, for this board.
    pub fn cargo(&self, subcommand: &str) -> Result<Command> {
        let mut cargo = self.cargo_in(&host::root().join("examples/firmware"), subcommand)?;
        cargo.args(["--features", self.name, "--target", self.cpu().triple()]);
        if self.cpu() == Cpu::Avr {
            cargo.env("RUSTFLAGS", avr_flags(self.part));
        }
        Ok(cargo)
    }

    /// All firmware shares one build folder, so that `core` is compiled once.
    pub fn cargo_in(&self, folder: &Path, subcommand: &str) -> Result<Command> {
        setup::targets([self.target])?;
        let mut cargo = host::cross_cargo();
        cargo
            .current_dir(folder)
            .env("CARGO_TARGET_DIR", host::build_directory("examples")?)
            .args([subcommand, "--quiet"]);
        Ok(cargo)
    }

    /// Builds an example as it is flashed, with `environment` for its compiler, and returns the image's path.
    pub fn build(&self, example: &str, environment: &[(&str, String)]) -> Result<PathBuf> {
        let sizes: String = environment
            .iter()
            .map(|(_, value)| format!("-{value}"))
            .collect();
        let mut cargo = self.cargo("build")?;
        cargo.envs(environment.iter().cloned());
        self.link(cargo, "release", example, &format!("{example}{sizes}"))
    }

    /// Where cargo puts a binary, within its target folder.
    pub fn artifact(&self, profile: &str, binary: &str) -> PathBuf {
        let extension = if self.cpu() == Cpu::Avr { "elf" } else { "" };
        PathBuf::from(self.cpu().triple())
            .join(profile.replace("dev", "debug"))
            .join(binary)
            .with_extension(extension)
    }

    /// Has a cargo build make one binary, and keeps a copy under `name`.
    pub fn link(
        &self,
        mut cargo: Command,
        profile: &str,
        binary: &str,
        name: &str,
    ) -> Result<PathBuf> {
        // Cargo gives every board's image the same name, so builds take turns until theirs is copied.
        let _turn = host::lock(host::build_directory("examples")?.join("lock"))?;
        host::capture(cargo.args(["--profile", profile, "--bin", binary]))?;
        let built = host::build_directory("examples")?.join(self.artifact(profile, binary));
        let image =
            host::build_directory(format!("examples/{}", self.name))?.join(format!("{name}.elf"));
        if std::fs::read(&image).is_ok_and(|last| host::read(&built).is_ok_and(|new| new == last)) {
            return Ok(image);
        }
        if let Verdict::Unchecked(reason) = check_firmware(&built)? {
            bail!("{binary} cannot be checked for miscompilations, as {reason}");
        }
        // Renamed into place, as someone may be reading the last copy.
        std::fs::copy(built, image.with_extension("new"))?;
        std::fs::rename(image.with_extension("new"), &image)?;
        Ok(image)
    }
}

/// The flags of the examples' config.toml, for this part.
pub fn avr_flags(part: &str) -> String {
    format!("-Zpre-link-arg=-Wl,-umemcpy,-umemset,-lc -Ctarget-cpu={part}")
}

pub fn example_by_name(name: &str) -> Result<String> {
    spelling::pick("example", name, EXAMPLES, |example| [*example]).map(Into::into)
}
