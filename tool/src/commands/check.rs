//! `cipher16 check`.

use std::path::PathBuf;

use anyhow::{Result, bail};
use cipher16_simulators::elf::Elf;

use crate::miscompilation::{self, Verdict};

/// Check Rust firmware for the MSP430 for three known miscompilations. `run` and `flash` do so too.
#[derive(clap::Args)]
pub struct Args {
    /// A linked firmware, where cargo built it.
    firmware: PathBuf,
}

pub fn run(args: &Args) -> Result<()> {
    let elf = Elf::read(&args.firmware)?;
    match miscompilation::check_firmware(&elf.path)? {
        Verdict::Clean => println!("No known miscompilation was found."),
        Verdict::Unaffected => println!("Nothing to check: this is not Rust for the MSP430."),
        Verdict::Unchecked(reason) => bail!("cannot check {}, as {reason}", elf.path.display()),
    }
    Ok(())
}
