//! The likely reason for a fault, where its cause alone does not show it.

use crate::msp430::peripherals::Peripherals;
use crate::msp430::{Cause, Device};

pub(crate) fn hint(cause: Cause, device: &Device) -> Option<String> {
    match cause {
        Cause::Unmapped(address) => Some(why_unmapped(address, device)),
        _ => None,
    }
}

fn why_unmapped(address: u16, device: &Device) -> String {
    let name = device.name;
    if address >= device.end_of_peripherals() {
        return format!(
            "the {name} has no memory there, so the firmware is linked for another part, or a pointer is wild"
        );
    }
    let owners = Device::ALL
        .iter()
        .filter(|other| Peripherals::new(other, 0).owns(address));
    match &*Vec::from_iter(owners.map(|other| other.name)).join(", ") {
        "" => format!(
            "the firmware uses a peripheral that is not simulated, or is for another part than the {name}"
        ),
        owners => format!(
            "the firmware may be for another part than the {name}, as that is a register of these: {owners}"
        ),
    }
}
