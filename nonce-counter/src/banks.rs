//! The two copies of the record, and the order of writes that keeps them from ever going back.

use core::num::NonZeroU16;

use crate::cursor::Cursor;
use crate::field::{Field, join, split};
use crate::record::{self, Finding, OF_COUNTER};
use crate::{Error, Medium};

/// The two banks, and the counter that their limit allows.
#[derive(Debug)]
pub(crate) struct Banks<M, const FIELDS: usize> {
    medium: M,
    /// What was last stored, or was about to be.
    pub(crate) value: [Field; FIELDS],
    /// How many values below the limit have yet to be handed out.
    left: u16,
    /// Just after the last record, in both banks. It is 0 unless this run wrote the value to both:
    /// a cut can leave cells that seem blank, and only an erase makes them fit to write.
    end: usize,
    /// The start of the bank to write last, as it must stay intact while the other is written.
    ahead: usize,
    reserve: NonZeroU16,
}

/// The bytes of a bank.
const fn bank_size<M: Medium>(fields: usize) -> usize {
    match M::SEGMENT {
        Some(segment) => segment,
        None => record::size(fields),
    }
}

impl<M: Medium, const FIELDS: usize> Banks<M, FIELDS> {
    const BANK: usize = {
        assert!(
            bank_size::<M>(FIELDS) >= record::size(FIELDS),
            "a segment must hold a record"
        );
        bank_size::<M>(FIELDS)
    };

    /// Reads the record. Where there is none, `or_start` gives a value of zero in place of the error.
    #[inline(always)]
    pub(crate) fn open(
        mut medium: M,
        reserve: NonZeroU16,
        or_start: bool,
    ) -> Result<Self, Error<M::Error>> {
        let mut value = [[0; 2]; FIELDS];
        let ahead = Self::read(&mut medium, &mut value, or_start)?;
        Ok(Self::new(medium, value, ahead, reserve))
    }

    #[inline(always)]
    pub(crate) fn new(
        medium: M,
        value: [Field; FIELDS],
        ahead: usize,
        reserve: NonZeroU16,
    ) -> Self {
        Self {
            medium,
            value,
            left: 0,
            end: 0,
            ahead,
            reserve,
        }
    }

    /// Raises `value` from zero to the newest record's, and gives the start of the bank that is ahead.
    #[inline(always)]
    pub(crate) fn read(
        medium: &mut M,
        value: &mut [Field; FIELDS],
        or_start: bool,
    ) -> Result<usize, Error<M::Error>> {
        if !medium.holds(Self::BANK) {
            return Err(Error::BadOffset);
        }
        let offset = medium.offset();
        let mut cursor = Cursor::new(medium);
        let (mut best, mut ahead) = (Finding::Blank, 0);
        if FIELDS != OF_COUNTER {
            let limit = &mut value[FIELDS - 1..];
            let second = offset + bank_size::<M>(OF_COUNTER);
            best = scan::<M, FIELDS>(&mut cursor, offset, limit);
            let finding = scan::<M, FIELDS>(&mut cursor, second, limit);
            if finding >= best {
                // In rewritable memory, both banks of version 1 lie within the first of version 2.
                (best, ahead) = (finding, M::SEGMENT.unwrap_or(0));
            }
        }
        let mut bank = 0;
        for _ in 0..2 {
            // Only here is a header sure to be one: the slots of other versions do not line up.
            if let Some(version) = record::later_version(&mut cursor, offset + bank, FIELDS) {
                cursor.status?;
                return Err(Error::UnknownVersion(version));
            }
            let finding = scan::<M, FIELDS>(&mut cursor, offset + bank, value);
            if finding >= best {
                (best, ahead) = (finding, bank);
            }
            bank = Self::BANK;
        }
        cursor.status?;
        match best {
            Finding::Blank | Finding::Broken if or_start => *value = [[0; 2]; FIELDS],
            Finding::Blank => return Err(Error::Blank),
            Finding::Broken => return Err(Error::Damaged),
            Finding::Stale | Finding::Newest => {}
        }
        Ok(ahead)
    }

    /// Makes the next value at least `first`, and stores that.
    pub(crate) fn start_at(&mut self, first: u32) -> Result<(), Error<M::Error>> {
        self.value[FIELDS - 1] = split(first.max(self.peek()));
        self.store()
    }

    pub(crate) fn peek(&self) -> u32 {
        join(self.value[FIELDS - 1]) - u32::from(self.left)
    }

    /// Whether both banks are known to hold the value.
    pub(crate) fn is_stored(&self) -> bool {
        self.end != 0
    }

    /// The counter's next value, once both banks allow it.
    #[inline]
    pub(crate) fn take(&mut self) -> Result<u32, Error<M::Error>> {
        let is_spent = self.left == 0;
        if is_spent {
            self.raise_limit();
            if self.left == 0 {
                return Err(Error::Exhausted);
            }
        }
        if is_spent || !self.is_stored() {
            self.store()?;
        }
        let next = self.peek();
        self.left -= 1;
        Ok(next)
    }

    /// Adds the reserve to the limit, as far as `u32::MAX`.
    #[inline(always)]
    fn raise_limit(&mut self) {
        let [low, high] = &mut self.value[FIELDS - 1];
        let mut raised = low.wrapping_add(self.reserve.get());
        if raised < *low {
            match high.checked_add(1) {
                Some(carried) => *high = carried,
                None => raised = u16::MAX,
            }
        }
        self.left = raised.wrapping_sub(*low);
        *low = raised;
    }

    /// Writes the value to both banks.
    #[inline(always)]
    pub(crate) fn store(&mut self) -> Result<(), Error<M::Error>> {
        self.write_both()
            .map_err(|error| error.map_or(Error::WriteFailed, Error::Storage))
    }

    /// Its error is the driver's, if that gave one. Most callers drop it, and so never build an `Error`.
    #[inline(never)]
    fn write_both(&mut self) -> Result<(), Option<M::Error>> {
        let (end, size) = (core::mem::take(&mut self.end), record::size(FIELDS));
        let slot = if M::SEGMENT.is_none() || end > Self::BANK - size {
            0
        } else {
            end
        };
        let offset = self.medium.offset() + slot;
        for _ in 0..2 {
            let behind = self.ahead ^ Self::BANK;
            let (mut cursor, start) = (Cursor::new(&mut self.medium), offset + behind);
            match M::SEGMENT {
                Some(segment) if slot == 0 => cursor.erase(start, segment),
                // A record that is written over a whole one cannot be torn into a third. Any other first loses its header.
                None if end == 0 => record::void(&mut cursor, start),
                _ => {}
            }
            record::walk::<M, FIELDS>(&mut cursor, start, Cursor::write, &self.value);
            record::walk::<M, FIELDS>(&mut cursor, start, Cursor::expect, &self.value);
            cursor.status?;
            if cursor.differences != 0 {
                return Err(None);
            }
            self.ahead = behind;
        }
        self.end = slot + size;
        Ok(())
    }
}

/// Raises `newest` to every whole record in the bank at `start`, and judges the last. The length of `newest` tells the version.
#[inline(never)]
fn scan<M: Medium, const FIELDS: usize>(
    cursor: &mut Cursor<'_, M>,
    mut start: usize,
    newest: &mut [Field],
) -> Finding {
    let (size, mut room) = (record::size(newest.len()), bank_size::<M>(newest.len()));
    let mut last = Finding::Blank;
    while room >= size {
        match record::read::<M, FIELDS>(cursor, start, newest) {
            Finding::Blank => {}
            finding => last = finding,
        }
        (start, room) = (start + size, room - size);
    }
    last
}
