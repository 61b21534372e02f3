//! Secures an IEEE 802.15.4-2006 data frame at level 6 (encrypted, 8-byte MIC), and prints it without its FCS.

#![no_std]
#![no_main]

use core::hint::black_box;

use ae_modes::{CcmStar, TagLength};
use cipher16_examples::{Board, entry, halt};
use hex_literal::hex;

/// Public, and so for the example only.
#[unsafe(no_mangle)]
static KEY: [u8; 16] = hex!("c0c1c2c3c4c5c6c7c8c9cacbcccdcecf");
const SOURCE: u64 = 0xacde_4800_0000_0001;
const PAN: u16 = 0x4321;
const DESTINATION: u16 = 0x0002;
/// A data frame of the 2006 version, secured, from an extended to a short address in one PAN.
const FRAME_CONTROL: u16 = 0xd849;
const SECURITY_LEVEL: u8 = 6;

#[entry]
fn main() -> ! {
    let board = Board::start();
    // Fixed, as this is a known answer. Under a real key, take each counter from `nonce_counter::NonceCounter`.
    let (sequence_number, frame_counter) = (0x84, 5u32);

    let mut header = [0; 20];
    header[..2].copy_from_slice(&FRAME_CONTROL.to_le_bytes());
    header[2] = sequence_number;
    header[3..5].copy_from_slice(&PAN.to_le_bytes());
    header[5..7].copy_from_slice(&DESTINATION.to_le_bytes());
    header[7..15].copy_from_slice(&SOURCE.to_le_bytes());
    header[15] = SECURITY_LEVEL;
    header[16..].copy_from_slice(&frame_counter.to_le_bytes());

    // The header is little-endian, but the nonce is big-endian.
    let mut nonce = [SECURITY_LEVEL; 13];
    nonce[..8].copy_from_slice(&SOURCE.to_be_bytes());
    nonce[8..12].copy_from_slice(&frame_counter.to_be_bytes());

    let mut aes = board.aes();
    let ccm = CcmStar::from(aes.aes128(black_box(&KEY).into()));
    let (mut payload, mut mic) = (*b"21.5 C in the greenhouse", [0; 8]);
    if ccm
        .seal(
            TagLength::Mic64,
            &nonce,
            &header,
            (&mut payload[..]).into(),
            &mut mic,
        )
        .is_ok()
    {
        for part in [&header[..], &payload, &mic] {
            board.print_hex(part);
        }
        board.print("\n");
        board.light(true);
    }
    halt()
}
