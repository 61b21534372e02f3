//! `cipher16 run`.

use std::io::{self, Write};
use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};

use crate::from_reset::{Ending, Running, Start};
use crate::kept_file::KeptFile;
use crate::terminal::Terminal;
use crate::{host, miscompilation, spelling, table};
use cipher16_simulators::elf::Elf;

const DEFAULT_CYCLE_LIMIT: u64 = 100_000_000;
/// The simulated time after which memory is saved and output is passed on.
const STRETCH: Duration = Duration::from_secs(1);
/// The same with a terminal, which is then read.
const LIVE_STRETCH: Duration = Duration::from_millis(20);

/// Run a firmware on a simulator until it halts, and print its UART. Works as a cargo runner.
#[derive(clap::Args)]
// A runner's options can then be replaced after `cargo run --`.
#[command(args_override_self = true)]
pub struct Args {
    /// An MSP430 or AVR firmware.
    firmware: PathBuf,

    #[command(flatten)]
    setting: Setting,

    /// Keep what the firmware writes to flash, FRAM or EEPROM in this file from run to run. It is created if need be.
    #[arg(long, value_name = "FILE")]
    memory: Option<PathBuf>,

    /// End the run once the UART has sent this many bytes.
    #[arg(long, value_name = "COUNT", value_parser = byte_count)]
    bytes: Option<NonZero<u32>>,

    /// End the run after this many cycles.
    #[arg(long, value_name = "COUNT", value_parser = spelling::count::<u64>)]
    cycles: Option<u64>,

    /// Connect the UART to a new pseudo-terminal, link this path to it, and run in real time.
    #[arg(long, value_name = "PATH")]
    uart: Option<PathBuf>,

    /// With --uart: after the firmware has sent a line, stop its clock until a line comes back, for at most this long.
    #[arg(long, value_name = "TIME", default_value = "1s", value_parser = humantime::parse_duration, requires = "uart")]
    reply_wait: Duration,

    /// With --uart: do not keep to real time.
    #[arg(long, requires = "uart")]
    fast: bool,

    /// Print the cycles of each function too.
    #[arg(long)]
    profile: bool,
}

/// The options that `audit` has too.
#[derive(clap::Args)]
pub struct Setting {
    /// The part or its board: g2553, f5529, cc430f6137, fr2355, fr2433, fr5969, fr5994, atmega328p, atmega1284p,
    /// attiny85 or attiny45. [default: the part that the firmware is linked for]
    #[arg(long, short, value_name = "PART")]
    device: Option<String>,

    /// A file for the UART to receive.
    #[arg(long, value_name = "FILE")]
    pub input: Option<PathBuf>,

    /// End the run once the UART has sent this many lines.
    #[arg(long, value_name = "COUNT")]
    lines: Option<NonZero<u32>>,

    /// End the run after this many cycles, if the firmware has not halted. For `run`, that is an error.
    /// [default: 100M; `run` allows that for each of --lines, and has none with --cycles or --uart]
    #[arg(long, value_name = "CYCLES", value_parser = spelling::count::<u64>)]
    cycle_limit: Option<u64>,
}

impl Setting {
    pub(crate) fn input(&self) -> Result<Vec<u8>> {
        self.input.as_deref().map_or(Ok(Vec::new()), host::read)
    }

    pub(crate) fn start<'a>(&'a self, input: &'a [u8], memory: Option<&'a [u8]>) -> Start<'a> {
        Start {
            device: self.device.as_deref(),
            input,
            memory,
            cycle_limit: self.cycle_limit.unwrap_or(DEFAULT_CYCLE_LIMIT),
            lines: self.lines.map(NonZero::get),
            ..Start::default()
        }
    }
}

fn byte_count(text: &str) -> Result<NonZero<u32>> {
    NonZero::new(spelling::size(text)?).context("it must be at least 1")
}

pub fn run(args: &Args) -> Result<()> {
    let (elf, input) = (Elf::read(&args.firmware)?, args.setting.input()?);
    miscompilation::refuse(&args.firmware)?;
    let mut file = args.memory.as_deref().map(KeptFile::open).transpose()?;
    let memory = file.as_ref().and_then(KeptFile::contents).map(Vec::from);
    let mut start = Start {
        bytes: args.bytes.map(NonZero::get),
        cycles: args.cycles,
        expects_input: args.uart.is_some(),
        ..args.setting.start(&input, memory.as_deref())
    };
    if args.cycles.is_some() || args.uart.is_some() {
        start.cycle_limit = args.setting.cycle_limit.unwrap_or(u64::MAX);
    } else if start.lines.is_some() && args.setting.cycle_limit.is_none() {
        // A node that sleeps between its lines at 24 MHz would otherwise get only four.
        start.cycles_per_line = Some(DEFAULT_CYCLE_LIMIT);
    }
    let mut running = start.begin(&elf)?;
    let open = |path| Terminal::open(path, args.reply_wait, !args.fast);
    let mut terminal = args.uart.as_deref().map(open).transpose()?;

    while running.ending.is_none() && !terminal.as_ref().is_some_and(Terminal::is_interrupted) {
        let sent = match terminal {
            Some(_) => running.advance(LIVE_STRETCH, true)?,
            None => running.advance(STRETCH, false)?,
        };
        // Saved first, so that no frame is seen whose count a killed run would use again.
        if let Some(file) = &mut file {
            file.save(running.memory_file()?)?;
        }
        print(&sent)?;
        if let Some(terminal) = &mut terminal {
            terminal.send(&sent)?;
            if running.ending.is_none() {
                let received = terminal.receive(running.time())?;
                running.chip.feed_uart(&received)?;
            }
        }
    }
    terminal.map(Terminal::close).transpose()?;

    if args.profile {
        eprintln!(
            "{}",
            table::profile("Function", &running.chip.take_profile()?)
        );
        if let Err(cause) = elf.ensure_symbols() {
            eprintln!("note: {cause}");
        }
    }
    report(running)
}

fn print(bytes: &[u8]) -> io::Result<()> {
    let mut stdout = io::stdout();
    match stdout.write_all(bytes).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result,
    }
}

fn report(running: Running<'_>) -> Result<()> {
    let chip = running.chip;
    let ending = match running.ending {
        Some(Ending::Fault(fault)) => return Err(fault),
        Some(Ending::Halted) => "Halted",
        Some(Ending::Lines) => "Stopped by --lines",
        Some(Ending::Bytes) => "Stopped by --bytes",
        Some(Ending::Cycles) => "Stopped by --cycles",
        None => "Stopped by a signal",
    };
    if let Some(doubt) = running.doubt {
        eprintln!("note: {doubt}");
    }
    let led = if chip.is_led_on() {
        ", and the LED on"
    } else {
        ""
    };
    eprintln!(
        "{ending} after {} simulated cycles, {} of them awake, with a peak stack of {} bytes{led}",
        chip.cycles(),
        chip.cycles_awake(),
        chip.peak_stack()
    );
    Ok(())
}
