//! The host's view of a running chip.

mod measuring;
mod state;

use crate::msp430::cpu::{Activity, CPUOFF, Cpu, PC, RESET_VECTOR, RESULT, SP, SR};
use crate::msp430::fault::{Outcome, stop};
use crate::msp430::hint::hint;
use crate::msp430::memory::{AddressMap, Memory};
use crate::msp430::trace::{Step, Trace};
use crate::msp430::{Cause, Device, Fault, Image, ImageError, Location};

/// Firmware that has stopped for good.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Halt {
    /// The instruction that jumps to itself, or that switched the CPU off.
    pub location: Location,
    /// Whether the CPU is off.
    pub is_asleep: bool,
}

/// What [`Machine::call`] measured.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Call {
    /// From `CALL #function` to `RET`, both included.
    pub cycles: u64,
    /// The most bytes in use below the starting stack pointer, the return address included.
    pub stack: u16,
    /// R12 after the return.
    pub result: u16,
}

/// A chip with firmware in it.
pub struct Machine {
    cpu: Cpu,
    device: Device,
    image: Image,
    /// Cycles by the address of the instruction.
    profile: Option<AddressMap<u64>>,
    is_tracing: bool,
    steps: Vec<Step>,
}

/// Running.
impl Machine {
    /// Programs a chip and switches it on.
    ///
    /// # Errors
    ///
    /// If the image does not fit the device's memory, or has no reset vector.
    pub fn new(device: &Device, image: &Image) -> Result<Self, ImageError> {
        let memory = Memory::new(device, image)?;
        let start = memory.word(RESET_VECTOR);
        if !memory.holds_code(start) {
            return Err(ImageError::NoResetVector(start));
        }
        let cpu = Cpu::new(device, memory, image.end_of_statics(&device.ram));
        Ok(Self {
            cpu,
            device: device.clone(),
            image: image.clone(),
            profile: None,
            is_tracing: false,
            steps: Vec::new(),
        })
    }

    /// Switches the power off and on. Flash and FRAM keep their contents, the cycle count goes
    /// on, and [`Self::interrupt_every`] is cancelled.
    pub fn reset(&mut self) {
        self.cpu.memory.power_cycle(&self.device, self.cpu.cycles);
        self.cpu.reset();
    }

    /// Runs until the firmware halts: it jumps to itself or switches the CPU off, and no
    /// interrupt could wake it.
    ///
    /// # Errors
    ///
    /// On any [`Fault`]. After [`Cause::CycleLimit`], which counts from this call, the run can
    /// be continued.
    pub fn run(&mut self, cycle_limit: u64) -> Result<Halt, Fault> {
        self.advance(cycle_limit, |_| false)
            .map_err(|cause| self.fault(*cause))?;
        Ok(self.halt())
    }

    /// As [`Self::run`], but gives `None` once the UART has sent this many more lines or bytes.
    ///
    /// # Errors
    ///
    /// As for [`Self::run`].
    pub fn run_for_output(
        &mut self,
        cycle_limit: u64,
        lines: Option<u32>,
        bytes: Option<u32>,
    ) -> Result<Option<Halt>, Fault> {
        let goal =
            |sent: u64, more: Option<u32>| more.map_or(u64::MAX, |more| sent + u64::from(more));
        let wires = &self.cpu.memory.peripherals.uart.wires;
        let (lines, bytes) = (goal(wires.lines_sent, lines), goal(wires.bytes_sent, bytes));
        let activity = self.advance(cycle_limit, |cpu| {
            let wires = &cpu.memory.peripherals.uart.wires;
            wires.lines_sent >= lines || wires.bytes_sent >= bytes
        });
        let activity = activity.map_err(|cause| self.fault(*cause))?;
        Ok((activity == Activity::Halted).then(|| self.halt()))
    }

    /// Runs until `is_breakpoint` accepts the address of the next instruction, which gives `None`,
    /// or until the firmware halts. At least one instruction runs.
    ///
    /// # Errors
    ///
    /// As for [`Self::run`].
    pub fn run_until(
        &mut self,
        cycle_limit: u64,
        is_breakpoint: &mut dyn FnMut(u16) -> bool,
    ) -> Result<Option<Halt>, Fault> {
        let activity = self
            .advance(cycle_limit, |cpu| is_breakpoint(cpu.pc()))
            .map_err(|cause| self.fault(*cause))?;
        Ok((activity == Activity::Halted).then(|| self.halt()))
    }

    /// Runs one instruction or enters one interrupt handler, after sleeping if the CPU is off.
    ///
    /// # Errors
    ///
    /// On any [`Fault`].
    pub fn step(&mut self) -> Result<(), Fault> {
        self.run_until(u64::MAX, &mut |_| true).map(drop)
    }

    /// Calls a function as a debugger would, on the present stack and with `arguments` in R12
    /// onwards. Afterwards the machine is back where it was halted, and the other registers
    /// are as the function left them.
    ///
    /// # Errors
    ///
    /// On any [`Fault`], or if the function halts.
    ///
    /// # Panics
    ///
    /// If there are more than four arguments.
    pub fn call(
        &mut self,
        function: u16,
        arguments: &[u16],
        cycle_limit: u64,
    ) -> Result<Call, Fault> {
        assert!(arguments.len() <= 4, "only R12 to R15 hold arguments");
        for (index, &argument) in arguments.iter().enumerate() {
            self.set_register(RESULT + index, argument);
        }
        let (pc, sp, start) = (self.register(PC), self.register(SP), self.cpu.cycles);
        let asleep = self.register(SR) & CPUOFF;
        self.cpu.registers[SR].bits &= !CPUOFF;
        let lowest_before = std::mem::replace(&mut self.cpu.stack.lowest, sp);

        let mut trace = self.is_tracing.then(|| Trace::new(&self.cpu));

        let outcome = self.cpu.call_from_host(function).and_then(|()| {
            if let Some(trace) = &mut trace {
                self.cpu.instruction = function;
                trace.record(&self.cpu);
            }
            self.charge(function, start);
            let has_returned = |cpu: &Cpu| cpu.pc() == pc && cpu.registers[SP].bits == sp;
            let activity = match &mut trace {
                None => self.advance(cycle_limit, has_returned)?,
                Some(trace) => self.advance(cycle_limit, |cpu| {
                    trace.record(cpu);
                    has_returned(cpu)
                })?,
            };
            match activity {
                Activity::Halted => stop(Cause::NoReturn),
                _ => Ok(()),
            }
        });
        self.steps = trace.map(|trace| trace.steps).unwrap_or_default();
        let stack = sp - self.cpu.stack.lowest;
        self.cpu.stack.lowest = self.cpu.stack.lowest.min(lowest_before);
        outcome.map_err(|cause| self.fault(*cause))?;
        self.cpu.registers[SR].bits |= asleep;
        Ok(Call {
            cycles: self.cpu.cycles - start,
            stack,
            result: self.register(RESULT),
        })
    }

    /// Runs until `is_done` holds after an instruction or an interrupt's entry, or until a halt.
    fn advance(
        &mut self,
        cycle_limit: u64,
        mut is_done: impl FnMut(&Cpu) -> bool,
    ) -> Outcome<Activity> {
        let deadline = self.cpu.cycles.saturating_add(cycle_limit);
        self.cpu.request_attention();
        loop {
            let (address, start) = (self.cpu.pc(), self.cpu.cycles);
            if self.cpu.needs_attention() {
                if start >= deadline {
                    return stop(Cause::CycleLimit(cycle_limit));
                }
                match self.cpu.attend(deadline)? {
                    Activity::Execute => {}
                    Activity::Halted => return Ok(Activity::Halted),
                    Activity::Waited => {
                        self.charge(self.cpu.pc(), start);
                        if self.cpu.pc() != address && is_done(&self.cpu) {
                            return Ok(Activity::Waited);
                        }
                        continue;
                    }
                }
            }
            self.cpu.step()?;
            self.charge(address, start);
            if is_done(&self.cpu) {
                return Ok(Activity::Execute);
            }
        }
    }

    /// Adds the cycles since `start` to the profile.
    #[inline(always)]
    fn charge(&mut self, address: u16, start: u64) {
        if let Some(profile) = &mut self.profile {
            profile[usize::from(address)] += self.cpu.cycles - start;
        }
    }

    fn fault(&self, cause: Cause) -> Fault {
        self.fault_at(cause, self.cpu.instruction)
    }

    fn fault_at(&self, cause: Cause, instruction: u16) -> Fault {
        Fault {
            cause,
            location: self.image.locate(instruction),
            hint: hint(cause, &self.device),
        }
    }

    fn halt(&self) -> Halt {
        Halt {
            location: self.image.locate(self.cpu.instruction),
            is_asleep: self.register(SR) & CPUOFF != 0,
        }
    }
}
