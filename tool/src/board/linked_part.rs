//! Which part a firmware is linked for. An AVR's file names it; an MSP430's shows it by its memory map.

use anyhow::{Result, bail, ensure};
use cipher16_simulators::elf::Elf;
use cipher16_simulators::msp430::Device;

use super::{Cpu, Part};
use crate::spelling;

const RESET_VECTOR: u32 = 0xfffe;
/// `MOV #N, SP` and `MOVA #N, SP`.
const SET_STACK: [u16; 2] = [0x4031, 0x0081];
/// `BR #N`.
const BRANCH: u16 = 0x4030;
/// Start-up code sets the stack within so many words.
const PROLOGUE: usize = 32;
/// Linker files leave up to so many bytes above the stack.
const SLACK: u16 = 16;

/// Fails if the firmware is for another part.
pub fn ensure(elf: &Elf, part: Part) -> Result<()> {
    let (path, name) = (elf.path.display(), part.name);
    ensure!(
        elf.cpu == part.cpu,
        "{path} is built for {}, not for the {name}",
        elf.cpu.triple()
    );
    let Some(device) = Device::by_name(name) else {
        ensure_named(elf, name)?;
        ensure!(
            avr_core(elf) == part.avr_core,
            "{path} is built for another AVR core than the {name}'s"
        );
        let size = elf.avr_flash().len() as u32;
        ensure!(
            size <= part.flash_end,
            "{path} takes {size} bytes of flash, and the {name} has {}",
            part.flash_end
        );
        return Ok(());
    };
    match msp430(elf) {
        Some(other) if likeness(elf, &other) > likeness(elf, &device) => {
            bail!(
                "{path} is linked for the {}, not for the {name}",
                other.name
            )
        }
        _ => {}
    }
    if let Some(address) = misfit(elf, &device) {
        bail!("{path} is linked for another part: the {name} has no memory at {address:#06x}");
    }
    match stack_top(elf) {
        Some(top) if !ends_ram(top, &device) => bail!(
            "{path} is linked for another part: its stack starts at {top:#06x}, and the {name}'s RAM ends at {:#06x}",
            device.ram.end() + 1
        ),
        _ => Ok(()),
    }
}

/// Why an MSP430 firmware may not suit the part that it runs on.
pub(crate) fn doubt(elf: &Elf, device: &Device) -> Option<String> {
    if msp430(elf).is_none() {
        return Some(format!(
            "{} has the memory map of no known part, and was taken to be for the {}; the known MSP430s are {}",
            elf.path.display(),
            device.name,
            Device::ALL.map(|device| device.name).join(", ")
        ));
    }
    let part = Part::by_name(device.name, Cpu::Msp430).ok()?;
    ensure(elf, part).err().map(|mismatch| mismatch.to_string())
}

/// Fails if the file names another part or board than this.
pub(crate) fn ensure_named(elf: &Elf, name: &str) -> Result<()> {
    match &elf.part {
        Some(part) if spelling::key(part) != spelling::key(name) => {
            bail!(
                "{} is built for the {part}, not for the {name}",
                elf.path.display()
            )
        }
        _ => Ok(()),
    }
}

/// The number after "avr" in GCC's name for the core, which is in the flags of the file's header.
fn avr_core(elf: &Elf) -> u8 {
    const FLAGS: usize = 36;
    elf.bytes[FLAGS] & object::elf::EF_AVR_ARCH as u8
}

/// The simulated part that an MSP430 firmware suits best, if it suits any.
pub(crate) fn msp430(elf: &Elf) -> Option<Device> {
    let devices = Device::ALL.into_iter().rev();
    devices
        .max_by_key(|device| likeness(elf, device))
        .filter(|device| likeness(elf, device) > Likeness::None)
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Likeness {
    None,
    /// The image fits, and its stack starts at the end of RAM. The CC430 and the FR5994 agree in that, as do the FR2xx.
    Ram,
    /// It starts where the part's code memory does, too.
    RamAndCode,
}

fn likeness(elf: &Elf, device: &Device) -> Likeness {
    let has_stack = stack_top(elf).is_some_and(|top| ends_ram(top, device));
    if !has_stack || misfit(elf, device).is_some() {
        Likeness::None
    } else if addresses(elf).any(|address| address == u32::from(*device.code.start())) {
        Likeness::RamAndCode
    } else {
        Likeness::Ram
    }
}

fn ends_ram(top: u16, device: &Device) -> bool {
    (device.ram.end() + 1).wrapping_sub(top) <= SLACK
}

/// An address that the firmware fills, and the part lacks.
fn misfit(elf: &Elf, device: &Device) -> Option<u32> {
    let end = Part::by_name(device.name, Cpu::Msp430).map_or(0, |part| part.flash_end);
    addresses(elf).find(|&address| match u16::try_from(address) {
        Ok(address) => !device.has_memory_at(address),
        Err(_) => address >= end,
    })
}

/// Every address that is programmed. A linker may load the file's own headers, which do not count.
fn addresses(elf: &Elf) -> impl Iterator<Item = u32> {
    let segments = elf.segments.iter();
    segments
        .filter(|(_, bytes)| !bytes.starts_with(&object::elf::ELFMAG))
        .flat_map(|(start, bytes)| *start..start.saturating_add(bytes.len() as u32))
}

/// What the start-up code sets the stack pointer to.
fn stack_top(elf: &Elf) -> Option<u16> {
    let word = |address: u32| {
        elf.segments.iter().find_map(|(start, bytes)| {
            let rest = bytes.get(address.checked_sub(*start)? as usize..)?;
            rest.first_chunk().copied().map(u16::from_le_bytes)
        })
    };
    let mut address = u32::from(word(RESET_VECTOR)?);
    for _ in 0..PROLOGUE {
        match word(address)? {
            opcode if SET_STACK.contains(&opcode) => return word(address + 2),
            BRANCH => address = word(address + 2)?.into(),
            _ => address += 2,
        }
    }
    None
}
