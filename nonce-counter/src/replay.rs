//! The receiver's memory of the counts that it has accepted.

use core::fmt;

use crate::field::{Field, join, split};

/// Accepts each count once, and up to 32 out of order.
///
/// It lives in RAM. A [`Link`](crate::Link) keeps one across resets; a receiver with storage of its own
/// stores [`horizon`](Self::horizon) before it acts on a packet, and starts again with [`resume`](Self::resume).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReplayWindow(pub(crate) Window);

/// A bit for each of the 32 counts below the horizon, the lowest for the highest; then the horizon,
/// which is one above the highest count accepted.
pub(crate) type Window = [Field; 2];

/// Why a packet was not admitted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rejected<E> {
    /// Its count was accepted before, is too old to tell, or is `u32::MAX`, which no counter gives.
    Replayed,
    /// It did not open.
    Invalid(E),
}

impl ReplayWindow {
    /// A window for a sender that has sent nothing yet.
    pub const fn new() -> Self {
        Self::resume(0)
    }

    /// A window that refuses every count below `horizon`.
    pub const fn resume(horizon: u32) -> Self {
        Self([split(u32::MAX), split(horizon)])
    }

    /// The whole window, to store: the horizon in the high half, and a bit for each count below it in the low.
    pub const fn to_bits(&self) -> u64 {
        (self.horizon() as u64) << 32 | join(self.0[0]) as u64
    }

    /// The window that [`to_bits`](Self::to_bits) described.
    pub const fn from_bits(bits: u64) -> Self {
        Self([split(bits as u32), split((bits >> 32) as u32)])
    }

    /// One above the highest count accepted.
    pub const fn horizon(&self) -> u32 {
        join(self.0[1])
    }

    /// Calls `open` if the count is new, and remembers the count only if that succeeds, so that a
    /// forged packet cannot move the window. The packet's tag must cover the count.
    ///
    /// # Errors
    ///
    /// If the count is not new, or `open` fails. The window is then unchanged.
    pub fn admit<T, E>(
        &mut self,
        count: u32,
        open: impl FnOnce() -> Result<T, E>,
    ) -> Result<T, Rejected<E>> {
        admit(&mut self.0, count, open)
    }
}

#[inline]
pub(crate) fn admit<T, E>(
    window: &mut Window,
    count: u32,
    open: impl FnOnce() -> Result<T, E>,
) -> Result<T, Rejected<E>> {
    if !mark(window, count, false) {
        return Err(Rejected::Replayed);
    }
    let opened = open().map_err(Rejected::Invalid)?;
    mark(window, count, true);
    Ok(opened)
}

/// Whether `count` is new to the window. If so, `commit` marks it as seen.
#[inline(never)]
pub(crate) fn mark(window: &mut Window, count: u32, commit: bool) -> bool {
    let [seen, horizon] = window;
    let (distance, is_late) = count.overflowing_sub(join(*horizon));
    let [distance, far] = split(distance);
    let mut age = 0;
    if is_late {
        age = !distance;
        if far != u16::MAX || age >= 32 {
            return false;
        }
    } else if count == u32::MAX {
        return false;
    } else if !commit {
        return true;
    } else {
        *horizon = split(count + 1);
        // One place at a time, as a longer shift would need libgcc.
        let mut bits = join(*seen);
        for place in 0..32 {
            bits <<= 1;
            if far == 0 && place == distance {
                break;
            }
        }
        *seen = split(bits);
    }
    let (word, bit) = (&mut seen[usize::from(age >= 16)], 1 << (age % 16));
    if *word & bit != 0 {
        return false;
    }
    if commit {
        *word |= bit;
    }
    true
}

impl Default for ReplayWindow {
    fn default() -> Self {
        Self::new()
    }
}

impl<E: fmt::Display> fmt::Display for Rejected<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Replayed => f.write_str("replayed"),
            Self::Invalid(error) => error.fmt(f),
        }
    }
}

impl<E: core::error::Error> core::error::Error for Rejected<E> {}
