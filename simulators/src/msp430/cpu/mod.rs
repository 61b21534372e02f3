//! The CPU: its registers, and its side of the bus.

mod alu;
mod base;
mod events;
mod extended;
mod operand;
mod timing;

pub(crate) use base::jump_distance;
pub(crate) use events::Activity;
pub(crate) use operand::Mode;

use crate::msp430::cache::Cache;
use crate::msp430::fault::{Outcome, stop};
use crate::msp430::memory::{AddressMap, Memory, address_map};
use crate::msp430::peripherals::{Access, Role};
use crate::msp430::secrets::LeakLog;
use crate::msp430::value::{Value, Width};
use crate::msp430::{Cause, Core, Device, LeakKind};

pub(crate) const PC: usize = 0;
pub(crate) const SP: usize = 1;
pub(crate) const SR: usize = 2;
/// R3 generates constants, and ignores writes.
pub(crate) const CONSTANTS: usize = 3;
/// R12 holds a function's first argument, and then its result.
pub(crate) const RESULT: usize = 12;

pub(crate) const GIE: u16 = 0x0008;
pub(crate) const CPUOFF: u16 = 0x0010;
pub(crate) const RESET_VECTOR: u16 = 0xFFFE;

/// The range that the stack pointer has covered, and how low it may go.
pub(crate) struct Stack {
    pub(crate) highest: u16,
    pub(crate) lowest: u16,
    pub(crate) limit: u16,
}

pub(crate) struct Cpu {
    pub(crate) registers: [Value; 16],
    pub(crate) cycles: u64,
    pub(crate) cycles_asleep: u64,
    /// The address of the instruction that is running, or that ran last.
    pub(crate) instruction: u16,
    pub(crate) memory: Memory,
    pub(crate) stack: Stack,
    pub(crate) leaks: LeakLog,
    /// For each instruction, whether it has computed on a secret.
    pub(crate) has_computed: AddressMap<bool>,
    pub(crate) has_output: bool,
    pub(crate) verdicts: u32,
    /// The faults that did not stop the run, and their instructions; `None` if all do.
    pub(crate) tolerated: Option<Vec<(Cause, u16)>>,
    /// Functions whose result is public.
    pub(crate) declassifiers: Vec<u16>,
    /// For each of those that is running, where its return address is.
    declassifying: Vec<u16>,
    core: Core,
    has_cpu46: bool,
    timing: timing::Timing,
    ticker: Option<events::Ticker>,
    /// For this many more instruction boundaries, GIE acts as it did before it was changed.
    gie_lag: u8,
    is_spinning: bool,
}

impl Cpu {
    pub(crate) fn new(device: &Device, memory: Memory, stack_limit: u16) -> Self {
        let core = device.core;
        let mut cpu = Self {
            registers: Default::default(),
            cycles: 0,
            cycles_asleep: 0,
            instruction: 0,
            memory,
            stack: Stack {
                highest: 0,
                lowest: u16::MAX,
                limit: stack_limit,
            },
            leaks: LeakLog::new(),
            has_computed: address_map(false),
            has_output: false,
            verdicts: 0,
            tolerated: None,
            declassifiers: Vec::new(),
            declassifying: Vec::new(),
            core,
            has_cpu46: !device.is_f5xx(),
            timing: timing::Timing::of(core),
            ticker: None,
            gie_lag: 0,
            is_spinning: false,
        };
        cpu.reset();
        cpu
    }

    pub(crate) fn reset(&mut self) {
        self.registers = Default::default();
        self.instruction = self.memory.word(RESET_VECTOR);
        self.registers[PC] = Value::public(self.instruction);
        self.declassifying.clear();
        (self.ticker, self.gie_lag, self.is_spinning) = (None, 0, false);
    }

    #[inline(always)]
    pub(crate) fn pc(&self) -> u16 {
        self.registers[PC].bits
    }

    /// Runs one instruction.
    #[inline(always)]
    pub(crate) fn step(&mut self) -> Outcome {
        // A wild jump is the fault of the instruction before, so fetch first.
        let address = self.pc();
        let word = self.fetch()?;
        self.instruction = address;
        self.execute(word)
    }

    #[inline(always)]
    fn fetch(&mut self) -> Outcome<u16> {
        let address = self.pc();
        if !self.memory.holds_uncached_code(address) {
            self.wait_to_fetch(address)?;
        }
        self.registers[PC] = Value::public(address.wrapping_add(2));
        Ok(self.memory.word(address))
    }

    #[cold]
    fn wait_to_fetch(&mut self, address: u16) -> Outcome {
        if !self.memory.holds_code(address) {
            return stop(Cause::NotCode(address));
        }
        self.wait(Cache::read, address);
        Ok(())
    }

    #[inline(always)]
    fn spend(&mut self, cycles: u8) {
        self.cycles += u64::from(cycles);
    }

    /// Spends what the cache charges for an access, if the address is behind it.
    fn wait(&mut self, access: impl FnOnce(&mut Cache, u16) -> u8, address: u16) {
        if self.memory.is_behind_cache(address) {
            let cycles = access(&mut self.memory.cache, address);
            self.spend(cycles);
        }
    }

    #[inline(always)]
    fn leak_if(&mut self, condition: bool, kind: LeakKind) {
        if condition {
            self.leaks.record(kind, self.instruction);
        }
    }

    #[inline(always)]
    fn computes_if(&mut self, condition: bool) {
        self.has_computed[usize::from(self.instruction)] |= condition;
    }

    #[inline(always)]
    fn use_address(&mut self, address: Value) {
        if address.is_secret() {
            let kind = if self.memory.is_ram(address.bits) {
                LeakKind::RamAddress
            } else if self.memory.is_behind_cache(address.bits) {
                LeakKind::CachedAddress
            } else {
                LeakKind::Address
            };
            self.leaks.record(kind, self.instruction);
        }
    }

    #[cold]
    fn give_to_peripheral(&mut self, address: u16) {
        match self.memory.peripherals.role(address) {
            Role::Operand => {}
            Role::Output => self.has_output = true,
            Role::Control => self.leak_if(true, LeakKind::Branch),
        }
    }

    /// Reading a result of the AES module or the multiplier stands for its computation.
    #[cold]
    fn take_from_peripheral(&mut self, address: u16) {
        let role = self.memory.peripherals.role(address);
        self.computes_if(role == Role::Operand);
    }

    /// What is found at a secret address is secret, even in a public table.
    #[inline(always)]
    fn load(&mut self, address: Value, width: Width, time: u64) -> Outcome<Value> {
        self.use_address(address);
        let access = Access {
            address: address.bits,
            width,
            time,
        };
        let value = match self.memory.read_plainly(access) {
            Some(value) => value,
            None => self.load_slowly(access)?,
        };
        if self.memory.is_peripheral(address.bits) && value.is_secret() {
            self.take_from_peripheral(address.bits);
        }
        Ok(value.secret_if(address.is_secret(), width))
    }

    #[inline(always)]
    fn store(&mut self, address: Value, width: Width, value: Value) -> Outcome {
        self.use_address(address);
        if self.memory.is_peripheral(address.bits) && value.is_secret() {
            self.give_to_peripheral(address.bits);
        }
        let access = Access {
            address: address.bits,
            width,
            time: self.cycles,
        };
        let value = value.secret_if(address.is_secret(), width);
        if self.memory.write_plainly(access, value) {
            return Ok(());
        }
        self.store_slowly(access, value)
    }

    #[cold]
    fn load_slowly(&mut self, access: Access) -> Outcome<Value> {
        self.wait(Cache::read, access.address);
        let outcome = self.memory.read(access);
        outcome.or_else(|cause| self.retry(*cause, access, &Memory::read))
    }

    #[cold]
    fn store_slowly(&mut self, access: Access, value: Value) -> Outcome {
        self.wait(Cache::write, access.address);
        let write = move |memory: &mut Memory, access| memory.write(access, value);
        write(&mut self.memory, access).or_else(|cause| self.retry(*cause, access, &write))
    }

    /// Logs a failed access and does what silicon would, if the host has asked for that.
    #[cold]
    fn retry<T>(
        &mut self,
        cause: Cause,
        mut access: Access,
        action: &dyn Fn(&mut Memory, Access) -> Outcome<T>,
    ) -> Outcome<T> {
        let Some(log) = &mut self.tolerated else {
            return stop(cause);
        };
        match cause {
            Cause::OddAccess(_) => access.address &= !1,
            Cause::Unmapped(_) if self.memory.invent_register(access) => {}
            _ => return stop(cause),
        }
        let is_repeat = |(earlier, instruction): &(Cause, u16)| {
            *instruction == self.instruction
                && matches!((earlier, cause), (Cause::OddAccess(_), Cause::OddAccess(_)))
        };
        if !log.iter().any(is_repeat) {
            log.push((cause, self.instruction));
        }
        action(&mut self.memory, access).or_else(|cause| self.retry(*cause, access, action))
    }

    fn push(&mut self, value: Value, width: Width) -> Outcome {
        self.move_stack(self.registers[SP].offset(2u16.wrapping_neg()))?;
        self.store(self.registers[SP], width, value)
    }

    fn pop(&mut self) -> Outcome<Value> {
        let address = self.registers[SP];
        self.registers[SP] = address.offset(2);
        self.load(address, Width::Word, self.cycles)
    }

    #[inline(always)]
    fn flag(&self, index: u32) -> Value {
        self.registers[SR].bit(index)
    }

    /// Sets the flags of an operation, and gives its result.
    #[inline(always)]
    fn apply(&mut self, (result, flags): alu::Output) -> Value {
        if let Some(flags) = flags {
            self.registers[SR] = self.registers[SR]
                .rearrange(|bits| bits & !alu::FLAGS)
                .join(flags);
        }
        result
    }

    #[inline(always)]
    fn write_register(&mut self, register: usize, value: Value) -> Outcome {
        if register <= CONSTANTS {
            return self.write_special_register(register, value);
        }
        self.registers[register] = value;
        Ok(())
    }

    #[inline(never)]
    fn write_special_register(&mut self, register: usize, value: Value) -> Outcome {
        match register {
            PC => self.branch(value),
            SP => self.move_stack(value)?,
            SR => self.write_status(value),
            _ => {}
        }
        Ok(())
    }

    fn branch(&mut self, target: Value) {
        self.leak_if(target.is_secret(), LeakKind::Branch);
        self.registers[PC] = Value::public(target.bits);

        let stack = self.registers[SP].bits;
        while self
            .declassifying
            .pop_if(|return_address| *return_address < stack)
            .is_some()
        {
            self.verdicts += u32::from(self.registers[RESULT].is_secret());
            self.registers[RESULT].secret = 0;
        }
        if self.declassifiers.contains(&target.bits) && self.declassifying.last() != Some(&stack) {
            self.declassifying.push(stack);
        }
        // Only `BR #here` is sure to do the same again.
        if target.bits == self.instruction && self.memory.word(target.bits) == 0x4030 {
            self.spin();
        }
    }

    pub(crate) fn move_stack(&mut self, pointer: Value) -> Outcome {
        self.registers[SP] = pointer.rearrange(|bits| bits & !1);
        let (pointer, stack) = (self.registers[SP].bits, &mut self.stack);
        stack.highest = stack.highest.max(pointer);
        stack.lowest = stack.lowest.min(pointer);
        if pointer < stack.limit {
            return stop(Cause::StackOverflow {
                pointer,
                limit: stack.limit,
            });
        }
        Ok(())
    }

    fn write_status(&mut self, status: Value) {
        self.leak_if(status.secret & (GIE | CPUOFF) != 0, LeakKind::Branch);
        let changed = self.registers[SR].bits ^ status.bits;
        self.registers[SR] = status;
        if changed & GIE != 0 {
            // The instruction after EINT always runs; that after DINT is not yet protected.
            self.gie_lag = if status.bits & GIE != 0 { 1 } else { 2 };
        }
        if changed & (GIE | CPUOFF) != 0 {
            self.request_attention();
        }
    }
}
