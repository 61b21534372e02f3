//! PRESENT (Bogdanov et al., CHES 2007).

use cipher16_asm::Table;
use cipher16_engine::block::xor;

use crate::{bits::put_words, types::block_cipher};

block_cipher! {
    /// PRESENT with an 80-bit key. Key and block are big-endian, as the designers print them.
    Present80, "PRESENT-80", key: U10, block: U8, encrypt, decrypt, avr: present80
}

block_cipher! {
    /// PRESENT with a 128-bit key. Key and block are big-endian, as the designers print them.
    Present128, "PRESENT-128", key: U16, block: U8, encrypt, decrypt
}

const ROUNDS: core::ops::Range<u8> = 1..32;

cipher16_asm::flash_table! {
    static S: [u8; 16] = [12, 5, 6, 11, 9, 0, 10, 13, 3, 14, 15, 8, 4, 7, 1, 2];
    static S_INVERSE: [u8; 16] = [5, 14, 15, 8, 12, 1, 2, 13, 11, 4, 6, 3, 0, 7, 9, 10];
}

fn substitute(byte: u8, sbox: &Table<u8, 16>) -> u8 {
    sbox.get(usize::from(byte >> 4)) << 4 | sbox.get(usize::from(byte & 15))
}

fn s_layer(state: &mut [u8; 8], sbox: &Table<u8, 16>) {
    for byte in state {
        *byte = substitute(*byte, sbox);
    }
}

/// Bit `b` of nibble `n` becomes bit `n` of word `b`. Applied twice, it gives its own inverse.
fn p_layer(state: &mut [u8; 8]) {
    let mut words = [0; 4];
    for &byte in &*state {
        let gather = |word: u16, b: u8| {
            let both_nibbles = byte >> b & 0x11;
            word << 2 | u16::from((both_nibbles >> 3 | both_nibbles) & 3)
        };
        let [w3, w2, w1, w0] = words;
        words = [gather(w3, 3), gather(w2, 2), gather(w1, 1), gather(w0, 0)];
    }
    put_words(state, &words);
}

/// The key register, of `K` bytes. The round key is its first eight.
struct Register<const K: usize>([u8; K]);

impl<const K: usize> Register<K> {
    /// The top bits that go through the S-box.
    const SUBSTITUTED: u8 = if K == 10 { 0xf0 } else { 0xff };
    /// The counter starts at bit 15 or 62: this many bits up in the bytes 7 and 8.
    const COUNTER_SHIFT: u8 = if K == 10 { 7 } else { 6 };

    fn substitute_and_add_counter(&mut self, sbox: &Table<u8, 16>, round: u8) {
        let top = self.0[0];
        self.0[0] = substitute(top, sbox) & Self::SUBSTITUTED | top & !Self::SUBSTITUTED;
        let [high, low] = (u16::from(round) << Self::COUNTER_SHIFT).to_be_bytes();
        self.0[7] ^= high;
        self.0[8] ^= low;
    }

    /// By a count that is no multiple of 8.
    #[inline(always)]
    fn rotate_left(&mut self, count: usize) {
        let old = self.0;
        let byte = |index: usize| old[index.checked_sub(K).unwrap_or(index).min(K - 1)];
        for (from, new) in (count / 8..).zip(&mut self.0) {
            *new = byte(from) << (count % 8) | byte(from + 1) >> (8 - count % 8);
        }
    }

    fn update(&mut self, round: u8) {
        self.rotate_left(61);
        self.substitute_and_add_counter(&S, round);
    }

    fn undo_update(&mut self, round: u8) {
        self.substitute_and_add_counter(&S_INVERSE, round);
        self.rotate_left(const { 8 * K - 61 });
    }
}

fn encrypt<const K: usize>(key: &[u8; K], state: &mut [u8; 8]) {
    let mut register = Register(*key);
    for round in ROUNDS {
        xor(state, &register.0);
        s_layer(state, &S);
        p_layer(state);
        register.update(round);
    }
    xor(state, &register.0);
}

fn decrypt<const K: usize>(key: &[u8; K], state: &mut [u8; 8]) {
    let mut register = Register(*key);
    for round in ROUNDS {
        register.update(round);
    }
    xor(state, &register.0);
    for round in ROUNDS.rev() {
        register.undo_update(round);
        p_layer(state);
        p_layer(state);
        s_layer(state, &S_INVERSE);
        xor(state, &register.0);
    }
}
