//! `cargo xtask audit`: runs anyone's MSP430 firmware, and reports what could harm it or its keys.

mod inspect;
mod names;
mod report;
mod source;
#[cfg(test)]
mod tests;

use std::path::PathBuf;

use anyhow::{Result, ensure};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A linked MSP430 firmware. Keep its symbols, and build it with debug information for source lines.
    firmware: PathBuf,

    /// The part: g2553, f5529, cc430f6137, fr5969 or fr5994. [default: the one whose memory it is linked for]
    #[arg(long, short)]
    device: Option<String>,

    /// A variable that holds a secret: `KEY`, a part of one as `STATE+4:16`, or an address as `0x1800:16`.
    #[arg(long, short, value_name = "SYMBOL")]
    secret: Vec<String>,

    /// A function whose result may be branched on, such as a tag comparison. cipher16's own needs no mention.
    #[arg(long, value_name = "FUNCTION")]
    public: Vec<String>,

    /// Accept what is found in a function or module (inlined or not), on a line as `main.rs:42`, or at an address.
    #[arg(long, value_name = "PLACE")]
    accept: Vec<String>,

    /// Accept addresses that depend on secrets, as in table look-ups, unless FRAM wait states make their time vary.
    #[arg(long)]
    accept_lookups: bool,

    /// Report a peak stack of more than this many bytes.
    #[arg(long, value_name = "BYTES")]
    max_stack: Option<u16>,

    /// A file for the UART to receive.
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,

    /// A firmware to run first, whose information memory is kept: one that stores keys or a counter.
    #[arg(long, value_name = "FIRMWARE")]
    provision: Option<PathBuf>,

    /// End the run after this many cycles, if the firmware has not halted.
    #[arg(long, value_name = "CYCLES", default_value_t = 100_000_000)]
    cycle_limit: u64,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let report = inspect::firmware(args)?;
    print!("{report}");
    let open = report.open_findings().count();
    ensure!(
        open == 0,
        "the audit has {}",
        report::count(open, "finding")
    );
    Ok(())
}
