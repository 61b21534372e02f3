//! Starts the nonce counter. Flash it once for each new key, before `sensor-node`.
//!
//! It is a firmware of its own so that a node in the field has no code that could start over.

#![no_std]
#![no_main]

use cipher16_examples::{Board, RESERVE, entry, halt};
use nonce_counter::NonceCounter;

#[entry]
fn main() -> ! {
    let board = Board::start();
    if NonceCounter::provision(board.memory().medium(), 0, RESERVE).is_ok() {
        board.light();
        board.print("provisioned\n");
    } else {
        board.print("error: the storage failed\n");
    }
    halt()
}
