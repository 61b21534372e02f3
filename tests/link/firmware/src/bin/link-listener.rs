//! Sends a reading of 32 bytes, and then waits for a line. The next reading starts with its message, or its error's number.

#![no_std]
#![no_main]

use cipher16_link::{Listener, OVERHEAD};
use link_firmware::{Aes, clock, fail, receive_line, send_line, start};

#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    match &mut Listener::<Aes, _>::load(start().0) {
        Err(error) => fail(*error),
        Ok(node) => {
            let mut heard = 0;
            loop {
                let buffer = &mut [0; 32 + OVERHEAD];
                let frame = node.seal(buffer, |reading| reading[0] = heard);
                send_line(frame.unwrap_or_else(|error| fail(error)));
                heard = match node.open(receive_line(buffer), clock()) {
                    Ok(command) => command[0],
                    Err(error) => error as u8,
                };
            }
        }
    }
}
