//! Replies to a frame with the first byte of its message, or prints the number of its error.

#![no_std]
#![no_main]

use cipher16_link::{Gateway, OVERHEAD};
use link_firmware::{Aes, clock, fail, receive_line, send_line, start};

#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    let mut gateway = Gateway::<Aes, _>::load(start().0).unwrap_or_else(|error| fail(error));
    loop {
        let buffer = &mut [0; 1 + OVERHEAD];
        let heard = gateway
            .open(receive_line(buffer), clock())
            .map(|message| message[0]);
        match heard.and_then(|heard| gateway.reply(buffer, |reply| reply[0] = heard)) {
            Ok(frame) => send_line(frame),
            Err(error) => send_line(&[error as u8]),
        }
    }
}
