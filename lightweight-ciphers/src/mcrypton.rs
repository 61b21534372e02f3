//! mCrypton (Lim and Korkishko, WISA 2005).

use crate::{
    bits::{put_words, to_words},
    types::block_cipher,
};

block_cipher! {
    /// mCrypton with a 64-bit key, which is within reach of brute force.
    /// [Implementations disagree](crate#mcrypton).
    MCrypton64, "mCrypton-64", key: U8, block: U8, encrypt::<4>, decrypt::<4>
}

block_cipher! {
    /// mCrypton with a 96-bit key. [Implementations disagree](crate#mcrypton).
    MCrypton96, "mCrypton-96", key: U12, block: U8, encrypt::<6>, decrypt::<6>, avr: mcrypton96
}

block_cipher! {
    /// mCrypton with a 128-bit key. [Implementations disagree](crate#mcrypton).
    MCrypton128, "mCrypton-128", key: U16, block: U8, encrypt::<8>, decrypt::<8>
}

const ROUNDS: usize = 12;
/// How far along the list of S-boxes each one's inverse is.
const INVERSE: usize = 2;

cipher16_asm::flash_table! {
    /// `S0` to `S3`.
    static S: [u8; 64] = [
        4, 15, 3, 8, 13, 10, 12, 0, 11, 5, 7, 14, 2, 6, 1, 9,
        1, 12, 7, 10, 6, 13, 5, 3, 15, 11, 2, 0, 8, 4, 9, 14,
        7, 14, 12, 2, 0, 9, 13, 10, 3, 15, 5, 8, 6, 4, 11, 1,
        11, 0, 10, 7, 13, 6, 4, 2, 12, 14, 3, 9, 1, 5, 15, 8,
    ];

    /// Nibble `j` of entry `n` is the mask `m[(n + j) mod 4]`.
    static MASKS: [u16; 4] = [0xedb7, 0xdb7e, 0xb7ed, 0x7edb];

    /// The powers of x modulo x^4 + x + 1, in every nibble.
    static ROUND_CONSTANTS: [u16; ROUNDS + 1] = {
        let mut constants = [0; ROUNDS + 1];
        let (mut r, mut c) = (0, 1);
        while r <= ROUNDS {
            constants[r] = c * 0x1111;
            c = (c << 1) ^ ((c >> 3) * 0x13);
            r += 1;
        }
        constants
    };
}

/// Four rows of four nibbles. Column 0 is the most significant.
type State = [u16; 4];

/// Puts nibble `j` of a row through the S-box numbered `sbox(j)`, modulo 4.
fn substitute(mut row: u16, sbox: impl Fn(usize) -> usize) -> u16 {
    for j in 0..4 {
        row = row << 4 | u16::from(S.get(sbox(j) << 4 | usize::from(row >> 12)));
    }
    row
}

fn gamma(a: &mut State, first_sbox: usize) {
    for (i, row) in a.iter_mut().enumerate() {
        *row = substitute(*row, |j| first_sbox + i + j);
    }
}

fn pi(a: &mut State) {
    let old = *a;
    for (i, row) in a.iter_mut().enumerate() {
        *row = 0;
        for (k, old_row) in old.iter().enumerate() {
            *row ^= MASKS.get(i + k) & old_row;
        }
    }
}

fn tau(a: &mut State) {
    let mut old = *a;
    for row in a {
        for old_row in &mut old {
            *row = *row << 4 | *old_row >> 12;
            *old_row <<= 4;
        }
    }
}

fn tau_pi_tau(a: &mut State) {
    tau(a);
    pi(a);
    tau(a);
}

/// The key register `U`, of `W` words.
struct Register<const W: usize>([u16; W]);

impl<const W: usize> Register<W> {
    /// An update moves every word this many places towards the end.
    const MOVE: usize = if W == 6 { 1 } else { 3 };

    fn add_round_key(&self, a: &mut State, round: usize) {
        let t = substitute(self.0[0], |_| 0) ^ ROUND_CONSTANTS.get(round);
        a[0] ^= self.0[1] ^ t & 0xf000;
        a[1] ^= self.0[2] ^ t & 0x0f00;
        a[2] ^= self.0[3] ^ t & 0x00f0;
        a[3] ^= self.0[const { 4 % W }] ^ t & 0x000f;
    }

    fn move_words(&mut self, places: usize) {
        for _ in 0..places {
            let mut moving = self.0[W - 1];
            for word in &mut self.0 {
                core::mem::swap(word, &mut moving);
            }
        }
    }

    /// Rotates `U0` left by `count`, and the middle word of a long key by 8.
    #[inline(always)]
    fn rotate_words(&mut self, count: u32) {
        self.0[0] = self.0[0].rotate_left(count);
        if W > 4 {
            self.0[W / 2] = self.0[W / 2].swap_bytes();
        }
    }

    fn update(&mut self) {
        self.rotate_words(3);
        self.move_words(Self::MOVE);
    }

    fn undo_update(&mut self) {
        self.move_words(W - Self::MOVE);
        self.rotate_words(16 - 3);
    }
}

fn encrypt<const W: usize>(key: &[u8], block: &mut [u8; 8]) {
    let mut register = Register::<W>(to_words(key));
    let mut a = to_words(block);
    register.add_round_key(&mut a, 0);
    for round in 1..ROUNDS + 1 {
        gamma(&mut a, 0);
        pi(&mut a);
        tau(&mut a);
        register.update();
        register.add_round_key(&mut a, round);
    }
    tau_pi_tau(&mut a);
    put_words(block, &a);
}

fn decrypt<const W: usize>(key: &[u8], block: &mut [u8; 8]) {
    let mut register = Register::<W>(to_words(key));
    for _ in 0..ROUNDS {
        register.update();
    }
    let mut a = to_words(block);
    tau_pi_tau(&mut a);
    for round in (1..ROUNDS + 1).rev() {
        register.add_round_key(&mut a, round);
        register.undo_update();
        tau(&mut a);
        pi(&mut a);
        gamma(&mut a, INVERSE);
    }
    register.add_round_key(&mut a, 0);
    put_words(block, &a);
}
