//! KLEIN (Gong, Nikova and Law, RFID Security 2011).

use cipher16_engine::block::xor;

use crate::{
    bits::{rotate_byte_left, rotate_byte_right},
    branchless::double,
    types::block_cipher,
};

block_cipher! {
    /// KLEIN with a 64-bit key. **Broken.**
    Klein64, "KLEIN-64", key: U8, block: U8, encrypt, decrypt
}

block_cipher! {
    /// KLEIN with an 80-bit key. Attacks reach 14 of its 16 rounds.
    Klein80, "KLEIN-80", key: U10, block: U8, encrypt, decrypt, avr: klein80
}

block_cipher! {
    /// KLEIN with a 96-bit key. Attacks reach 15 of its 20 rounds.
    Klein96, "KLEIN-96", key: U12, block: U8, encrypt, decrypt
}

cipher16_asm::flash_table! {
    /// Its own inverse.
    static S: [u8; 16] = [7, 4, 10, 9, 1, 15, 11, 0, 12, 3, 2, 6, 8, 14, 13, 5];
}

fn sub_nibbles(bytes: &mut [u8]) {
    for byte in bytes {
        *byte = S.get(usize::from(*byte >> 4)) << 4 | S.get(usize::from(*byte & 15));
    }
}

/// The `MixColumns` of AES, on both halves.
fn mix_nibbles(state: &mut [u8; 8]) {
    for column in state.as_chunks_mut().0 {
        let [a, b, c, d] = *column;
        let sum = a ^ b ^ c ^ d;
        let mix = |this: u8, next: u8| this ^ sum ^ double(this ^ next);
        *column = [mix(a, b), mix(b, c), mix(c, d), mix(d, a)];
    }
}

/// The inverse matrix is the matrix itself, times the circulant (5, 0, 4, 0).
fn unmix_nibbles(state: &mut [u8; 8]) {
    for column in state.as_chunks_mut().0 {
        let [a, b, c, d] = *column;
        let (even, odd) = (double(double(a ^ c)), double(double(b ^ d)));
        *column = [a ^ even, b ^ odd, c ^ even, d ^ odd];
    }
    mix_nibbles(state);
}

/// The key register, of `K` bytes.
struct Register<const K: usize>([u8; K]);

impl<const K: usize> Register<K> {
    /// 12, 16 or 20.
    const ROUNDS: u8 = 2 * K as u8 - 4;

    /// The last steps of an update, which are their own inverse.
    fn add_counter_and_substitute(&mut self, round: u8) {
        self.0[2] ^= round;
        sub_nibbles(&mut self.0[K / 2 + 1..K / 2 + 3]);
    }

    fn update(&mut self, round: u8) {
        let (a, b) = self.0.split_at_mut(K / 2);
        rotate_byte_left(a);
        rotate_byte_left(b);
        for (a, b) in a.iter_mut().zip(b) {
            (*a, *b) = (*b, *a ^ *b);
        }
        self.add_counter_and_substitute(round);
    }

    fn undo_update(&mut self, round: u8) {
        self.add_counter_and_substitute(round);
        let (a, b) = self.0.split_at_mut(K / 2);
        rotate_byte_right(a);
        rotate_byte_right(b);
        for (a, b) in a.iter_mut().zip(b) {
            (*a, *b) = (*a ^ *b, *a);
        }
    }
}

fn encrypt<const K: usize>(key: &[u8; K], state: &mut [u8; 8]) {
    let mut register = Register(*key);
    for round in 1..Register::<K>::ROUNDS + 1 {
        xor(state, &register.0);
        sub_nibbles(state);
        rotate_byte_left(state);
        rotate_byte_left(state);
        mix_nibbles(state);
        register.update(round);
    }
    xor(state, &register.0);
}

fn decrypt<const K: usize>(key: &[u8; K], state: &mut [u8; 8]) {
    let mut register = Register(*key);
    let rounds = 1..Register::<K>::ROUNDS + 1;
    for round in rounds.clone() {
        register.update(round);
    }
    xor(state, &register.0);
    for round in rounds.rev() {
        unmix_nibbles(state);
        rotate_byte_right(state);
        rotate_byte_right(state);
        sub_nibbles(state);
        register.undo_update(round);
        xor(state, &register.0);
    }
}
