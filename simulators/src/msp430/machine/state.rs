//! What the host reads and sets between runs.

use super::Machine;
use crate::msp430::cpu::{CONSTANTS, GIE, SP, SR};
use crate::msp430::value::Value;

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
