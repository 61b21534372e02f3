//! `cargo xtask flash`.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::examples::{Board, example_by_name};
use crate::host;
use crate::target::Cpu;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// g2553, f5529, cc430, fr5969, fr5994 or uno.
    #[arg(value_parser = Board::by_name)]
    board: &'static Board,

    /// self-test, provision, sensor-node, ieee802154 or lorawan.
    #[arg(value_parser = example_by_name)]
    example: String,

    /// Build the image, and print the command without running it.
    #[arg(long)]
    dry_run: bool,

    /// mspdebug's driver: tilib for the LaunchPads, rf2500 for the older MSP-EXP430G2, uif for an old FET, sim for none.
    #[arg(long, default_value = "tilib")]
    driver: String,

    /// The Uno's serial port.
    #[arg(long, default_value = "/dev/ttyACM0")]
    port: PathBuf,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let image = args.board.build(&args.example, &[])?;
    // Both tools parse a path in their own way, so they are given a plain one.
    let image = image.strip_prefix(host::root())?;
    let (mut command, advice) = if args.board.cpu() == Cpu::Avr {
        avrdude(args, image)
    } else {
        mspdebug(args, image)
    };
    command.current_dir(host::root());
    println!("{}", host::command_line(&command));
    if args.dry_run {
        return Ok(());
    }

    if args.board.cpu() == Cpu::Avr {
        ensure!(
            args.port.exists(),
            "there is no board at {}; plug it in, or name its port with --port",
            args.port.display()
        );
    }
    let tool = command.get_program().to_string_lossy().into_owned();
    ensure!(
        host::installed(&tool),
        "{tool} is not installed; on Debian, run:\n\n    sudo apt-get install {tool}\n"
    );
    host::run(&mut command).context(advice)
}

fn avrdude(args: &Args, image: &Path) -> (Command, &'static str) {
    let mut command = Command::new("avrdude");
    command
        .args(["-p", args.board.part, "-c", "arduino", "-b", "115200", "-P"])
        .arg(&args.port);
    command.args(["-D", "-U", &format!("flash:w:{}:e", image.display())]);
    (
        command,
        "the board was not flashed. Check the cable and --port, and that you may use the port (Debian's group `dialout`)",
    )
}

fn mspdebug(args: &Args, image: &Path) -> (Command, &'static str) {
    let mut command = Command::new("mspdebug");
    // Version 0.22 has been seen to report success and write nothing, so read it back.
    command
        .arg(&args.driver)
        .args(["prog", "verify"].map(|verb| format!("{verb} {}", image.display())));
    let advice = "the board was not flashed. Check that it is plugged in and that you may use its USB device. \
                  The tilib driver needs TI's libmsp430.so; --driver chooses another";
    (command, advice)
}
