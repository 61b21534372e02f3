//! Cycles, stack, secrets and profiles.

use std::collections::BTreeMap;
use std::ops::Range;

use super::Machine;
use crate::Uses;
use crate::msp430::memory::address_map;
use crate::msp430::trace::Step;
use crate::msp430::{Fault, Leak};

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
