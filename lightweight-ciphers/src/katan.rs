//! KATAN and KTANTAN (De Cannière, Dunkelman and Knežević, CHES 2009).
//!
//! The block is `L1` above `L2`. The top bit of each register is a term of the bit that enters the
//! other, so a step adds the remaining terms to the two top bits and rotates the whole block.

use crate::{
    bits::{put_words, to_words},
    types::block_cipher,
};

block_cipher! {
    /// KATAN with a 32-bit block, whose whole codebook can be collected.
    Katan32, "KATAN32", key: U10, block: U4, encrypt::<2, Lfsr>, decrypt::<2, Lfsr>
}

block_cipher! {
    /// KATAN with a 48-bit block.
    Katan48, "KATAN48", key: U10, block: U6, encrypt::<3, Lfsr>, decrypt::<3, Lfsr>
}

block_cipher! {
    /// KATAN with a 64-bit block.
    Katan64, "KATAN64", key: U10, block: U8, encrypt::<4, Lfsr>, decrypt::<4, Lfsr>, avr: katan64
}

block_cipher! {
    /// KTANTAN with a 32-bit block. **Broken.**
    Ktantan32, "KTANTAN32", key: U10, block: U4, encrypt::<2, Burnt>, decrypt::<2, Burnt>
}

block_cipher! {
    /// KTANTAN with a 48-bit block. **Broken.**
    Ktantan48, "KTANTAN48", key: U10, block: U6, encrypt::<3, Burnt>, decrypt::<3, Burnt>
}

block_cipher! {
    /// KTANTAN with a 64-bit block. **Broken.**
    Ktantan64, "KTANTAN64", key: U10, block: U8, encrypt::<4, Burnt>, decrypt::<4, Burnt>
}

const ROUNDS: usize = 254;

cipher16_asm::flash_table! {
    /// The round counter `T`, an 8-bit LFSR, in each round.
    static COUNTER: [u8; 256] = {
        let mut counter = [0xfe; 256];
        let mut r = 0;
        while r < 255 {
            let t: u8 = counter[r];
            counter[r + 1] = t << 1 | (t >> 7 ^ t >> 6 ^ t >> 4 ^ t >> 2) & 1;
            r += 1;
        }
        counter
    };
}

/// A big-endian number of `W` words. Bit 0 is the least significant.
struct Register<const W: usize>([u16; W]);

impl<const W: usize> Register<W> {
    /// Bit `i`, in the lowest place; the bits above it come along.
    #[inline(always)]
    fn at(&self, i: usize) -> u16 {
        self.0[W - 1 - i / 16] >> (i % 16)
    }

    /// Adds the lowest bit of `bit` to bit `i`.
    #[inline(always)]
    fn add(&mut self, i: usize, bit: u16) {
        self.0[W - 1 - i / 16] ^= (bit & 1) << (i % 16);
    }

    fn rotate_left(&mut self) {
        let mut carry = self.0[0] >> 15;
        for word in self.0.iter_mut().rev() {
            (*word, carry) = (*word << 1 | carry, *word >> 15);
        }
    }

    fn rotate_right(&mut self) {
        let mut carry = self.0[W - 1] << 15;
        for word in &mut self.0 {
            (*word, carry) = (*word >> 1 | carry, *word << 15);
        }
    }
}

/// The block, in its three sizes.
impl<const W: usize> Register<W> {
    const STEPS_A_ROUND: usize = W - 1;
    const TAPS: ([usize; 5], [usize; 6]) = match W {
        2 => ([12, 7, 8, 5, 3], [18, 7, 12, 10, 8, 3]),
        3 => ([18, 12, 15, 7, 6], [28, 19, 21, 13, 15, 6]),
        _ => ([24, 15, 20, 11, 9], [38, 25, 33, 21, 14, 9]),
    };

    /// Turns the top bits of `L1` and `L2` into `fa` and `fb`, or back.
    fn feed_back(&mut self, [ka, kb]: [u16; 2], counter: u8) {
        let ([x1, x2, x3, x4, x5], [y1, y2, y3, y4, y5, y6]) = Self::TAPS;
        let l1 = y1 + 1;
        let irregular = u16::from(counter >> 7);
        let a =
            self.at(l1 + x2) ^ self.at(l1 + x3) & self.at(l1 + x4) ^ self.at(l1 + x5) & irregular;
        let b = self.at(y2) ^ self.at(y3) & self.at(y4) ^ self.at(y5) & self.at(y6);
        self.add(l1 + x1, a ^ ka);
        self.add(y1, b ^ kb);
    }
}

/// Where a round's two key bits come from.
trait Schedule {
    fn new(key: &[u8; 10]) -> Self;
    /// `ka` and `kb`, each in the lowest place of a word.
    fn bits(&self, counter: u8) -> [u16; 2];
    fn next_round(&mut self) {}
    fn previous_round(&mut self) {}
}

/// KATAN's schedule: a window of 80 bits that slides along the extended key.
struct Lfsr(Register<5>);

impl Lfsr {
    /// Turns `k[i - 80]` into `k[i]`, or back.
    fn feed_back(&mut self) {
        let k = &mut self.0;
        k.add(0, k.at(80 - 61) ^ k.at(80 - 50) ^ k.at(80 - 13));
    }
}

impl Schedule for Lfsr {
    fn new(key: &[u8; 10]) -> Self {
        Self(Register(to_words(key)))
    }

    fn bits(&self, _: u8) -> [u16; 2] {
        [self.0.at(0), self.0.at(1)]
    }

    fn next_round(&mut self) {
        for _ in 0..2_u8 {
            self.feed_back();
            self.0.rotate_right();
        }
    }

    fn previous_round(&mut self) {
        for _ in 0..2_u8 {
            self.0.rotate_left();
            self.feed_back();
        }
    }
}

/// KTANTAN's schedule: the round counter picks two bits of a key that never changes.
struct Burnt([u16; 5]);

impl Schedule for Burnt {
    fn new(key: &[u8; 10]) -> Self {
        Self(to_words(key))
    }

    fn bits(&self, counter: u8) -> [u16; 2] {
        let (h, m) = (counter >> 4, usize::from(counter & 3));
        let u = if counter & 0b1100 == 0b0000 { 0 } else { m + 1 };
        let v = if counter & 0b1100 == 0b0100 { 4 } else { 3 - m };
        [self.0[4 - u] >> h, self.0[4 - v] >> h]
    }
}

fn encrypt<const W: usize, S: Schedule>(key: &[u8; 10], block: &mut [u8]) {
    let mut schedule = S::new(key);
    let mut state = Register::<W>(to_words(block));
    for round in 0..ROUNDS {
        let counter = COUNTER.get(round);
        let key_bits = schedule.bits(counter);
        for _ in 0..Register::<W>::STEPS_A_ROUND {
            state.feed_back(key_bits, counter);
            state.rotate_left();
        }
        schedule.next_round();
    }
    put_words(block, &state.0);
}

fn decrypt<const W: usize, S: Schedule>(key: &[u8; 10], block: &mut [u8]) {
    let mut schedule = S::new(key);
    for _ in 0..ROUNDS {
        schedule.next_round();
    }
    let mut state = Register::<W>(to_words(block));
    for round in (0..ROUNDS).rev() {
        schedule.previous_round();
        let counter = COUNTER.get(round);
        let key_bits = schedule.bits(counter);
        for _ in 0..Register::<W>::STEPS_A_ROUND {
            state.rotate_right();
            state.feed_back(key_bits, counter);
        }
    }
    put_words(block, &state.0);
}
