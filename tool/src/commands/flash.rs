//! `cipher16 flash`.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use tempfile::NamedTempFile;

use crate::board::{Board, Cpu, linked_part};
use crate::host::{self, Package};
use crate::miscompilation;
use cipher16_simulators::elf::Elf;

const UNO_PORT: &str = "/dev/ttyACM0";

// The high fuses, alike on the ATmega328P and the ATtiny85. A programmed fuse reads as 0.
const RSTDISBL: u8 = 0x80;
const DWEN: u8 = 0x40;
const SPIEN: u8 = 0x20;
const EESAVE: u8 = 0x08;

const AVRDUDE_FAILED: &str = "the board was not flashed. \
    Check the cable, --programmer and its port, and that you may use the port (Debian's group `dialout`)";
const MSPDEBUG_FAILED: &str = "the board was not flashed. \
    Check that it is plugged in and that you may use its USB device. \
    The tilib driver needs TI's libmsp430.so; --driver chooses another. \
    If the library asks to update the probe, run the command above once with --allow-fw-update, \
    and do not interrupt it";

/// Write a firmware to a board, with mspdebug or avrdude.
#[derive(clap::Args)]
pub struct Args {
    #[arg(value_parser = Board::by_name, help = Board::help())]
    pub board: &'static Board,

    /// A linked firmware.
    pub firmware: PathBuf,

    /// Print the command without running it.
    #[arg(long)]
    dry_run: bool,

    /// Flash a firmware that seems to be linked for another part, such as one with its stack in an unusual place.
    #[arg(long)]
    any_part: bool,

    #[command(flatten)]
    programmer: Programmer,

    /// The serial port of the Uno or of the programmer. [default: /dev/ttyACM0 for the Uno]
    #[arg(long)]
    port: Option<PathBuf>,
}

/// The options that `provision` has too.
#[derive(clap::Args)]
pub(super) struct Programmer {
    /// mspdebug's driver: tilib for the LaunchPads, rf2500 for the older MSP-EXP430G2, uif for an old FET, sim for none.
    #[arg(long, default_value = "tilib", value_parser = lower_case)]
    driver: String,

    /// avrdude's programmer, such as stk500v1 for an Arduino as ISP. [default: arduino for the Uno, else usbasp]
    #[arg(long, value_parser = lower_case)]
    programmer: Option<String>,
}

impl Programmer {
    fn name(&self, board: &Board) -> &str {
        let usual = if board.name == "uno" {
            "arduino"
        } else {
            "usbasp"
        };
        self.programmer.as_deref().unwrap_or(usual)
    }

    pub(super) fn is_boot_loader(&self, board: &Board) -> bool {
        matches!(self.name(board), "arduino" | "urclock")
    }
}

fn lower_case(text: &str) -> Result<String> {
    Ok(text.to_lowercase())
}

pub fn run(args: &Args) -> Result<()> {
    Flashing {
        board: args.board,
        firmware: &args.firmware,
        programmer: &args.programmer,
        port: args.port.as_deref(),
        dry_run: args.dry_run,
        any_part: args.any_part,
    }
    .run()
}

/// The writing of one firmware, which leaves information memory and EEPROM as they are.
pub(super) struct Flashing<'a> {
    pub(super) board: &'a Board,
    pub(super) firmware: &'a Path,
    pub(super) programmer: &'a Programmer,
    pub(super) port: Option<&'a Path>,
    pub(super) dry_run: bool,
    pub(super) any_part: bool,
}

impl Flashing<'_> {
    pub(super) fn run(&self) -> Result<()> {
        let elf = Elf::read(self.firmware)?;
        match linked_part::ensure(&elf, self.board.part) {
            Err(mismatch) if elf.cpu != self.board.part.cpu => return Err(mismatch),
            Err(mismatch) if !self.any_part => {
                bail!("{mismatch}. If its memory map is meant to be so, flash it with --any-part")
            }
            _ => {}
        }
        miscompilation::refuse(self.firmware)?;
        if elf.cpu == Cpu::Avr {
            self.with_avrdude()
        } else {
            self.with_mspdebug(&elf)
        }
    }

    fn require(&self, name: &'static str) -> Result<()> {
        if !self.dry_run {
            host::require(&[Package {
                name,
                evidence: name,
            }])?;
        }
        Ok(())
    }

    fn execute(&self, command: &mut Command) -> Result<()> {
        println!("{}", host::command_line(command));
        if self.dry_run {
            Ok(())
        } else {
            host::run(command)
        }
    }

    fn with_avrdude(&self) -> Result<()> {
        let mut command = self.avrdude();
        if self.programmer.is_boot_loader(self.board) {
            let port = self.port.unwrap_or(Path::new(UNO_PORT));
            ensure!(
                self.dry_run || port.exists(),
                "there is no board at {}; plug it in, or name its port with --port",
                port.display()
            );
            self.require("avrdude")?;
            command.arg("-D");
        } else {
            self.require("avrdude")?;
            if self.board.name == "uno" {
                eprintln!(
                    "note: a programmer erases the Uno's boot loader, so uploads over USB fail until you burn that again"
                );
            }
            self.program_eesave().context(AVRDUDE_FAILED)?;
        }
        command.args(["-U", &format!("flash:w:{}:e", self.firmware.display())]);
        self.execute(&mut command).context(AVRDUDE_FAILED)
    }

    /// A programmer starts by erasing the chip, and without this fuse its EEPROM too. No other fuse is changed.
    fn program_eesave(&self) -> Result<()> {
        if self.dry_run {
            eprintln!("note: the fuse EESAVE is programmed first, or this would erase the EEPROM");
            return Ok(());
        }
        let text = host::capture(self.avrdude().args(["-U", "hfuse:r:-:h"]))?;
        let digits = text.trim().strip_prefix("0x");
        let fuses = digits.and_then(|digits| u8::from_str_radix(digits, 16).ok());
        let fuses = fuses.with_context(|| format!("avrdude gave {text:?} for the high fuses"))?;
        // A bad contact can read as all ones, and writing that back would lock the programmer out.
        ensure!(
            fuses & (RSTDISBL | DWEN | SPIEN) == RSTDISBL | DWEN,
            "the high fuses read as {fuses:#04x}, with which no programmer could have reached the chip"
        );
        if fuses & EESAVE != 0 {
            eprintln!("note: programming the fuse EESAVE, so that flashing keeps the EEPROM");
            let write = format!("hfuse:w:{:#04x}:m", fuses & !EESAVE);
            self.execute(self.avrdude().args(["-U", &write]))?;
        }
        Ok(())
    }

    fn avrdude(&self) -> Command {
        let programmer = self.programmer.name(self.board);
        let mut command = Command::new("avrdude");
        command.args(["-p", self.board.part.name, "-c", programmer]);
        match programmer {
            "arduino" => _ = command.args(["-b", "115200"]),
            // The speed of the ArduinoISP sketch.
            "stk500v1" | "avrisp" => _ = command.args(["-b", "19200"]),
            // A new chip runs at 1 MHz, and needs a clock below a quarter of that: 8 µs is 125 kHz.
            "usbasp" | "usbtiny" => _ = command.args(["-B", "8"]),
            _ => {}
        }
        let is_boot_loader = self.programmer.is_boot_loader(self.board);
        if let Some(port) = self.port.or(is_boot_loader.then_some(Path::new(UNO_PORT))) {
            command.arg("-P").arg(port);
        }
        command
    }

    fn with_mspdebug(&self, elf: &Elf) -> Result<()> {
        self.require("mspdebug")?;
        // Versions of mspdebug differ on spaces and quotes, so they get a copy with a plain name.
        let is_awkward = self
            .firmware
            .to_string_lossy()
            .contains([' ', '"', '\'', '\\']);
        let copy = (is_awkward && !self.dry_run)
            .then(NamedTempFile::new)
            .transpose()?;
        if let Some(copy) = &copy {
            std::fs::write(copy, &elf.bytes)?;
        }
        let image = copy.as_ref().map_or(self.firmware, NamedTempFile::path);
        let mut command = Command::new("mspdebug");
        // `prog` erases only main memory. Version 0.22 has been seen to report success and write nothing, so read it back.
        command
            .arg(&self.programmer.driver)
            .args(["prog", "verify"].map(|verb| format!("{verb} {}", image.display())));
        self.execute(&mut command).context(MSPDEBUG_FAILED)
    }
}
