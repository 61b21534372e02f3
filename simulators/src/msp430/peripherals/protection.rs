//! SYSCFG0, which protects an FR2xx's FRAM from writes.

use std::ops::RangeInclusive;

use super::{Access, Peripheral, misuse};
use crate::msp430::fault::{Outcome, stop};
use crate::msp430::value::{Value, Width};
use crate::msp430::{Cause, Device};

const SYSCFG0: u16 = 0x0160;
const PASSWORD: u16 = 0xA500;
const READ_PASSWORD: u16 = 0x9600;

/// PFWP.
const PROTECT_MAIN: u16 = 0x01;
/// DFWP.
const PROTECT_INFORMATION: u16 = 0x02;
/// FRWPOA: so many KiB at the start of main FRAM stay writable.
const OFFSET: u16 = 0xFC;

pub(crate) struct Protection {
    bits: u16,
    has_offset: bool,
    information: RangeInclusive<u16>,
    start_of_main: u16,
}

impl Protection {
    pub(super) fn new(device: &Device) -> Self {
        Self {
            bits: PROTECT_MAIN | PROTECT_INFORMATION,
            has_offset: device.fram.is_some_and(|fram| fram.has_protection_offset),
            information: device.information.clone(),
            start_of_main: *device.code.start(),
        }
    }

    /// Whether this address of FRAM may be written.
    pub(crate) fn check(&self, address: u16) -> Outcome {
        let open_bytes = (self.bits >> 2) * 1024;
        let guard = if self.information.contains(&address) {
            PROTECT_INFORMATION
        } else if address.wrapping_sub(self.start_of_main) < open_bytes {
            0
        } else {
            PROTECT_MAIN
        };
        if self.bits & guard != 0 {
            return stop(Cause::ProtectedWrite(address));
        }
        Ok(())
    }
}

impl Peripheral for Protection {
    fn owns(&self, address: u16) -> bool {
        address & !1 == SYSCFG0
    }

    fn read(&mut self, access: Access) -> Outcome<Value> {
        Ok(access.extract(READ_PASSWORD | self.bits))
    }

    fn write(&mut self, access: Access, value: Value) -> Outcome {
        if access.width == Width::Byte || value.bits & 0xFF00 != PASSWORD {
            return misuse("SYSCFG0", "it was written without its password, 0xA500");
        }
        let offset = if self.has_offset { OFFSET } else { 0 };
        self.bits = value.bits & (PROTECT_MAIN | PROTECT_INFORMATION | offset);
        Ok(())
    }
}
