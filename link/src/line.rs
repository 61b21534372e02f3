//! The provisioning line, which carries an identity over a cable: a word, then the record in hexadecimal.

use crate::identity::{RECORD_BYTES, Record};
use crate::{Error, Identity, shift_in};

/// None of these is a hexadecimal digit, so no frame's line can be taken for a key.
const START: &[u8; 10] = b"provision:";

impl Identity {
    /// The length of a provisioning line, with its line feed.
    pub const LINE_BYTES: usize = START.len() + 2 * RECORD_BYTES + 1;

    /// The provisioning line, in ASCII. **It holds the key in the clear.** Send it to one chip, and keep no copy.
    pub fn to_line(&self) -> [u8; Self::LINE_BYTES] {
        let mut line = [b'\n'; Self::LINE_BYTES];
        let (start, digits) = line.split_at_mut(START.len());
        start.copy_from_slice(START);
        for (pair, byte) in digits.as_chunks_mut().0.iter_mut().zip(self.0.0) {
            *pair = [byte >> 4, byte & 15].map(|digit| b"0123456789abcdef"[usize::from(digit)]);
        }
        line
    }

    /// Reads up to the last digit of a provisioning line, and passes over all that comes before the line.
    /// For a UART, give it `core::iter::from_fn(|| uart.receive())`.
    ///
    /// # Errors
    ///
    /// [`Error::BadLine`] if the input ends first, or the line is cut short or fails its check.
    pub fn from_line(input: impl IntoIterator<Item = u8>) -> Result<Self, Error> {
        let mut identity = Self(Record::erased());
        identity.read_line(input)?;
        Ok(identity)
    }

    /// For C, which has a place for the identity.
    #[doc(hidden)]
    #[inline]
    pub fn read_line(&mut self, input: impl IntoIterator<Item = u8>) -> Result<(), Error> {
        self.0 = Record::erased();
        let mut input = input.into_iter();
        let mut next = move || input.next().ok_or(Error::BadLine);

        // As a pattern the word takes no table, which on AVR would be in RAM.
        let mut latest = [0; START.len()];
        loop {
            shift_in(&mut latest, next()?);
            if matches!(&latest, START) {
                break;
            }
        }

        for byte in &mut self.0.0[..RECORD_BYTES] {
            for _ in 0..2 {
                let digit = match next()? {
                    digit @ b'0'..=b'9' => digit - b'0',
                    letter if matches!(letter | 0x20, b'a'..=b'f') => (letter & 7) + 9,
                    _ => return Err(Error::BadLine),
                };
                *byte = *byte << 4 | digit;
            }
        }
        self.0.passes_check().then_some(()).ok_or(Error::BadLine)
    }
}
