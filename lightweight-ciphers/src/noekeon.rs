//! NOEKEON (Daemen, Peeters, Van Assche and Rijmen, NESSIE 2000).

use crate::{backend, bits::Word32, types::block_cipher};

block_cipher! {
    /// NOEKEON in direct mode: the key is the working key. Keys must be unrelated.
    NoekeonDirect, "NOEKEON-direct", key: U16, block: U16, encrypt, decrypt, avr: noekeon
}

block_cipher! {
    /// NOEKEON in indirect mode, the designers' default: the working key is the key, encrypted
    /// under zeros.
    NoekeonIndirect, "NOEKEON-indirect", key: U16, block: U16, encrypt, decrypt, avr: noekeon,
    working_key: encrypt_under_zeros
}

const ROUNDS: usize = 16;

cipher16_asm::flash_table! {
    /// Each is twice the last, in the field of AES.
    static ROUND_CONSTANTS: [u8; ROUNDS + 1] = {
        let mut constants = [0x80; ROUNDS + 1];
        let mut i = 0;
        while i < ROUNDS {
            constants[i + 1] = (constants[i] << 1) ^ ((constants[i] >> 7) * 0x1b);
            i += 1;
        }
        constants
    };
}

type State = [Word32; 4];

fn encrypt_under_zeros(key: &mut [u8; 16]) {
    // A constant would take RAM on AVR.
    let zeros = core::hint::black_box([0; 16]);
    backend::run!(&zeros, key, Encrypt, encrypt, noekeon);
}

fn add_constant(a: &mut State, i: usize) {
    a[0] ^= Word32::new(0, ROUND_CONSTANTS.get(i).into());
}

fn theta(a: &mut State, working_key: &State) {
    let mix = |t: Word32| t ^ t.rotate_left(8) ^ t.rotate_right(8);
    let t = mix(a[0] ^ a[2]);
    a[1] ^= t;
    a[3] ^= t;
    for (a, w) in a.iter_mut().zip(working_key) {
        *a ^= *w;
    }
    let t = mix(a[1] ^ a[3]);
    a[0] ^= t;
    a[2] ^= t;
}

fn gamma(a: &mut State) {
    let nonlinear = |a: &mut State| {
        a[1] ^= !(a[2] | a[3]);
        a[0] ^= a[1] & a[2];
    };
    nonlinear(a);
    *a = [a[3], a[1], a[0] ^ a[1] ^ a[2] ^ a[3], a[0]];
    nonlinear(a);
}

fn pi1_gamma_pi2(a: &mut State) {
    *a = [
        a[0],
        a[1].rotate_left(1),
        a[2].rotate_left(5),
        a[3].rotate_left(2),
    ];
    gamma(a);
    *a = [
        a[0],
        a[1].rotate_right(1),
        a[2].rotate_right(5),
        a[3].rotate_right(2),
    ];
}

fn encrypt(working_key: &[u8; 16], block: &mut [u8; 16]) {
    let working_key = Word32::load(working_key);
    let mut a = Word32::load(block);
    for i in 0..ROUNDS {
        add_constant(&mut a, i);
        theta(&mut a, &working_key);
        pi1_gamma_pi2(&mut a);
    }
    add_constant(&mut a, ROUNDS);
    theta(&mut a, &working_key);
    Word32::store(block, &a);
}

fn decrypt(working_key: &[u8; 16], block: &mut [u8; 16]) {
    let mut working_key = Word32::load(working_key);
    theta(&mut working_key, &core::hint::black_box([Word32::ZERO; 4]));
    let mut a = Word32::load(block);
    for i in (0..ROUNDS).rev() {
        theta(&mut a, &working_key);
        add_constant(&mut a, i + 1);
        pi1_gamma_pi2(&mut a);
    }
    theta(&mut a, &working_key);
    add_constant(&mut a, 0);
    Word32::store(block, &a);
}
