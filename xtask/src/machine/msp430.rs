//! The MSP430, on our own simulator.

use std::ops::{Range, RangeInclusive};

use anyhow::{Result, bail};
use cipher16_simulators::msp430::{Core, Device, Image, LeakKind};
use cipher16_tool::audit::tag_verdicts;

use super::{Call, Machine, Watch, ensure_preserved, mark};
use crate::firmware::{Elf, msp430_device};
use crate::target::Target;

const SP: usize = 1;
const SR: usize = 2;
const GIE: u16 = 8;
const CALLEE_SAVED: RangeInclusive<usize> = 4..=10;
/// Where the linker script puts `probe_interrupt`.
const VECTOR: u16 = 0xfffc;

pub struct Msp430 {
    pub simulator: cipher16_simulators::msp430::Machine,
    /// With any, the image runs as from FRAM, and each call finds the cache empty.
    pub wait_states: u8,
    /// Whether a call fails if an address outside RAM depends on a secret.
    pub must_be_cache_safe: bool,
    free_ram: Range<u32>,
}

/// The target's device, with the memory map that the image was linked for.
pub fn device_for(target: &Target, elf: &Elf) -> Result<Device> {
    let mut device = msp430_device(target);
    if target.roomy {
        let ram_start = elf.address("_ram_start")? as u16;
        device.code = elf.address("CODE_START")? as u16..=ram_start - 1;
        device.ram = ram_start..=elf.address("_stack_start")? as u16 - 1;
    }
    Ok(device)
}

impl Msp430 {
    /// Boots the image, with another core's timing if one is given.
    pub fn boot(target: &Target, elf: &Elf, core: Option<Core>) -> Result<Self> {
        let mut device = device_for(target, elf)?;
        device.core = core.unwrap_or(device.core);
        Self::boot_as(&device, elf)
    }

    pub fn boot_as(device: &Device, elf: &Elf) -> Result<Self> {
        let mut simulator =
            cipher16_simulators::msp430::Machine::new(device, &Image::parse(&elf.bytes)?)?;
        simulator.run(100_000)?;
        for verdict in tag_verdicts(elf) {
            simulator.declassify_result_of(verdict as u16);
        }
        let free_ram = elf.static_ram_end.unwrap_or((*device.ram.start()).into())
            ..simulator.register(SP).into();
        Ok(Self {
            simulator,
            wait_states: 0,
            must_be_cache_safe: false,
            free_ram,
        })
    }
}

impl Machine for Msp430 {
    fn free_ram(&self) -> Range<u32> {
        self.free_ram.clone()
    }

    fn read(&mut self, range: Range<u32>) -> Result<Vec<u8>> {
        Ok(self
            .simulator
            .read(range.start as u16, range.len())
            .to_vec())
    }

    fn write(&mut self, address: u32, bytes: &[u8]) -> Result<()> {
        self.simulator.write(address as u16, bytes);
        Ok(())
    }

    fn keep_secret(&mut self, range: Range<u32>) {
        self.simulator.keep_secret(range.start as u16, range.len());
    }

    fn holds_secret(&self, address: u32) -> Option<bool> {
        Some(self.simulator.is_secret(address as u16, 1))
    }

    fn call(&mut self, function: u32, arguments: [u32; 4], watch: &Watch) -> Result<Call> {
        let simulator = &mut self.simulator;
        simulator.set_stack_limit(watch.stack_limit as u16);
        simulator.forbid(
            &watch
                .guards
                .iter()
                .map(|guard| guard.start as u16..guard.end as u16)
                .collect::<Vec<_>>(),
        );
        for secret in &watch.secrets {
            simulator.mark_secret(secret.start as u16, secret.len());
        }
        simulator.interrupt_every(watch.interrupt_period, VECTOR);
        simulator.set_tracing(watch.trace);
        simulator.set_aes_latency(watch.aes_delay);
        simulator.set_wait_states(self.wait_states);
        simulator.set_register(SR, GIE);
        for register in CALLEE_SAVED {
            simulator.set_register(register, mark(register) as u16);
        }
        if watch.profile {
            simulator.start_profile();
        }

        let call = simulator.call(
            function as u16,
            &arguments.map(|argument| argument as u16),
            watch.cycle_limit,
        )?;

        for register in CALLEE_SAVED {
            ensure_preserved(
                register,
                mark(register) & 0xffff,
                simulator.register(register).into(),
            )?;
        }
        let leaks = simulator.take_leaks();
        let is_outside_ram = |kind| matches!(kind, LeakKind::Address | LeakKind::CachedAddress);
        if self.must_be_cache_safe
            && let Some(leak) = leaks.iter().find(|leak| is_outside_ram(leak.kind))
        {
            bail!(
                "it claims to be safe behind a cache, but an address outside RAM depends on a secret at {}",
                leak.location
            );
        }
        let branches = leaks.iter().filter(|leak| leak.kind == LeakKind::Branch);
        Ok(Call {
            result: call.result as u8,
            cycles: Some(call.cycles),
            stack: Some(call.stack.into()),
            leaks: branches.map(|leak| leak.location.to_string()).collect(),
            trace: simulator.take_trace(),
            profile: if watch.profile {
                simulator.take_profile()
            } else {
                Vec::new()
            },
        })
    }
}

/// An MSP430 whose calls go through a function of a test's own.
pub struct Intercepted(
    pub Msp430,
    pub fn(&mut Msp430, u32, [u32; 4], &Watch) -> Result<Call>,
);

impl Machine for Intercepted {
    fn free_ram(&self) -> Range<u32> {
        self.0.free_ram()
    }

    fn read(&mut self, range: Range<u32>) -> Result<Vec<u8>> {
        self.0.read(range)
    }

    fn write(&mut self, address: u32, bytes: &[u8]) -> Result<()> {
        self.0.write(address, bytes)
    }

    fn call(&mut self, function: u32, arguments: [u32; 4], watch: &Watch) -> Result<Call> {
        self.1(&mut self.0, function, arguments, watch)
    }
}
