//! Records where the firmware's behaviour depends on a secret.

use std::fmt;

use crate::LeakKind;
use crate::msp430::memory::{AddressMap, address_map};
use crate::msp430::{Image, Location};

/// An instruction whose behaviour depended on a secret.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Leak {
    /// How the secret shows.
    pub kind: LeakKind,
    /// The instruction.
    pub location: Location,
}

impl fmt::Display for Leak {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let what = match self.kind {
            LeakKind::Branch => "branch",
            LeakKind::Address => "address",
            LeakKind::RamAddress => "address in RAM",
            LeakKind::CachedAddress => "address under wait states",
        };
        write!(f, "secret-dependent {what} at {}", self.location)
    }
}

/// The leaks so far, each place once.
pub(crate) struct LeakLog {
    /// A bit for each kind.
    seen: AddressMap<u8>,
    in_order: Vec<(LeakKind, u16)>,
}

impl LeakLog {
    pub(crate) fn new() -> Self {
        Self {
            seen: address_map(0),
            in_order: Vec::new(),
        }
    }

    #[inline]
    pub(crate) fn record(&mut self, kind: LeakKind, instruction: u16) {
        let seen = &mut self.seen[usize::from(instruction)];
        if *seen & 1 << kind as u8 == 0 {
            *seen |= 1 << kind as u8;
            self.in_order.push((kind, instruction));
        }
    }

    pub(crate) fn take(&mut self, image: &Image) -> Vec<Leak> {
        let leaks = self.in_order.drain(..).map(|(kind, instruction)| {
            self.seen[usize::from(instruction)] = 0;
            Leak {
                kind,
                location: image.locate(instruction),
            }
        });
        leaks.collect()
    }
}
