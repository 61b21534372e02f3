//! Sends a sealed reading about once a second, and obeys a sealed command in reply.
//!
//! It holds no key. `cipher16 provision` gives the chip its identity, and `cipher16-gateway` is the other end.

#![no_std]
#![no_main]

use core::convert::Infallible;

use cipher16_examples::{Board, entry};
use cipher16_link::{Error, Node, OVERHEAD};

const READING_BYTES: usize = 32;

#[entry]
fn main() -> ! {
    let board = Board::start();
    let mut state = State::default();
    // A reset may have cut a line short.
    board.send(b'\r');
    loop {
        // A write can fail while the supply is low, and it is safe to try again.
        let Err(error) = serve(&board, &mut state);
        board.print_error("error: ", error);
        board.sleep();
    }
}

fn serve(board: &Board, state: &mut State) -> Result<Infallible, Error> {
    let mut aes = board.aes();
    let mut node = Node::load_with(board.memory(), |key| aes.aes128(key.into()))?;
    loop {
        let mut buffer = [0; READING_BYTES + OVERHEAD];
        board.send_frame(node.seal(&mut buffer, |reading| state.measure(reading))?);

        if let Some(frame) = board.receive_frame(&mut buffer)
            && let Ok(command) = node.open(frame)
        {
            state.obey(board, command);
        }
        board.sleep();
    }
}

/// Your application. Nothing is resent, so each reading confirms the commands that have arrived.
#[derive(Default)]
struct State {
    commands_obeyed: u8,
    setting: u8,
}

impl State {
    fn measure(&self, reading: &mut [u8]) {
        let temperature: u16 = 215;
        reading[..2].copy_from_slice(&temperature.to_be_bytes());
        reading[2] = self.commands_obeyed;
        reading[3] = self.setting;
    }

    /// A command is one byte, and any but 0 lights the LED.
    fn obey(&mut self, board: &Board, command: &[u8]) {
        if let &[setting] = command {
            self.commands_obeyed = self.commands_obeyed.wrapping_add(1);
            self.setting = setting;
            board.light(setting != 0);
        }
    }
}
