//! `cipher16 provision`.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::flash::{Flashing, Programmer};
use crate::board::Board;
use crate::provision::{self, Address, NewNode};

/// Give one chip a new random key and fresh counts, and record it in the fleet. After any failure, run it again.
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("chip").required(true).args(["port", "memory"]))]
pub struct Args {
    #[arg(value_parser = Board::by_name, help = Board::help())]
    board: &'static Board,

    /// The fleet, which is created if need be.
    #[arg(long, value_name = "FILE", default_value = "fleet.db")]
    fleet: PathBuf,

    /// The node's address. [default: the lowest that is free]
    #[arg(long, value_name = "HEX")]
    address: Option<Address>,

    /// Take the --address even if it is in use, and drop its old key.
    #[arg(long)]
    replace: bool,

    /// The node takes commands at any time, and not only as replies.
    #[arg(long)]
    listens: bool,

    /// A board's serial port. The project's provisioning firmware is built, flashed, and sent the identity.
    #[arg(long)]
    port: Option<PathBuf>,

    /// A simulated chip's file, as for `run --memory`. It is created if need be.
    #[arg(long, value_name = "FILE", conflicts_with_all = ["baud", "firmware", "no_flash", "programmer_port", "Programmer"])]
    memory: Option<PathBuf>,

    /// The speed of the port.
    #[arg(long, default_value_t = 9600)]
    baud: u32,

    /// Flash this provisioning firmware, and build none.
    #[arg(long, value_name = "FILE")]
    firmware: Option<PathBuf>,

    /// The provisioning firmware is already running: build and flash nothing.
    #[arg(long, conflicts_with_all = ["firmware", "programmer_port", "Programmer"])]
    no_flash: bool,

    #[command(flatten)]
    programmer: Programmer,

    /// The serial port of an AVR's programmer. [default: --port, for the Uno's boot loader]
    #[arg(long, value_name = "PORT")]
    programmer_port: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<()> {
    let node = NewNode {
        address: args.address,
        listens: args.listens,
        replace: args.replace,
    };
    let address = match (&args.port, &args.memory) {
        (Some(port), _) => {
            let find = || args.firmware.clone().map_or_else(build, Ok);
            let firmware = (!args.no_flash).then(find).transpose()?;
            let flash = || firmware.map_or(Ok(()), |firmware| flash(args, &firmware));
            provision::over_cable(port, args.baud, &args.fleet, node, flash)?
        }
        (None, Some(memory)) => provision::simulated(args.board, &args.fleet, memory, node)?,
        (None, None) => unreachable!("clap requires one"),
    };
    println!("provisioned {address}");
    if args.replace && args.address.is_none() {
        eprintln!("note: without --address, --replace has dropped no key");
    }
    if args.port.is_some() {
        eprintln!("Now flash the node's firmware, which keeps this identity.");
    }
    Ok(())
}

fn flash(args: &Args, firmware: &Path) -> Result<()> {
    let shares_port = args.programmer.is_boot_loader(args.board);
    let own_port = args.port.as_deref().filter(|_| shares_port);
    Flashing {
        board: args.board,
        firmware,
        programmer: &args.programmer,
        port: args.programmer_port.as_deref().or(own_port),
        dry_run: false,
        any_part: false,
    }
    .run()
}

/// Builds the binary `provision` of the project in the current folder.
fn build() -> Result<PathBuf> {
    let output = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()))
        .args(["build", "--release", "--bin=provision"])
        .arg("--message-format=json-render-diagnostics")
        // Lets the stable compiler build `core`.
        .env("RUSTC_BOOTSTRAP", "1")
        .stderr(Stdio::inherit())
        .output()
        .context("cannot start cargo")?;
    ensure!(
        output.status.success(),
        "cannot build the provisioning firmware. Run this in a project of `cipher16 new`, or give --firmware"
    );
    let executable = |line| {
        let message: Value = serde_json::from_str(line).ok()?;
        message["executable"].as_str().map(PathBuf::from)
    };
    let messages = String::from_utf8_lossy(&output.stdout);
    messages
        .lines()
        .find_map(executable)
        .context("cargo has built no firmware")
}
