//! Builds a LoRaWAN 1.0 uplink: the payload in counter mode under one key, the MIC by CMAC under another.

#![no_std]
#![no_main]

use core::hint::black_box;

use ae_modes::cipher::{InnerIvInit, StreamCipher};
use ae_modes::{Cmac, Ctr, Mac};
use cipher16_examples::{Board, entry, halt};
use hex_literal::hex;

/// Public, and so for the example only.
#[unsafe(no_mangle)]
static NETWORK_KEY: [u8; 16] = hex!("000102030405060708090a0b0c0d0e0f");
#[unsafe(no_mangle)]
static APPLICATION_KEY: [u8; 16] = hex!("101112131415161718191a1b1c1d1e1f");
const DEVICE_ADDRESS: u32 = 0x2601_1bda;
const UNCONFIRMED_UPLINK: u8 = 0x40;
const PORT: u8 = 1;

#[entry]
fn main() -> ! {
    let board = Board::start();
    // Fixed, as this is a known answer. Under real keys, take each count from `nonce_counter::NonceCounter`.
    let count = 0x0001_0007u32;

    // Only the count's low half is sent; the server infers the rest.
    let ([a, b, c, d], [low, high, ..]) = (DEVICE_ADDRESS.to_le_bytes(), count.to_le_bytes());
    let header = [UNCONFIRMED_UPLINK, a, b, c, d, 0, low, high, PORT];
    let mut payload = *b"21.5 C in the greenhouse";
    if encrypt(&board, count, &mut payload) {
        for part in [
            &header[..],
            &payload,
            &mic(&board, count, &header, &payload),
        ] {
            board.print_hex(part);
        }
        board.print("\n");
        board.light(true);
    }
    halt()
}

/// Blocks A1 and B0 differ only in their first and last bytes.
fn block(first: u8, count: u32, last: u8) -> [u8; 16] {
    let ([a, b, c, d], [e, f, g, h]) = (DEVICE_ADDRESS.to_le_bytes(), count.to_le_bytes());
    [first, 0, 0, 0, 0, 0, a, b, c, d, e, f, g, h, 0, last]
}

fn encrypt(board: &Board, count: u32, payload: &mut [u8]) -> bool {
    let mut aes = board.aes();
    let cipher = aes.aes128(black_box(&APPLICATION_KEY).into());
    let mut ctr = Ctr::<_>::inner_iv_init(&cipher, &block(0x01, count, 1).into());
    ctr.try_apply_keystream(payload).is_ok()
}

fn mic(board: &Board, count: u32, header: &[u8], payload: &[u8]) -> [u8; 4] {
    let mut aes = board.aes();
    let mut cmac = Cmac::from(aes.aes128(black_box(&NETWORK_KEY).into()));
    for part in [
        &block(0x49, count, (header.len() + payload.len()) as u8),
        header,
        payload,
    ] {
        cmac.update(part);
    }
    let tag = cmac.finalize().into_bytes();
    [tag[0], tag[1], tag[2], tag[3]]
}
