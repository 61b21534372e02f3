//! The parts that can be simulated.

use std::ops::RangeInclusive;

/// A CPU generation. It decides the timing table and whether extended instructions exist.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Core {
    /// The original 16-bit core, as in the G2553.
    Classic,
    /// The core of the 5xx, CC430 and FRAM families.
    CpuXv2,
}

/// Families share the addresses and the behaviour of their peripherals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Family {
    Flash2xx,
    Flash5xx,
    Fram2xx,
    Fram5xx,
}

/// The addresses of the interrupt vectors that the modelled peripherals use.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Vectors {
    pub(crate) watchdog: u16,
    /// That of CCR0. The timer's other vector is the one below.
    pub(crate) timer: u16,
    pub(crate) uart: u16,
}

/// An AES accelerator.
#[derive(Clone, Copy, Debug)]
pub(crate) struct AesModule {
    /// Whether it has the long keys and the XOR inputs.
    pub(crate) is_aes256: bool,
    pub(crate) vector: u16,
}

/// What differs between the parts that have FRAM.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fram {
    pub(crate) top_mhz: u32,
    /// Whether its controller has the AUTO bit, and a fourth bit of NWAITS.
    pub(crate) has_frctl_a: bool,
    /// Whether SYSCFG0 can leave the start of main FRAM writable.
    pub(crate) has_protection_offset: bool,
}

/// A part: its core, memory map and peripherals.
///
/// The public fields may be changed to make a part that does not exist, such as a roomier one.
/// `ram` and `code` may lie anywhere in `0x1000..=0xFF7F`, and hide what else is there.
#[derive(Clone, Debug)]
pub struct Device {
    /// The part number in lower case, without "msp430".
    pub name: &'static str,
    /// The CPU.
    pub core: Core,
    /// The main RAM.
    pub ram: RangeInclusive<u16>,
    /// Flash or FRAM below 64 KiB, without the vector area.
    pub code: RangeInclusive<u16>,
    /// Information memory.
    pub information: RangeInclusive<u16>,
    pub(crate) family: Family,
    /// RAM that USB or LEA would use if they were on.
    pub(crate) shared_ram: Option<RangeInclusive<u16>>,
    pub(crate) vector_area: RangeInclusive<u16>,
    pub(crate) vectors: Vectors,
    pub(crate) uart_base: u16,
    pub(crate) aes: Option<AesModule>,
    pub(crate) fram: Option<Fram>,
    /// Registers that only keep what is written to them.
    pub(crate) plain_registers: &'static [RangeInclusive<u16>],
}

/// Stand-ins for the DCO constants at the top of a 2xx's information memory. Firmware commonly
/// refuses to start if they are erased.
const CALIBRATION_2XX: [u8; 8] = [0x95, 0x8F, 0x9E, 0x8E, 0x92, 0x8D, 0xD1, 0x86];

const PLAIN_2XX: &[RangeInclusive<u16>] = &[
    0x0010..=0x0010, // P3REN
    0x0018..=0x001B, // port 3
    0x0020..=0x002F, // ports 1 and 2
    0x0041..=0x0043, // second pin-function selectors
    0x0053..=0x0053, // clocks
    0x0056..=0x0058,
];

const PLAIN_5XX: &[RangeInclusive<u16>] = &[
    0x0104..=0x0105, // reset pin
    0x0120..=0x0131, // power management
    0x0158..=0x0159, // RAM controller
    0x0160..=0x0173, // clocks
    0x0180..=0x019F, // system
    0x01C0..=0x01FF, // port mapping
    0x0200..=0x027F, // ports
    0x0320..=0x033F, // port J
];

const PLAIN_FR2XX: &[RangeInclusive<u16>] = &[
    0x0104..=0x0105, // reset pin
    0x0120..=0x0131, // power management
    0x0140..=0x015F, // system
    0x0162..=0x0167,
    0x0200..=0x025F, // ports
    0x0660..=0x067F, // backup memory
];

const PLAIN_FR5XX: &[RangeInclusive<u16>] = &[
    0x0104..=0x0105, // reset pin
    0x0120..=0x0131, // power management
    0x0158..=0x0159, // RAM controller
    0x0180..=0x019F, // system
    0x0200..=0x027F, // ports
    0x0320..=0x033F, // port J
];

impl Device {
    /// MSP430G2553.
    pub const G2553: Self = Self {
        name: "g2553",
        core: Core::Classic,
        ram: 0x0200..=0x03FF,
        code: 0xC000..=0xFFBF,
        information: 0x1000..=0x10FF,
        family: Family::Flash2xx,
        shared_ram: None,
        vector_area: 0xFFC0..=0xFFFF,
        vectors: Vectors {
            watchdog: 0xFFF4,
            timer: 0xFFF2,
            uart: 0xFFEE,
        },
        uart_base: 0x0060,
        aes: None,
        fram: None,
        plain_registers: PLAIN_2XX,
    };

    /// MSP430F5529.
    pub const F5529: Self = Self {
        name: "f5529",
        core: Core::CpuXv2,
        ram: 0x2400..=0x43FF,
        code: 0x4400..=0xFF7F,
        information: 0x1800..=0x19FF,
        family: Family::Flash5xx,
        shared_ram: Some(0x1C00..=0x23FF),
        vector_area: 0xFF80..=0xFFFF,
        vectors: Vectors {
            watchdog: 0xFFF2,
            timer: 0xFFEA,
            uart: 0xFFDC,
        },
        uart_base: 0x0600,
        aes: None,
        fram: None,
        plain_registers: PLAIN_5XX,
    };

    /// CC430F6137.
    pub const CC430F6137: Self = Self {
        name: "cc430f6137",
        ram: 0x1C00..=0x2BFF,
        code: 0x8000..=0xFF7F,
        shared_ram: None,
        vectors: Vectors {
            watchdog: 0xFFF6,
            timer: 0xFFEE,
            uart: 0xFFF4,
        },
        uart_base: 0x05C0,
        aes: Some(AesModule {
            is_aes256: false,
            vector: 0xFFDA,
        }),
        ..Self::F5529
    };

    /// MSP430FR5969.
    pub const FR5969: Self = Self {
        name: "fr5969",
        core: Core::CpuXv2,
        ram: 0x1C00..=0x23FF,
        code: 0x4400..=0xFF7F,
        information: 0x1800..=0x19FF,
        family: Family::Fram5xx,
        shared_ram: None,
        vector_area: 0xFF80..=0xFFFF,
        vectors: Vectors {
            watchdog: 0xFFF2,
            timer: 0xFFEA,
            uart: 0xFFF0,
        },
        uart_base: 0x05C0,
        aes: Some(AesModule {
            is_aes256: true,
            vector: 0xFFCC,
        }),
        fram: Some(Fram {
            top_mhz: 16,
            has_frctl_a: false,
            has_protection_offset: false,
        }),
        plain_registers: PLAIN_FR5XX,
    };

    /// MSP430FR5994.
    pub const FR5994: Self = Self {
        name: "fr5994",
        ram: 0x1C00..=0x2BFF,
        code: 0x4000..=0xFF7F,
        shared_ram: Some(0x2C00..=0x3BFF),
        fram: Some(Fram {
            top_mhz: 16,
            has_frctl_a: true,
            has_protection_offset: false,
        }),
        ..Self::FR5969
    };

    /// MSP430FR2355.
    pub const FR2355: Self = Self {
        name: "fr2355",
        core: Core::CpuXv2,
        ram: 0x2000..=0x2FFF,
        code: 0x8000..=0xFF7F,
        information: 0x1800..=0x19FF,
        family: Family::Fram2xx,
        shared_ram: None,
        vector_area: 0xFF80..=0xFFFF,
        vectors: Vectors {
            watchdog: 0xFFE6,
            timer: 0xFFF8,
            uart: 0xFFE2,
        },
        uart_base: 0x0580,
        aes: None,
        fram: Some(Fram {
            top_mhz: 24,
            has_frctl_a: false,
            has_protection_offset: true,
        }),
        plain_registers: PLAIN_FR2XX,
    };

    /// MSP430FR2433.
    pub const FR2433: Self = Self {
        name: "fr2433",
        code: 0xC400..=0xFF7F,
        vectors: Vectors {
            uart: 0xFFE4,
            ..Self::FR2355.vectors
        },
        uart_base: 0x0500,
        fram: Self::FR5969.fram,
        ..Self::FR2355
    };

    /// Every part.
    pub const ALL: [Self; 7] = [
        Self::G2553,
        Self::F5529,
        Self::CC430F6137,
        Self::FR5969,
        Self::FR5994,
        Self::FR2355,
        Self::FR2433,
    ];

    /// Whether its code is in FRAM, which has a cache, and not in flash.
    pub fn has_fram(&self) -> bool {
        self.fram.is_some()
    }

    /// Information memory as the factory leaves it.
    pub fn fresh_information(&self) -> Vec<u8> {
        let mut bytes = vec![0xFF; self.information.len()];
        if self.family == Family::Flash2xx {
            bytes.splice(bytes.len() - CALIBRATION_2XX.len().., CALIBRATION_2XX);
        }
        bytes
    }

    /// Whether it has the errata of the F5529, which differ from those of the CC430 in its family.
    pub(crate) fn is_f5xx(&self) -> bool {
        self.family == Family::Flash5xx && self.aes.is_none()
    }

    /// The first address above the peripherals' registers.
    pub(crate) fn end_of_peripherals(&self) -> u16 {
        match self.family {
            Family::Flash2xx => 0x0200,
            _ => 0x1000,
        }
    }

    /// Whether there is RAM, flash or FRAM at this address.
    pub fn has_memory_at(&self, address: u16) -> bool {
        let ranges = [&self.ram, &self.code, &self.information, &self.vector_area];
        ranges
            .into_iter()
            .chain(&self.shared_ram)
            .any(|range| range.contains(&address))
    }

    /// Finds a part by its number, in either case, with or without "msp430" in front.
    pub fn by_name(name: &str) -> Option<Self> {
        let name = name.to_ascii_lowercase();
        let name = name.strip_prefix("msp430").unwrap_or(&name);
        Self::ALL.into_iter().find(|device| device.name == name)
    }
}
