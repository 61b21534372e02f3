//! The address space: what is where, and which accesses it allows.

use std::ops::{Range, RangeInclusive};

use crate::msp430::cache::Cache;
use crate::msp430::fault::{Outcome, stop};
use crate::msp430::peripherals::flash::Effect;
use crate::msp430::peripherals::{Access, Peripherals};
use crate::msp430::value::{Value, Width};
use crate::msp430::{Cause, Device, Image, ImageError};

/// One entry for each address, so that indexing by a `u16` needs no bounds check.
pub(crate) type AddressMap<T> = Box<[T; 0x1_0000]>;

pub(crate) fn address_map<T: Copy>(fill: T) -> AddressMap<T> {
    vec![fill; 0x1_0000]
        .try_into()
        .unwrap_or_else(|_| unreachable!())
}

// The attributes of an address.
const READABLE: u8 = 1 << 0;
const WRITABLE: u8 = 1 << 1;
const EXECUTABLE: u8 = 1 << 2;
const VOLATILE: u8 = 1 << 3;
const FORBIDDEN: u8 = 1 << 4;
/// Whatever is read from it is secret.
const ALWAYS_SECRET: u8 = 1 << 5;
/// It is always secret, and has been read.
const SECRET_READ: u8 = 1 << 6;
/// Its time depends on the cache. That sends its accesses down the slow paths, so that a run
/// without wait states pays nothing for them.
const CACHED: u8 = 1 << 7;

const PLAIN_REGISTER: u8 = READABLE | WRITABLE | VOLATILE;
/// Flash or FRAM, where a write needs leave.
const NON_VOLATILE: u8 = READABLE | EXECUTABLE;
const RAM: u8 = READABLE | WRITABLE | EXECUTABLE | VOLATILE;

const ERASED: u8 = 0xFF;
/// RAM does not start as zeros on silicon, so firmware must not get away with assuming it.
const RAM_AT_POWER_UP: u8 = 0xCD;

pub(crate) struct Memory {
    pub(crate) bytes: AddressMap<u8>,
    /// For each byte, the bits that are secret.
    pub(crate) secret: AddressMap<u8>,
    pub(crate) peripherals: Peripherals,
    pub(crate) cache: Cache,
    attributes: AddressMap<u8>,
    forbidden: Vec<Range<u16>>,
    end_of_peripherals: u16,
}

impl Memory {
    /// A programmed chip that has just been switched on.
    pub(crate) fn new(device: &Device, image: &Image) -> Result<Self, ImageError> {
        let mut memory = Self {
            bytes: address_map(0),
            secret: address_map(0),
            peripherals: Peripherals::new(device, 0),
            cache: Cache::default(),
            attributes: address_map(0),
            forbidden: Vec::new(),
            end_of_peripherals: device.end_of_peripherals(),
        };
        for registers in device.plain_registers {
            memory.map(registers, PLAIN_REGISTER, 0);
        }
        memory.map(&device.information, NON_VOLATILE, ERASED);
        memory.bytes[usize::from(*device.information.start())..][..device.information.len()]
            .copy_from_slice(&device.fresh_information());
        if let Some(ram) = &device.shared_ram {
            memory.map(ram, RAM, RAM_AT_POWER_UP);
        }
        memory.map(&device.vector_area, NON_VOLATILE, ERASED);
        memory.map(&device.code, NON_VOLATILE, ERASED);
        memory.map(&device.ram, RAM, RAM_AT_POWER_UP);
        memory.program(device, image)?;
        Ok(memory)
    }

    fn map(&mut self, range: &RangeInclusive<u16>, attributes: u8, contents: u8) {
        let range = usize::from(*range.start())..=usize::from(*range.end());
        self.attributes[range.clone()].fill(attributes);
        self.bytes[range].fill(contents);
    }

    fn program(&mut self, device: &Device, image: &Image) -> Result<(), ImageError> {
        for section in image.sections() {
            let start = usize::from(section.load_address);
            let loaded = start..start + section.bytes.len();
            let mut occupied = loaded
                .clone()
                .map(|address| address as u16)
                .chain(section.span.clone());
            if let Some(address) = occupied.find(|&address| !self.has(address, EXECUTABLE)) {
                return Err(ImageError::DoesNotFit {
                    section: section.name.clone(),
                    address,
                    device: device.name,
                });
            }
            self.bytes[loaded].copy_from_slice(&section.bytes);
        }
        Ok(())
    }

    /// Loses everything that needs power.
    pub(crate) fn power_cycle(&mut self, device: &Device, now: u64) {
        for (address, attributes) in self.attributes.iter().enumerate() {
            if attributes & VOLATILE != 0 {
                self.bytes[address] = if attributes & EXECUTABLE != 0 {
                    RAM_AT_POWER_UP
                } else {
                    0
                };
                self.secret[address] = 0;
            }
        }
        self.peripherals.reset(device, now);
        self.set_wait_states(0);
    }

    /// Empties the cache too.
    pub(crate) fn set_wait_states(&mut self, wait_states: u8) {
        let before = std::mem::replace(&mut self.cache, Cache::new(wait_states));
        if before.affects_time() != self.cache.affects_time() {
            let attributes = self.attributes.iter_mut();
            attributes
                .filter(|attributes| **attributes & RAM == NON_VOLATILE)
                .for_each(|attributes| *attributes ^= CACHED);
        }
    }

    pub(crate) fn keep_secret(&mut self, address: u16, length: usize) {
        self.attributes[address.into()..][..length]
            .iter_mut()
            .for_each(|attributes| *attributes |= ALWAYS_SECRET);
    }

    pub(crate) fn has_read_secret(&self, address: u16) -> bool {
        self.has(address, SECRET_READ)
    }

    #[inline(always)]
    pub(crate) fn is_peripheral(&self, address: u16) -> bool {
        address < self.end_of_peripherals
    }

    #[inline(always)]
    pub(crate) fn is_ram(&self, address: u16) -> bool {
        self.attributes[usize::from(address)] & RAM == RAM
    }

    /// Whether the time of an access to this address depends on the cache.
    #[inline(always)]
    pub(crate) fn is_behind_cache(&self, address: u16) -> bool {
        self.has(address, CACHED)
    }

    /// Makes plain registers of what `access` touches, if that is among the peripherals.
    pub(crate) fn invent_register(&mut self, access: Access) -> bool {
        let is_register = self.is_peripheral(access.address);
        for address in access.addresses().filter(|_| is_register) {
            self.attributes[usize::from(address)] |= PLAIN_REGISTER;
        }
        is_register
    }

    pub(crate) fn forbid(&mut self, ranges: &[Range<u16>]) {
        for address in std::mem::replace(&mut self.forbidden, ranges.to_vec())
            .into_iter()
            .flatten()
        {
            self.attributes[usize::from(address)] &= !FORBIDDEN;
        }
        for address in ranges.iter().cloned().flatten() {
            self.attributes[usize::from(address)] |= FORBIDDEN;
        }
    }

    #[inline(always)]
    fn has(&self, address: u16, attribute: u8) -> bool {
        self.attributes[usize::from(address)] & attribute != 0
    }

    /// Whether the access is aligned, and all its bytes have `attribute` and need no special care.
    #[inline(always)]
    fn allows(&self, address: u16, width: Width, attribute: u8) -> bool {
        let last = address | (width.bytes() - 1);
        let allowed = |address| {
            self.attributes[usize::from(address)] & (attribute | FORBIDDEN | ALWAYS_SECRET | CACHED)
                == attribute
        };
        address & (width.bytes() - 1) == 0 && allowed(address) && allowed(last)
    }

    #[inline(always)]
    pub(crate) fn holds_code(&self, address: u16) -> bool {
        address & 1 == 0 && self.has(address, EXECUTABLE)
    }

    #[inline(always)]
    pub(crate) fn holds_uncached_code(&self, address: u16) -> bool {
        address & 1 == 0
            && self.attributes[usize::from(address)] & (EXECUTABLE | CACHED) == EXECUTABLE
    }

    /// The word that contains `address`, without checks or side effects.
    #[inline(always)]
    pub(crate) fn word(&self, address: u16) -> u16 {
        get(&self.bytes, address, Width::Word)
    }

    /// Gives `None` if the access needs [`Self::read`].
    #[inline(always)]
    pub(crate) fn read_plainly(&self, Access { address, width, .. }: Access) -> Option<Value> {
        self.allows(address, width, READABLE)
            .then(|| self.peek(address, width))
    }

    /// Gives `false`, and does nothing, if the access needs [`Self::write`].
    #[inline(always)]
    pub(crate) fn write_plainly(
        &mut self,
        Access { address, width, .. }: Access,
        value: Value,
    ) -> bool {
        let is_plain = self.allows(address, width, WRITABLE);
        if is_plain {
            self.poke(address, width, value);
        }
        is_plain
    }

    pub(crate) fn read(&mut self, access: Access) -> Outcome<Value> {
        self.check(access)?;
        if !self.has(access.address, READABLE) {
            return self.peripherals.read(access);
        }
        for address in access.addresses() {
            if self.has(address, ALWAYS_SECRET) {
                self.attributes[usize::from(address)] |= SECRET_READ;
                self.secret[usize::from(address)] = 0xFF;
            }
        }
        Ok(self.peek(access.address, access.width))
    }

    pub(crate) fn write(&mut self, access: Access, value: Value) -> Outcome {
        self.check(access)?;
        if self.has(access.address, WRITABLE) {
            self.poke(access.address, access.width, value);
            return Ok(());
        }
        if self.has(access.address, EXECUTABLE) {
            return self.write_non_volatile(access, value);
        }
        self.peripherals.write(access, value)?;
        if let Some(wait_states) = self.peripherals.wait_states_set_at(access.address) {
            self.set_wait_states(wait_states);
        }
        Ok(())
    }

    fn write_non_volatile(
        &mut self,
        Access { address, width, .. }: Access,
        value: Value,
    ) -> Outcome {
        if let Some(protection) = &self.peripherals.protection {
            protection.check(address)?;
        }
        let Some(flash) = &mut self.peripherals.flash else {
            self.poke(address, width, value);
            return Ok(());
        };
        self.peripherals.quiet_until = 0;
        flash.check_clock(&self.bytes[..])?;
        match flash.store(address)? {
            Effect::Program => self.poke(address, width, self.peek(address, width) & value),
            Effect::Erase(segment) => segment
                .for_each(|address| self.poke(address, Width::Byte, Value::public(ERASED.into()))),
        }
        Ok(())
    }

    #[inline(always)]
    fn peek(&self, address: u16, width: Width) -> Value {
        Value {
            bits: get(&self.bytes, address, width),
            secret: get(&self.secret, address, width),
        }
    }

    #[inline(always)]
    fn poke(&mut self, address: u16, width: Width, value: Value) {
        set(&mut self.bytes, address, width, value.bits);
        set(&mut self.secret, address, width, value.secret);
    }

    fn check(&self, access: Access) -> Outcome {
        if access.width == Width::Word && access.address & 1 != 0 {
            return stop(Cause::OddAccess(access.address));
        }
        match access
            .addresses()
            .find(|&address| self.has(address, FORBIDDEN))
        {
            Some(address) => stop(Cause::Forbidden(address)),
            None => Ok(()),
        }
    }
}

#[inline(always)]
fn get(map: &AddressMap<u8>, address: u16, width: Width) -> u16 {
    let address = usize::from(address);
    match width {
        Width::Byte => map[address].into(),
        Width::Word => u16::from_le_bytes([map[address & !1], map[address | 1]]),
    }
}

#[inline(always)]
fn set(map: &mut AddressMap<u8>, address: u16, width: Width, value: u16) {
    let address = usize::from(address);
    match width {
        Width::Byte => map[address] = value as u8,
        Width::Word => [map[address & !1], map[address | 1]] = value.to_le_bytes(),
    }
}
