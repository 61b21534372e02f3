//! Checks AES and AES-CCM against published answers, and prints the cycles that the board's timer
//! counts, to compare with the simulated figures. The LED lights if all is right.

#![no_std]
#![no_main]

use core::hint::black_box;

use ae_modes::cipher::BlockCipherEncrypt;
use ae_modes::consts::{U6, U8, U16};
use ae_modes::{AeadInOut, Ccm, Engine, KeyInit};
#[cfg(feature = "accelerator")]
use aes16::Aes128Enc as Aes;
#[cfg(not(feature = "accelerator"))]
use cipher16_examples::Aes;
use cipher16_examples::{Board, entry, halt};
use hex_literal::hex;

/// At an even address on the MSP430, where the figures are taken.
#[cfg_attr(target_arch = "msp430", repr(align(2)))]
struct Even<T>(T);

#[entry]
fn main() -> ! {
    let board = Board::start();
    let right = block_is_right(&board) & software_packet_is_right(&board);
    #[cfg(feature = "accelerator")]
    let right = right & accelerated_packet_is_right(&board);
    if right {
        board.light(true);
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

const PACKET_KEY: [u8; 16] = hex!("404142434445464748494a4b4c4d4e4f");

#[inline(never)]
fn software_packet_is_right(board: &Board) -> bool {
    packet_is_right(
        board,
        "AES-CCM, 16 + 16 bytes",
        &Ccm::from(Aes::new(black_box(&PACKET_KEY).into())),
    )
}

#[cfg(feature = "accelerator")]
fn accelerated_packet_is_right(board: &Board) -> bool {
    let mut unit = board.aes();
    packet_is_right(
        board,
        "The same on the accelerator",
        &Ccm::from(unit.aes128(black_box(&PACKET_KEY).into())),
    )
}

/// SP 800-38C, example 2.
fn packet_is_right(
    board: &Board,
    name: &str,
    ccm: &Ccm<impl Engine<BlockSize = U16>, U6, U8>,
) -> bool {
    const MESSAGE: [u8; 16] = hex!("202122232425262728292a2b2c2d2e2f");
    let nonce = hex!("1011121314151617").into();
    let header = Even(hex!("000102030405060708090a0b0c0d0e0f"));
    let Even(message) = &mut Even(MESSAGE);

    let seal = || ccm.encrypt_inout_detached(&nonce, &header.0, black_box(&mut message[..]).into());
    let Ok(tag) = timed(board, name, seal) else {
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
