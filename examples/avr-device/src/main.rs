//! Sends a sealed reading each second, as a line of hexadecimal at 9600 baud, from an Arduino Uno.

#![no_std]
#![no_main]

use core::convert::Infallible;

use avr_device::atmega328p::{EEPROM, Peripherals, USART0};
use cipher16_link::{Error, Node, OVERHEAD, Rewritable};
use cipher16_storage::Eeprom;
use panic_halt as _;

const HERTZ: u32 = 16_000_000;

#[avr_device::entry]
fn main() -> ! {
    if let Some(p) = Peripherals::take() {
        let uart = &p.USART0;
        uart.ubrr0()
            .write(|w| w.set((HERTZ / 16 / 9600 - 1) as u16));
        uart.ucsr0a().reset();
        uart.ucsr0b().write(|w| w.txen0().set_bit());

        let Err(_) = send_readings(p.EEPROM, uart);
        send(uart, b"error: no identity, or its memory has failed\n");
    }
    loop {
        avr_device::asm::sleep();
    }
}

fn send_readings(eeprom: EEPROM, uart: &USART0) -> Result<Infallible, Error> {
    let memory = Rewritable::owning(Eeprom::from(eeprom), 0);
    let mut node = Node::<aes16::Aes128Enc, _>::load(memory)?;
    loop {
        let temperature: u16 = 215;
        let mut buffer = [0; 2 + OVERHEAD];
        let frame = node.seal(&mut buffer, |message| {
            message.copy_from_slice(&temperature.to_be_bytes());
        })?;
        for &byte in frame {
            send(uart, &[hex_digit(byte >> 4), hex_digit(byte & 15)]);
        }
        send(uart, b"\n");
        avr_device::asm::delay_cycles(HERTZ);
    }
}

fn hex_digit(value: u8) -> u8 {
    b"0123456789abcdef"[usize::from(value)]
}

fn send(uart: &USART0, bytes: &[u8]) {
    for &byte in bytes {
        while uart.ucsr0a().read().udre0().bit_is_clear() {}
        uart.udr0().write(|w| w.set(byte));
    }
}
