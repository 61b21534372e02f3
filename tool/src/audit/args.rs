//! The command line.

use std::path::PathBuf;

use crate::commands::run::Setting;
use crate::spelling;

/// Check a firmware for leaks of secrets, panic code, odd accesses and CPU errata.
#[derive(clap::Args)]
pub struct Args {
    /// A linked MSP430 or AVR firmware. Keep its symbols, and build it with debug information for source lines.
    pub firmware: PathBuf,

    #[command(flatten)]
    pub setting: Setting,

    /// A variable that holds a secret: `KEY`, a part of one as `STATE+4:16`, or an address as `0x1800:16`.
    /// The key schedules of `in_flash!` need no mention.
    #[arg(long, short, value_name = "SYMBOL")]
    pub secret: Vec<String>,

    /// The firmware has no secret: check only for faults, panic code, odd accesses and errata.
    #[arg(long, conflicts_with = "secret")]
    pub no_secret: bool,

    /// A function whose result may be branched on, such as a tag comparison. cipher16's own needs no mention.
    #[arg(long, value_name = "FUNCTION")]
    pub public: Vec<String>,

    /// Accept what is found in a function or module (inlined or not), on a line as `main.rs:42`, or at an address.
    #[arg(long, value_name = "PLACE")]
    pub accept: Vec<String>,

    /// Accept addresses that depend on secrets, as in table look-ups, except in FRAM while wait states make their time vary.
    #[arg(long)]
    pub accept_lookups: bool,

    /// Report a peak stack of more than this many bytes.
    #[arg(long, value_name = "BYTES", value_parser = spelling::size::<u32>)]
    pub max_stack: Option<u32>,

    /// Start with the non-volatile memory in this file, as `run --memory` left it. The file is not changed.
    /// The key of an identity in it is secret.
    #[arg(long, value_name = "FILE")]
    pub memory: Option<PathBuf>,

    /// A firmware to run first, whose non-volatile memory is kept: one that stores keys or a counter.
    #[arg(long, value_name = "FIRMWARE")]
    pub provision: Option<PathBuf>,
}
