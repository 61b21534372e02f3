//! The stored record: a header, a value, then the value's complement. The README gives the format.
//!
//! An unfinished write or erase of flash moves bits one way only, so it cannot keep the two in step.
//! The value is one number that only ever grows, in 32-bit fields. The last and highest is the counter's limit.

use crate::Medium;
use crate::cursor::Cursor;
use crate::field::Field;

/// The fields of version 1: the limit.
pub(crate) const OF_COUNTER: usize = 1;
/// The fields of version 2: the replay window's two, then the limit.
pub(crate) const OF_LINK: usize = 3;

const MAGIC: u16 = u16::from_le_bytes(*b"NC");
const HEADER_SIZE: usize = 4;

pub(crate) const fn size(fields: usize) -> usize {
    HEADER_SIZE + 8 * fields
}

/// The header's second word: the version, and its complement.
const fn version_word(fields: usize) -> u16 {
    if fields == OF_COUNTER { 0xfe01 } else { 0xfd02 }
}

/// What a record is, or a bank, which is as good as its last record. Of two banks the greater decides.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[repr(usize)]
pub(crate) enum Finding {
    Blank,
    Broken,
    /// Whole, but below another.
    Stale,
    Newest,
}

/// Writes or expects each word of the record of `value`, at `start`.
///
/// `FIELDS` gives a counter a copy of its own, in which the length is a constant.
#[inline(never)]
pub(crate) fn walk<'a, M: Medium, const FIELDS: usize>(
    cursor: &mut Cursor<'a, M>,
    start: usize,
    visit: fn(&mut Cursor<'a, M>, u16),
    value: &[Field],
) {
    cursor.at = start + HEADER_SIZE;
    for &word in value.as_flattened() {
        visit(cursor, word);
    }
    for &word in value.as_flattened() {
        visit(cursor, !word);
    }
    // The header goes last, so that a record over a broken one counts only when it is whole.
    cursor.at = start;
    visit(cursor, MAGIC);
    visit(cursor, version_word(value.len()));
}

/// Overwrites the header at `start` with zeros.
#[inline(always)]
pub(crate) fn void<M: Medium>(cursor: &mut Cursor<'_, M>, start: usize) {
    cursor.at = start;
    cursor.write(0);
    cursor.write(0);
}

/// Judges the record at `start`, and raises `newest` to it if it is whole.
#[inline(always)]
pub(crate) fn read<M: Medium, const FIELDS: usize>(
    cursor: &mut Cursor<'_, M>,
    start: usize,
    newest: &mut [Field],
) -> Finding {
    let mut buffer = [[0; 2]; FIELDS];
    let value = &mut buffer[..newest.len()];
    cursor.at = start + HEADER_SIZE;
    value.as_flattened_mut().fill_with(|| cursor.read());
    (cursor.differences, cursor.zeros) = (0, 0);
    walk::<M, FIELDS>(cursor, start, Cursor::expect, value);
    if cursor.zeros == 0 {
        return Finding::Blank;
    }
    if cursor.differences != 0 {
        return Finding::Broken;
    }
    // The highest word that differs decides.
    let mut is_stale = false;
    for (word, newest) in value.as_flattened().iter().zip(newest.as_flattened()) {
        if word != newest {
            is_stale = word < newest;
        }
    }
    if is_stale {
        return Finding::Stale;
    }
    newest.copy_from_slice(value);
    Finding::Newest
}

/// The version that the header at `start` names, if that is after the one with `fields`.
#[inline(always)]
pub(crate) fn later_version<M: Medium>(
    cursor: &mut Cursor<'_, M>,
    start: usize,
    fields: usize,
) -> Option<u8> {
    cursor.at = start;
    if cursor.read() != MAGIC {
        return None;
    }
    let [named, check] = cursor.read().to_le_bytes();
    // There are no versions 0 and 255, which a write that is torn over blank or zeroed memory can name.
    (check == !named && named > version_word(fields) as u8 && named != u8::MAX).then_some(named)
}
