//! Seals one packet on an MSP-EXP430F5529LP, and prints it on the UART at 115200 baud.

#![no_std]
#![no_main]

use ae_modes::consts::{U8, U13};
use ae_modes::{AeadInOut, Ccm, KeyInit};
use aes16::Aes128Enc;
use cipher16_msp430_start as _;

/// Replace it with a random key for each device.
#[unsafe(no_mangle)]
static KEY: [u8; 16] = *b"an example key!!";

#[msp430_rt::entry]
fn main() -> ! {
    start_board();
    let ccm = Ccm::<Aes128Enc, U8, U13>::new(core::hint::black_box(&KEY).into());
    // A nonce must never come twice with one key, even after a reset: see the `nonce-counter` crate.
    let nonce = [0; 13].into();
    let mut message = *b"hello, MSP430";
    if let Ok(tag) = ccm.encrypt_inout_detached(&nonce, b"header", (&mut message[..]).into()) {
        for byte in message.iter().chain(&tag) {
            for digit in [byte >> 4, byte & 15] {
                send(b"0123456789abcdef"[usize::from(digit) % 16]);
            }
        }
        send(b'\n');
    }
    halt()
}

/// Stops the watchdog and starts `USCI_A1`. A PAC such as `msp430f5529` has names for these registers.
fn start_board() {
    // SAFETY: these are the F5529's registers.
    unsafe {
        (0x015c as *mut u16).write_volatile(0x5a80);
        for (register, value) in [
            (0x0600, 0x81),
            (0x0606, 9),
            (0x0608, 0x02),
            (0x022b, 0x30),
            (0x0600, 0x80),
        ] {
            (register as *mut u8).write_volatile(value);
        }
    }
}

fn send(byte: u8) {
    // SAFETY: these are the flags and the transmit buffer of `USCI_A1`.
    unsafe {
        while (0x061d as *const u8).read_volatile() & 0x02 == 0 {}
        (0x060e as *mut u8).write_volatile(byte);
    }
}

fn halt() -> ! {
    #[allow(
        clippy::empty_loop,
        reason = "a jump to itself is the usual way to halt"
    )]
    loop {}
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    halt()
}
