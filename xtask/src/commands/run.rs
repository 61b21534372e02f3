//! `cargo xtask run`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, bail, ensure};
use msp430_sim::{Device, Image, Machine};

use crate::firmware::Elf;
use crate::machine::Watch;
use crate::machine::simavr::Simavr;
use crate::report::tables;
use crate::target::{self, Cpu};
use crate::{host, setup};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// An MSP430 or AVR firmware.
    firmware: PathBuf,

    /// The part: g2553, f5529, cc430f6137, fr5969, fr5994, atmega328p, atmega1284p, attiny85 or attiny45.
    /// [default: the f5529, or the atmega328p]
    #[arg(long, short)]
    device: Option<String>,

    /// A file for an MSP430's UART to receive.
    #[arg(long)]
    input: Option<PathBuf>,

    /// Stop with an error after this many cycles.
    #[arg(long, default_value_t = 100_000_000)]
    cycle_limit: u64,

    /// Print the cycles of each function too.
    #[arg(long)]
    profile: bool,
}

/// A firmware's run from reset until it halts or fails.
pub(crate) struct Outcome {
    pub(crate) uart: Vec<u8>,
    pub(crate) cycles: u64,
    pub(crate) stack: u32,
    pub(crate) profile: Vec<(String, u64)>,
    pub(crate) result: Result<()>,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let input = args
        .input
        .as_deref()
        .map(host::read)
        .transpose()?
        .unwrap_or_default();
    let outcome = from_reset(
        &Elf::read(&args.firmware)?,
        args.device.as_deref(),
        &input,
        args.cycle_limit,
    )?;
    std::io::stdout().write_all(&outcome.uart)?;
    std::io::stdout().flush()?;
    if args.profile {
        eprintln!("{}", tables::profile("Function", &outcome.profile));
    }
    outcome.result?;
    eprintln!(
        "Halted after {} simulated cycles, with a peak stack of {} bytes",
        outcome.cycles, outcome.stack
    );
    Ok(())
}

pub(crate) fn from_reset(
    elf: &Elf,
    device: Option<&str>,
    input: &[u8],
    cycle_limit: u64,
) -> Result<Outcome> {
    let unknown = |name, names: Vec<&str>| {
        anyhow!(
            "this firmware cannot run on `{name}`; choose from {}",
            names.join(", ")
        )
    };
    match elf.cpu {
        Cpu::Msp430 => {
            let name = device.unwrap_or("f5529");
            let device = Device::by_name(name).ok_or_else(|| {
                unknown(name, Device::ALL.iter().map(|device| device.name).collect())
            })?;
            let machine = Machine::new(&device, &Image::parse(&elf.bytes)?);
            let mut machine = machine.with_context(|| {
                format!("cannot load it on the {name}; --device chooses another part")
            })?;
            machine.feed_uart(input);
            machine.start_profile();
            let result = machine.run(cycle_limit).map(drop).map_err(Into::into);
            let (cycles, stack) = (machine.cycles(), machine.peak_stack().into());
            Ok(Outcome {
                uart: machine.take_uart(),
                cycles,
                stack,
                profile: machine.take_profile(),
                result,
            })
        }
        Cpu::Avr => {
            let name = device.unwrap_or("atmega328p");
            let parts: Vec<_> = target::ALL
                .iter()
                .filter(|target| target.cpu == Cpu::Avr)
                .map(|target| target.part)
                .collect();
            ensure!(parts.contains(&name), unknown(name, parts));
            ensure!(input.is_empty(), "--input is only for the MSP430");
            setup::targets([target::AVR])?;
            let mut simavr = Simavr::start(name, elf)?;
            let run = simavr.execute(
                None,
                &Watch {
                    cycle_limit,
                    stack_limit: simavr.free_ram.start,
                    ..Watch::default()
                },
            )?;
            let result = run.fault.map_or(Ok(()), |fault| Err(anyhow!(fault)));
            Ok(Outcome {
                uart: run.uart,
                cycles: run.cycles,
                stack: run.stack,
                profile: simavr.take_profile()?,
                result,
            })
        }
        Cpu::CortexM0 => bail!("only MSP430 and AVR firmware runs here; use QEMU for an Arm image"),
    }
}
