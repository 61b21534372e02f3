//! Runs anyone's firmware from reset until it halts.

use std::borrow::Borrow;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};

use crate::board::{Cpu, Part, linked_part};
use crate::chip::{Avr, Chip, Msp430, Pause, Stretch, avr_memory, msp430_memory};
use crate::memory_file::Memory;
use cipher16_simulators::avr::{self, Simavr};
use cipher16_simulators::elf::Elf;
use cipher16_simulators::msp430::{Device, Image, Machine};

/// What the firmware finds when it starts, and how long it may run.
#[derive(Clone, Copy, Default)]
pub struct Start<'a> {
    /// By default, the part that the firmware is linked for.
    pub device: Option<&'a str>,
    /// What its UART receives.
    pub input: &'a [u8],
    /// Its non-volatile memory, as an earlier run left it.
    pub memory: Option<&'a [u8]>,
    pub cycle_limit: u64,
    /// After each line from the UART, the limit moves to this many cycles later.
    pub cycles_per_line: Option<u64>,
    /// End the run, without an error, once the UART has sent this many lines.
    pub lines: Option<u32>,
    /// Likewise for bytes.
    pub bytes: Option<u32>,
    /// End the run, without an error, after this many cycles.
    pub cycles: Option<u64>,
    /// Whether more input may come while it runs.
    pub expects_input: bool,
}

/// What it leaves behind.
pub struct Outcome {
    pub uart: Vec<u8>,
    /// Its non-volatile memory, as a file for `--memory`. Information memory or EEPROM comes first.
    pub memory: Vec<u8>,
    /// Whether the board's LED is on: P1.0, or PB5 of an ATmega328P, or PB1 of an ATtiny85.
    pub led: bool,
    pub cycles: u64,
    /// The cycles in which the CPU did not sleep.
    pub awake: u64,
    pub stack: u32,
    pub profile: Vec<(String, u64)>,
    pub has_halted: bool,
    /// What stopped it, unless it halted or came to an end that was asked for.
    pub result: Result<()>,
}

/// Why a run is over.
pub(crate) enum Ending {
    Halted,
    Lines,
    Bytes,
    Cycles,
    Fault(anyhow::Error),
}

/// A run that goes on a stretch at a time.
pub(crate) struct Running<'a> {
    pub(crate) chip: Box<dyn Chip + 'a>,
    pub(crate) ending: Option<Ending>,
    /// Why the firmware may be for another part.
    pub(crate) doubt: Option<String>,
    /// The limits, of which `lines` and `bytes` count down.
    start: Start<'a>,
    programmed: Memory,
}

impl Running<'_> {
    /// Runs for at most so long, or until the UART has sent a line. Gives what it sent.
    pub(crate) fn advance(&mut self, time: Duration, pauses_at_line: bool) -> Result<Vec<u8>> {
        let Start {
            cycle_limit,
            cycles,
            lines,
            bytes,
            ..
        } = self.start;
        let last_cycle = cycle_limit.min(cycles.unwrap_or(u64::MAX));
        let cycles_left = last_cycle.saturating_sub(self.chip.cycles());
        let (sent, pause) = self.chip.advance(&Stretch {
            cycles: cycles_left.min((time.as_secs_f64() * f64::from(self.chip.frequency())) as u64),
            lines: if pauses_at_line { Some(1) } else { lines },
            bytes,
        })?;

        let lines_sent = sent.iter().filter(|&&byte| byte == b'\n').count();
        self.start.lines = lines.map(|left| left.saturating_sub(lines_sent as u32));
        self.start.bytes = bytes.map(|left| left.saturating_sub(sent.len() as u32));
        let renewal = self.start.cycles_per_line.filter(|_| lines_sent > 0);
        if let Some(more) = renewal {
            self.start.cycle_limit = self.chip.cycles() + more;
        }
        self.ending = match pause {
            Pause::Fault(fault) => Some(self.failure(fault)),
            Pause::Halted => Some(Ending::Halted),
            _ if self.start.lines == Some(0) => Some(Ending::Lines),
            _ if self.start.bytes == Some(0) => Some(Ending::Bytes),
            _ if self.chip.cycles() < last_cycle || renewal.is_some() => None,
            _ if cycles == Some(last_cycle) => Some(Ending::Cycles),
            Pause::EnoughOutput => None,
            Pause::OutOfCycles(location) => Some(self.failure(anyhow!(
                "still running after the limit of {cycle_limit} cycles, at {location}"
            ))),
        };
        Ok(sent)
    }

    fn failure(&self, fault: anyhow::Error) -> Ending {
        Ending::Fault(match &self.doubt {
            Some(doubt) => anyhow!("{doubt}.\nThe run failed: {fault}"),
            None => fault,
        })
    }

    /// The simulated time since the reset.
    pub(crate) fn time(&self) -> Duration {
        Duration::from_secs_f64(self.chip.cycles() as f64 / f64::from(self.chip.frequency()))
    }

    /// Its non-volatile memory, as a file for `--memory`.
    pub(crate) fn memory_file(&mut self) -> Result<Vec<u8>> {
        Ok(self.programmed.file(&self.chip.memory()?))
    }
}

impl<'a> Start<'a> {
    pub fn run(&self, elf: &impl Borrow<Elf>) -> Result<Outcome> {
        let (mut running, mut uart) = (self.begin(elf.borrow())?, Vec::new());
        while running.ending.is_none() {
            uart.extend(running.advance(Duration::MAX, false)?);
        }
        Ok(Outcome {
            uart,
            memory: running.memory_file()?,
            led: running.chip.is_led_on(),
            cycles: running.chip.cycles(),
            awake: running.chip.cycles_awake(),
            stack: running.chip.peak_stack(),
            profile: running.chip.take_profile()?,
            has_halted: matches!(running.ending, Some(Ending::Halted)),
            result: match running.ending {
                Some(Ending::Fault(fault)) => Err(fault),
                _ => Ok(()),
            },
        })
    }

    pub(crate) fn begin(self, elf: &'a Elf) -> Result<Running<'a>> {
        let mut doubt = None;
        let (chip, programmed): (Box<dyn Chip>, _) = match elf.cpu {
            Cpu::Msp430 => {
                let image = Image::parse(&elf.bytes)?;
                let device = self.msp430_device(elf)?.unwrap_or(Device::F5529);
                let (machine, programmed) = self.msp430(elf, &image, &device)?;
                doubt = linked_part::doubt(elf, &device);
                (Box::new(Msp430 { machine, device }), programmed)
            }
            Cpu::Avr => {
                let (simavr, programmed) = self.avr(elf)?;
                (Box::new(Avr::new(simavr, self.expects_input)), programmed)
            }
            Cpu::CortexM0 => {
                bail!("only MSP430 and AVR firmware runs here; use QEMU for an Arm image")
            }
        };
        Ok(Running {
            chip,
            ending: None,
            doubt,
            start: self,
            programmed,
        })
    }

    /// The part that was named, or else the one that the image is linked for, if that can be told.
    pub(crate) fn msp430_device(&self, elf: &Elf) -> Result<Option<Device>> {
        Ok(match self.device {
            Some(name) => Device::by_name(Part::by_name(name, Cpu::Msp430)?.name),
            None => linked_part::msp430(elf),
        })
    }

    /// A chip that is ready to run, and its memory as it was programmed.
    pub(crate) fn msp430(
        &self,
        elf: &Elf,
        image: &Image,
        device: &Device,
    ) -> Result<(Machine, Memory)> {
        let mut machine = Machine::new(device, image).with_context(|| {
            let cause = linked_part::doubt(elf, device);
            cause.unwrap_or_else(|| format!("cannot load it on the {}", device.name))
        })?;
        let programmed = msp430_memory(&machine, device);
        if let Some(file) = self.memory {
            let memory = programmed.restored(file, elf)?;
            machine.write(*device.information.start(), &memory.data);
            machine.write(*device.code.start(), &memory.main);
            // The reset vector may be among what was kept.
            machine.reset();
        }
        machine.feed_uart(self.input);
        if self.expects_input {
            machine.expect_input();
        }
        machine.start_profile();
        Ok((machine, programmed))
    }

    /// A chip that is ready to run, and its memory as it was programmed.
    pub(crate) fn avr<'e>(&self, elf: &'e Elf) -> Result<(Simavr<'e>, Memory)> {
        let part = match (&elf.part, self.device) {
            (Some(part), named) => named
                .map_or(Ok(()), |name| linked_part::ensure_named(elf, name))
                .map(|()| &**part)?,
            (None, named) => Part::by_name(named.unwrap_or("atmega328p"), Cpu::Avr)?.name,
        };
        let mut simavr = Simavr::start(part, elf)?;
        let programmed = avr_memory(&mut simavr)?;
        if let Some(file) = self.memory {
            let memory = programmed.restored(file, elf)?;
            simavr.write(avr::EEPROM, &memory.data)?;
            simavr.write(0, &memory.main)?;
        }
        ensure!(
            (self.input.is_empty() && !self.expects_input)
                || simavr.chip.uart_data.is_some()
                || matches!(part, "attiny25" | "attiny45" | "attiny85"),
            "the {part} has no UART 0 for --input or --uart"
        );
        simavr.feed_uart(self.input)?;
        Ok((simavr, programmed))
    }
}
