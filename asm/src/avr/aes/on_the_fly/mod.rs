//! Small AES, which makes each word of the key schedule as it needs it.
//!
//! Each function works on a `window`: as many words of the schedule as the key has, in a ring.

use cipher::InOut;

use super::{Block, INVERSE_SBOX, SBOX};
use crate::avr::modes::kernels::kernels;

kernels!(files: ["../state.s", "kernels.s"], SBOX = sym SBOX, INVERSE_SBOX = sym INVERSE_SBOX);

/// A routine that only `cipher16_aes_compact` may call.
type Body = unsafe extern "C" fn();

unsafe extern "C" {
    fn cipher16_aes_compact(
        window: *mut u8,
        length: u8,
        input: *const Block,
        output: *mut Block,
        body: Body,
    );
    fn cipher16_aes_compact_encrypt();
    fn cipher16_aes_compact_wind();
    fn cipher16_aes_compact_decrypt();
}

#[inline(always)]
fn run<const K: usize>(body: Body, window: &mut [u8; K], block: InOut<'_, '_, Block>) {
    const { assert!(matches!(K, 16 | 24 | 32)) }
    let (input, output) = block.into_raw();
    link();
    // SAFETY: rules 1, 3 and 4, and the window has a length that the kernel knows.
    unsafe { cipher16_aes_compact(window.as_mut_ptr(), K as u8, input, output, body) }
}

/// Encrypts one block. The window starts as the key, and ends as [`wind`] leaves it.
#[inline(always)]
pub fn encrypt<const K: usize>(window: &mut [u8; K], block: InOut<'_, '_, Block>) {
    run(cipher16_aes_compact_encrypt, window, block);
}

/// Turns a key into the end of its schedule.
#[inline(always)]
pub fn wind<const K: usize>(window: &mut [u8; K]) {
    run(
        cipher16_aes_compact_wind,
        window,
        (&mut Block::default()).into(),
    );
}

/// Decrypts one block. The window starts as [`wind`] leaves it, and ends as the key.
#[inline(always)]
pub fn decrypt<const K: usize>(window: &mut [u8; K], block: InOut<'_, '_, Block>) {
    run(cipher16_aes_compact_decrypt, window, block);
}
