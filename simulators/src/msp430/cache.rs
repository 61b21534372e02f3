//! The read cache in front of FRAM, and the cycles that it costs.
//!
//! TI documents its size, and that a miss waits. The replacement rule and the set index are other people's
//! measurements on an FR5994, and what a write does is their model.

const LINE_BYTES: u16 = 8;
const SETS: usize = 2;

/// The numbers of the lines in a set's two ways, the more recently used first.
type Set = [Option<u16>; 2];

#[derive(Default)]
pub(crate) struct Cache {
    wait_states: u8,
    sets: [Set; SETS],
}

impl Cache {
    /// An empty one.
    pub(crate) fn new(wait_states: u8) -> Self {
        Self {
            wait_states,
            ..Self::default()
        }
    }

    /// Without wait states a miss costs no more than a hit, and the contents need not be followed.
    pub(crate) fn affects_time(&self) -> bool {
        self.wait_states != 0
    }

    /// Gives the cycles for which a fetch or a read waits.
    pub(crate) fn read(&mut self, address: u16) -> u8 {
        let (line, set) = self.locate(address);
        let is_hit = set.contains(&line);
        if set[0] != line {
            *set = [line, set[0]];
        }
        if is_hit { 0 } else { self.wait_states }
    }

    /// Gives the cycles for which a write waits. It goes straight to FRAM, and drops its line.
    pub(crate) fn write(&mut self, address: u16) -> u8 {
        let (line, set) = self.locate(address);
        if let Some(way) = set.iter().position(|held| *held == line) {
            *set = [set[1 - way], None];
        }
        self.wait_states
    }

    fn locate(&mut self, address: u16) -> (Option<u16>, &mut Set) {
        let line = address / LINE_BYTES;
        (Some(line), &mut self.sets[usize::from(line) % SETS])
    }
}
