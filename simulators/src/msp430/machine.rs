//! The host's view of a running chip.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::Uses;
use crate::msp430::cpu::{Activity, CONSTANTS, CPUOFF, Cpu, GIE, PC, RESET_VECTOR, RESULT, SP, SR};
use crate::msp430::fault::{Outcome, stop};
use crate::msp430::hint::hint;
use crate::msp430::memory::{AddressMap, Memory, address_map};
use crate::msp430::trace::{Step, Trace};
use crate::msp430::value::Value;
use crate::msp430::{Cause, Device, Fault, Image, ImageError, Leak, Location};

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

/// Registers, memory and peripherals. The host's accesses take no time and cannot fault, and what
/// it writes is public.
impl Machine {
    /// Reads R0 to R15.
    pub fn register(&self, n: usize) -> u16 {
        self.cpu.registers[n].bits
    }

    /// Whether GIE is set.
    pub fn has_interrupts_enabled(&self) -> bool {
        self.register(SR) & GIE != 0
    }

    /// Writes R0 to R15.
    pub fn set_register(&mut self, n: usize, value: u16) {
        match n {
            // An overflow is reported when the firmware next moves the pointer.
            SP => _ = self.cpu.move_stack(Value::public(value)),
            CONSTANTS => {}
            _ => self.cpu.registers[n] = Value::public(value),
        }
    }

    /// Reads memory, or registers without behaviour such as the ports'.
    ///
    /// # Panics
    ///
    /// If the range passes the end of the address space, as for the methods below.
    pub fn read(&self, address: u16, length: usize) -> &[u8] {
        &self.cpu.memory.bytes[address.into()..][..length]
    }

    /// Writes memory, flash included.
    pub fn write(&mut self, address: u16, bytes: &[u8]) {
        self.cpu.memory.bytes[address.into()..][..bytes.len()].copy_from_slice(bytes);
        self.cpu.memory.secret[address.into()..][..bytes.len()].fill(0);
    }

    /// Takes what the firmware has sent on the board's UART.
    pub fn take_uart(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.cpu.memory.peripherals.uart.wires.sent)
    }

    /// Queues bytes for the firmware to receive, none before it has read the one before.
    pub fn feed_uart(&mut self, bytes: &[u8]) {
        self.cpu
            .memory
            .peripherals
            .uart
            .feed(bytes, self.cpu.cycles);
    }

    /// Says that more bytes may be fed later, so that firmware which sleeps until one comes has not halted.
    pub fn expect_input(&mut self) {
        self.cpu.memory.peripherals.uart.wires.expects_input = true;
    }

    /// Adds `extra_cycles` to every operation of the AES module.
    pub fn set_aes_latency(&mut self, extra_cycles: i32) {
        if let Some(aes) = &mut self.cpu.memory.peripherals.aes {
            aes.extra_latency = extra_cycles;
        }
    }

    /// Puts code memory behind an empty cache with so many wait states, even on a part that has
    /// flash. That lasts until a reset, or a write to the FRAM controller.
    pub fn set_wait_states(&mut self, wait_states: u8) {
        self.cpu.memory.set_wait_states(wait_states);
    }

    /// Whether the AES module holds a key, or part of one.
    pub fn aes_holds_key(&self) -> bool {
        self.cpu
            .memory
            .peripherals
            .aes
            .as_ref()
            .is_some_and(|aes| aes.holds_key())
    }

    /// Whether anything that derives from a secret could be read back from the multiplier.
    pub fn multiplier_holds_secret(&self) -> bool {
        self.cpu
            .memory
            .peripherals
            .multiplier
            .as_ref()
            .is_some_and(|multiplier| multiplier.holds_secret())
    }
}

/// Measuring and checking.
impl Machine {
    /// The cycles in a second, as the timers count it now. Only an FR2xx's clock registers change it.
    pub fn frequency(&self) -> u32 {
        self.cpu.memory.peripherals.periods().mclk_hz
    }

    /// The cycles so far in which the CPU was on.
    pub fn cycles_awake(&self) -> u64 {
        self.cpu.cycles - self.cpu.cycles_asleep
    }

    /// MCLK cycles so far, those spent asleep included.
    pub fn cycles(&self) -> u64 {
        self.cpu.cycles
    }

    /// The most bytes of stack that have been in use.
    pub fn peak_stack(&self) -> u16 {
        self.cpu.stack.highest.saturating_sub(self.cpu.stack.lowest)
    }

    /// Makes a stack pointer below `lowest` a fault. The limit starts at the end of the image's
    /// variables, or else at the start of RAM.
    pub fn set_stack_limit(&mut self, lowest: u16) {
        self.cpu.stack.limit = lowest;
    }

    /// Makes any read or write in `ranges` a fault, in place of the ranges given before.
    pub fn forbid(&mut self, ranges: &[Range<u16>]) {
        self.cpu.memory.forbid(ranges);
    }

    /// Lets the run go on past two kinds of fault. A word access at an odd address uses the even
    /// one below, as on silicon, and a register that is not simulated keeps what is written to it.
    pub fn tolerate(&mut self) {
        self.cpu.tolerated.get_or_insert_default();
    }

    /// The faults that were tolerated: one for each odd instruction, and one for each register.
    pub fn tolerated(&self) -> Vec<Fault> {
        let faults = self.cpu.tolerated.iter().flatten();
        faults
            .map(|&(cause, instruction)| self.fault_at(cause, instruction))
            .collect()
    }

    /// Marks what these bytes hold now as secret.
    pub fn mark_secret(&mut self, address: u16, length: usize) {
        self.cpu.memory.secret[address.into()..][..length].fill(0xFF);
    }

    /// Makes whatever the firmware reads from these bytes secret, whoever wrote it and whenever.
    pub fn keep_secret(&mut self, address: u16, length: usize) {
        self.cpu.memory.keep_secret(address, length);
    }

    /// Whether the firmware has read this byte since [`Self::keep_secret`].
    pub fn has_read_secret(&self, address: u16) -> bool {
        self.cpu.memory.has_read_secret(address)
    }

    /// Takes what has been done with secrets since the last call.
    pub fn take_uses(&mut self) -> Uses {
        let instructions = (0..).zip(self.cpu.has_computed.iter_mut());
        Uses {
            computations: instructions
                .filter_map(|(address, has)| std::mem::take(has).then_some(address))
                .collect(),
            has_output: std::mem::take(&mut self.cpu.has_output),
            verdicts: std::mem::take(&mut self.cpu.verdicts),
        }
    }

    /// Whether any bit of these bytes derives from a secret.
    pub fn is_secret(&self, address: u16, length: usize) -> bool {
        self.cpu.memory.secret[address.into()..][..length]
            .iter()
            .any(|&bits| bits != 0)
    }

    /// Makes R12 public whenever `function` returns. Leaks inside it are still reported.
    pub fn declassify_result_of(&mut self, function: u16) {
        if !self.cpu.declassifiers.contains(&function) {
            self.cpu.declassifiers.push(function);
        }
    }

    /// Takes the leaks found since the last call: each place once, in the order of discovery.
    pub fn take_leaks(&mut self) -> Vec<Leak> {
        self.cpu.leaks.take(&self.image)
    }

    /// Raises a maskable interrupt through the vector at `vector_address`, `period` cycles from
    /// now and from each return of its handler. It does not keep the firmware from halting.
    pub fn interrupt_every(&mut self, period: Option<u32>, vector_address: u16) {
        self.cpu.interrupt_every(period, vector_address);
    }

    /// Says whether [`Self::call`] records its steps.
    pub fn set_tracing(&mut self, is_on: bool) {
        self.is_tracing = is_on;
    }

    /// Takes the steps of the last call.
    pub fn take_trace(&mut self) -> Vec<Step> {
        std::mem::take(&mut self.steps)
    }

    /// Starts a new profile.
    pub fn start_profile(&mut self) {
        self.profile = Some(address_map(0));
    }

    /// The address of each instruction that has run since the profile was started.
    pub fn coverage(&self) -> impl Iterator<Item = u16> {
        let cycles = self.profile.iter().flat_map(|profile| profile.iter());
        (0..=u16::MAX)
            .zip(cycles)
            .filter_map(|(address, &cycles)| (cycles > 0).then_some(address))
    }

    /// Ends the profile, and gives the cycles spent in each function itself, largest first.
    pub fn take_profile(&mut self) -> Vec<(String, u64)> {
        let Some(profile) = self.profile.take() else {
            return Vec::new();
        };
        let mut totals = BTreeMap::new();
        for (address, &cycles) in (0..=u16::MAX)
            .zip(profile.iter())
            .filter(|(_, cycles)| **cycles > 0)
        {
            let name = self
                .image
                .symbol_at(address)
                .map_or("(no symbol)", |symbol| &symbol.name);
            *totals.entry(name).or_insert(0) += cycles;
        }
        let mut totals: Vec<_> = totals
            .into_iter()
            .map(|(name, cycles)| (name.to_owned(), cycles))
            .collect();
        totals.sort_by_key(|&(_, cycles)| std::cmp::Reverse(cycles));
        totals
    }
}
