//! The key schedule, as a window that slides over it in either direction.

use super::round::{Forward, Sbox, State, add_key, sub_bytes};

/// As many consecutive words of the schedule as a key of `K` bytes has, kept in a ring.
pub(crate) struct Window<const K: usize, S = Forward> {
    pub(crate) ring: [u8; K],
    /// Where in the ring the earliest word is.
    earliest: usize,
    /// The round constant that the ring's first word takes next.
    constant: u8,
    sbox: S,
}

impl<const K: usize> Window<K> {
    const SCHEDULE_WORDS: usize = 4 * (Self::WORDS + 7);

    /// The window before the first round key: the key itself.
    pub(crate) fn at_start(key: &[u8; K]) -> Self {
        Self::with_sbox(key, Forward)
    }

    /// The window whose `ring` was kept after the last round key.
    pub(crate) fn at_end(ring: &[u8; K]) -> Self {
        let laps = const { Self::SCHEDULE_WORDS.div_ceil(Self::WORDS) };
        Self {
            ring: *ring,
            earliest: const { Self::SCHEDULE_WORDS % Self::WORDS },
            constant: (0..laps).fold(1, |constant, _| next_constant(constant)),
            sbox: Forward,
        }
    }
}

impl<const K: usize, S: Sbox> Window<K, S> {
    const WORDS: usize = K / 4;

    /// [`at_start`](Window::at_start), with a copy of the S-box.
    #[inline(always)]
    pub(crate) fn with_sbox(key: &[u8; K], sbox: S) -> Self {
        Self {
            ring: *key,
            earliest: 0,
            constant: 1,
            sbox,
        }
    }

    /// Adds the next round key to `state`, and moves past it.
    pub(crate) fn add_next(&mut self, state: &mut State) {
        for column in state.as_chunks_mut().0 {
            add_key(column, self.word(self.earliest));
            self.exchange();
            if self.earliest == 0 {
                self.constant = next_constant(self.constant);
            }
            self.earliest = if self.earliest == Self::WORDS - 1 {
                0
            } else {
                self.earliest + 1
            };
        }
    }

    /// Moves back over a round key, and adds it to `state`.
    pub(crate) fn add_previous(&mut self, state: &mut State) {
        for column in state.as_chunks_mut().0.iter_mut().rev() {
            self.earliest = self.latest();
            if self.earliest == 0 {
                self.constant = previous_constant(self.constant);
            }
            self.exchange();
            add_key(column, self.word(self.earliest));
        }
    }

    /// Turns the word at `earliest` into the one a key's length after it, or back.
    fn exchange(&mut self) {
        let mut word = *self.word(self.latest());
        if self.earliest == 0 {
            word = [word[1], word[2], word[3], word[0]];
            sub_bytes(&mut word, self.sbox);
            word[0] ^= self.constant;
        } else if K == 32 && self.earliest == 4 {
            sub_bytes(&mut word, self.sbox);
        }
        add_key(self.word(self.earliest), &word);
    }

    fn latest(&self) -> usize {
        self.earliest.checked_sub(1).unwrap_or(Self::WORDS - 1)
    }

    fn word(&mut self, index: usize) -> &mut [u8; 4] {
        // The bound never acts, but it keeps panic code out.
        &mut self.ring.as_chunks_mut().0[index.min(Self::WORDS - 1)]
    }
}

#[cfg(feature = "zeroize")]
impl<const K: usize, S> Drop for Window<K, S> {
    fn drop(&mut self) {
        zeroize::Zeroize::zeroize(&mut self.ring);
    }
}

fn next_constant(constant: u8) -> u8 {
    (constant << 1) ^ if constant & 0x80 == 0 { 0 } else { 0x1b }
}

fn previous_constant(constant: u8) -> u8 {
    (constant >> 1) ^ if constant & 1 == 0 { 0 } else { 0x8d }
}
