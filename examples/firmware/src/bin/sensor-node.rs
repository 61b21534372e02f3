//! The least that a node needs: it sends five sealed readings after each reset, for `cipher16-gateway` to open.

#![no_std]
#![no_main]

use cipher16_examples::{Board, entry, halt};
use cipher16_link::{Error, Node, OVERHEAD};

#[entry]
fn main() -> ! {
    let board = Board::start();
    // A reset may have cut a line short.
    board.send(b'\r');
    match send_readings(&board) {
        Ok(()) => board.light(true),
        Err(error) => board.print_error("error: ", error),
    }
    halt()
}

fn send_readings(board: &Board) -> Result<(), Error> {
    let mut aes = board.aes();
    let mut node = Node::load_with(board.memory(), |key| aes.aes128(key.into()))?;
    for temperature in [215u16, 216, 218, 217, 215] {
        let mut buffer = [0; 2 + OVERHEAD];
        board.send_frame(node.seal(&mut buffer, |reading| {
            reading.copy_from_slice(&temperature.to_be_bytes());
        })?);
    }
    Ok(())
}
