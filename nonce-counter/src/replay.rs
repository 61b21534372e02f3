//! The receiver's memory of the counts that it has accepted.

use core::fmt;

/// Accepts each count once, and up to 32 out of order.
///
/// It lives in RAM. A receiver that can reset stores [`horizon`](Self::horizon) before it acts on a
/// packet, and starts again with [`resume`](Self::resume).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReplayWindow {
    /// One above the highest count accepted.
    horizon: u32,
    /// A bit for each of the 32 counts below the horizon, by the count's low bits. In bytes,
    /// as a 32-bit shift would need libgcc.
    seen: [u8; 4],
}

/// Why a packet was not admitted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rejected<E> {
    /// Its count was accepted before, is too old to tell, or is `u32::MAX`, which no counter gives.
    Replayed,
    /// It did not open.
    Invalid(E),
}

const WIDTH: u32 = 32;

impl ReplayWindow {
    /// A window for a sender that has sent nothing yet.
    pub const fn new() -> Self {
        Self::resume(0)
    }

    /// A window that refuses every count below `horizon`.
    pub const fn resume(horizon: u32) -> Self {
        Self {
            horizon,
            seen: [0xff; 4],
        }
    }

    /// One above the highest count accepted.
    pub const fn horizon(&self) -> u32 {
        self.horizon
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
        let (byte, bit) = place(count);
        let stale =
            count < self.horizon && (self.horizon - count > WIDTH || self.seen[byte] & bit != 0);
        if stale || count == u32::MAX {
            return Err(Rejected::Replayed);
        }
        let opened = open().map_err(Rejected::Invalid)?;
        for (byte, bit) in (self.horizon.max(count.saturating_sub(WIDTH))..count).map(place) {
            self.seen[byte] &= !bit;
        }
        self.seen[byte] |= bit;
        self.horizon = self.horizon.max(count + 1);
        Ok(opened)
    }
}

fn place(count: u32) -> (usize, u8) {
    let index = count as u8 % WIDTH as u8;
    (usize::from(index / 8), 1 << (index % 8))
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
