//! The two simulators, as a run from reset sees them.

use anyhow::{Result, anyhow};
use cipher16_simulators::avr::{self, Limits, Simavr, Stop};
use cipher16_simulators::msp430::{Cause, Device, Machine};

use crate::memory_file::Memory;

/// How far to run: until any of these is reached.
pub(crate) struct Stretch {
    pub(crate) cycles: u64,
    pub(crate) lines: Option<u32>,
    pub(crate) bytes: Option<u32>,
}

/// Why a stretch has ended.
pub(crate) enum Pause {
    Halted,
    EnoughOutput,
    /// With the place in the firmware.
    OutOfCycles(String),
    Fault(anyhow::Error),
}

pub(crate) trait Chip {
    /// Runs on, and gives what the UART has sent.
    fn advance(&mut self, stretch: &Stretch) -> Result<(Vec<u8>, Pause)>;
    fn feed_uart(&mut self, bytes: &[u8]) -> Result<()>;
    fn memory(&mut self) -> Result<Memory>;
    fn take_profile(&mut self) -> Result<Vec<(String, u64)>>;
    fn frequency(&self) -> u32;
    fn cycles(&self) -> u64;
    fn cycles_awake(&self) -> u64;
    fn peak_stack(&self) -> u32;
    fn is_led_on(&self) -> bool;
}

pub(crate) struct Msp430 {
    pub(crate) machine: Machine,
    pub(crate) device: Device,
}

impl Chip for Msp430 {
    fn advance(&mut self, stretch: &Stretch) -> Result<(Vec<u8>, Pause)> {
        let pause = match self
            .machine
            .run_for_output(stretch.cycles, stretch.lines, stretch.bytes)
        {
            Ok(Some(_)) => Pause::Halted,
            Ok(None) => Pause::EnoughOutput,
            Err(fault) if matches!(fault.cause, Cause::CycleLimit(_)) => {
                Pause::OutOfCycles(fault.location.to_string())
            }
            Err(fault) => Pause::Fault(fault.into()),
        };
        Ok((self.machine.take_uart(), pause))
    }

    fn feed_uart(&mut self, bytes: &[u8]) -> Result<()> {
        self.machine.feed_uart(bytes);
        Ok(())
    }

    fn memory(&mut self) -> Result<Memory> {
        Ok(msp430_memory(&self.machine, &self.device))
    }

    fn take_profile(&mut self) -> Result<Vec<(String, u64)>> {
        Ok(self.machine.take_profile())
    }

    fn frequency(&self) -> u32 {
        self.machine.frequency()
    }

    fn cycles(&self) -> u64 {
        self.machine.cycles()
    }

    fn cycles_awake(&self) -> u64 {
        self.machine.cycles_awake()
    }

    fn peak_stack(&self) -> u32 {
        self.machine.peak_stack().into()
    }

    fn is_led_on(&self) -> bool {
        let p1out = if self.device.name == "g2553" {
            0x0021
        } else {
            0x0202
        };
        self.machine.read(p1out, 1)[0] & 0x01 != 0
    }
}

pub(crate) fn msp430_memory(machine: &Machine, device: &Device) -> Memory {
    let start = *device.code.start();
    Memory {
        data: machine
            .read(*device.information.start(), device.information.len())
            .into(),
        main: machine.read(start, (start..=u16::MAX).len()).into(),
        start: start.into(),
    }
}

/// simavr, with the totals of its stretches.
pub(crate) struct Avr<'a> {
    simavr: Simavr<'a>,
    expects_input: bool,
    cycles: u64,
    cycles_asleep: u64,
    peak_stack: u32,
    is_led_on: bool,
}

impl<'a> Avr<'a> {
    pub(crate) fn new(simavr: Simavr<'a>, expects_input: bool) -> Self {
        Self {
            simavr,
            expects_input,
            cycles: 0,
            cycles_asleep: 0,
            peak_stack: 0,
            is_led_on: false,
        }
    }
}

impl Chip for Avr<'_> {
    fn advance(&mut self, stretch: &Stretch) -> Result<(Vec<u8>, Pause)> {
        let limits = Limits {
            cycles: stretch.cycles,
            stack: self.simavr.free_ram.start,
            lines: stretch.lines,
            bytes: stretch.bytes,
            expects_input: self.expects_input,
            interrupt: None,
        };
        let run = self.simavr.execute(None, &limits, None, None)?;
        let (port_b, pin) = match &*self.simavr.chip.name {
            "attiny85" | "attiny45" => (0x38, 1 << 1),
            "atmega328p" | "atmega1284p" => (0x25, 1 << 5),
            _ => (0, 0),
        };
        self.is_led_on = run.registers[port_b] & pin != 0;
        self.cycles += run.cycles;
        self.cycles_asleep += run.cycles_asleep;
        self.peak_stack = self.peak_stack.max(run.stack);
        let location = || self.simavr.elf.location(run.pc);
        let pause = match run.stop {
            Stop::Halted => Pause::Halted,
            Stop::EnoughOutput => Pause::EnoughOutput,
            Stop::CycleLimit => Pause::OutOfCycles(location().to_string()),
            Stop::Fault(cause) => Pause::Fault(anyhow!("{cause}, at {}", location())),
        };
        Ok((run.uart, pause))
    }

    fn feed_uart(&mut self, bytes: &[u8]) -> Result<()> {
        self.simavr.feed_uart(bytes)
    }

    fn memory(&mut self) -> Result<Memory> {
        avr_memory(&mut self.simavr)
    }

    fn take_profile(&mut self) -> Result<Vec<(String, u64)>> {
        self.simavr.take_profile()
    }

    fn frequency(&self) -> u32 {
        self.simavr.chip.frequency
    }

    fn cycles(&self) -> u64 {
        self.cycles
    }

    fn cycles_awake(&self) -> u64 {
        self.cycles - self.cycles_asleep
    }

    fn peak_stack(&self) -> u32 {
        self.peak_stack
    }

    fn is_led_on(&self) -> bool {
        self.is_led_on
    }
}

pub(crate) fn avr_memory(simavr: &mut Simavr<'_>) -> Result<Memory> {
    Ok(Memory {
        data: simavr.read(avr::EEPROM..avr::EEPROM + simavr.chip.eeprom_size)?,
        main: simavr.read(0..simavr.chip.flash_size)?,
        start: 0,
    })
}
