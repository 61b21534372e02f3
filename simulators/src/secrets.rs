//! What both CPUs' trackers report about secrets.

use std::collections::BTreeSet;

/// How a secret shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum LeakKind {
    /// It decides what runs next, or when: a jump's condition or target, or a timer's setting.
    Branch,
    /// It decides which address is read or written, as in a table look-up.
    Address,
    /// The same in an MSP430's RAM, which is never behind a cache.
    RamAddress,
    /// The same in FRAM while wait states are on, so that the cache shows in the time.
    CachedAddress,
}

/// The evidence that a run has put secrets to use.
#[derive(Debug, Default)]
pub struct Uses {
    /// The instructions that did more with a secret than to move, shift or pack it.
    pub computations: BTreeSet<u32>,
    /// Whether something secret was sent to a port or the like.
    pub has_output: bool,
    /// How often something secret was declared public.
    pub verdicts: u32,
}

impl Uses {
    pub fn has_result(&self) -> bool {
        self.has_output || self.verdicts > 0
    }
}
