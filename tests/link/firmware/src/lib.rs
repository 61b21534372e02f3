//! A G2553 or an ATmega328P, with frames as lines of hexadecimal on its UART.

#![no_std]

#[cfg_attr(target_arch = "avr", path = "atmega328p.rs")]
#[cfg_attr(target_arch = "msp430", path = "g2553.rs")]
mod chip;

pub use chip::{receive, send, start};
use cipher16_link::Error;

pub type Aes = aes16::compact::Aes128Enc;

#[inline(never)]
pub fn send_line(bytes: &[u8]) {
    for byte in bytes {
        send(b"0123456789abcdef"[usize::from(byte >> 4)]);
        send(b"0123456789abcdef"[usize::from(byte & 15)]);
    }
    send(b'\n');
}

/// Waits for a line, which the tests always make of lower-case digits that fit.
pub fn receive_line(buffer: &mut [u8]) -> &mut [u8] {
    let mut digits = 0;
    loop {
        let character = receive();
        if character == b'\n' {
            return &mut buffer[..digits / 2];
        }
        let byte = &mut buffer[digits / 2];
        *byte = *byte << 4 | ((character & 15) + 9 * (character >> 6));
        digits += 1;
    }
}

/// A clock that stands still, which the compiler cannot know.
pub fn clock() -> u32 {
    core::hint::black_box(0)
}

/// Prints the error's number, and halts.
pub fn fail(error: Error) -> ! {
    send_line(&[error as u8]);
    halt()
}

pub fn halt() -> ! {
    #[allow(clippy::empty_loop, reason = "the simulators stop here")]
    loop {}
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    halt()
}
