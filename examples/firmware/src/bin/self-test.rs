//! Checks AES and AES-CCM against published answers, and prints the cycles that the board's timer
//! counts, to compare with the simulated figures. The LED lights if all is right.

#![no_std]
#![no_main]

use core::hint::black_box;

use ae_modes::cipher::BlockCipherEncrypt;
use ae_modes::consts::{U6, U8};
use ae_modes::{AeadInOut, Ccm, KeyInit};
use cipher16_examples::{Aes, Board, entry, halt};
use hex_literal::hex;

/// At an even address, where the figures are taken.
#[repr(align(2))]
struct Even<T>(T);

#[entry]
fn main() -> ! {
    let board = Board::start();
    if block_is_right(&board) & packet_is_right(&board) {
        board.light();
        board.print("PASS\n");
    } else {
        board.print("FAIL\n");
    }
    halt()
}

/// FIPS-197, appendix C.1.
#[inline(never)]
fn block_is_right(board: &Board) -> bool {
    let aes = Aes::new(&black_box(hex!("000102030405060708090a0b0c0d0e0f")).into());
    let mut block = Even(hex!("00112233445566778899aabbccddeeff").into());
    timed(board, "AES-128 block", || {
        aes.encrypt_block(black_box(&mut block.0))
    });
    block.0 == hex!("69c4e0d86a7b0430d8cdb78070b4c55a")
}

/// SP 800-38C, example 2.
#[inline(never)]
fn packet_is_right(board: &Board) -> bool {
    const MESSAGE: [u8; 16] = hex!("202122232425262728292a2b2c2d2e2f");
    let ccm = Ccm::<Aes, U6, U8>::new(&black_box(hex!("404142434445464748494a4b4c4d4e4f")).into());
    let nonce = hex!("1011121314151617").into();
    let header = Even(hex!("000102030405060708090a0b0c0d0e0f"));
    let Even(message) = &mut Even(MESSAGE);

    let seal = || ccm.encrypt_inout_detached(&nonce, &header.0, black_box(&mut message[..]).into());
    let Ok(tag) = timed(board, "AES-CCM, 16 bytes of header and 16 of message", seal) else {
        return false;
    };
    let sealed =
        *message == hex!("d2a1f0e051ea5f62081a7792073d593d") && tag == hex!("1fc64fbfaccd");
    let refused = ccm
        .decrypt_inout_detached(&nonce, &[], (&mut message[..]).into(), &tag)
        .is_err();
    let opened = ccm
        .decrypt_inout_detached(&nonce, &header.0, (&mut message[..]).into(), &tag)
        .is_ok();
    sealed && refused && opened && *message == MESSAGE
}

/// The count includes a few cycles for reading the timer.
#[inline(never)]
fn timed<T>(board: &Board, name: &str, work: impl FnOnce() -> T) -> T {
    let start = board.cycles();
    let result = black_box(work());
    let cycles = board.cycles().wrapping_sub(start);
    board.print(name);
    board.print(": ");
    board.print_number(cycles);
    board.print(" cycles\n");
    result
}
