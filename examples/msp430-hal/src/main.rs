//! Sends a sealed reading each second, as a line of hexadecimal at 9600 baud, from an FR2355 at 24 MHz.

#![no_std]
#![no_main]

use core::convert::Infallible;

use cipher16_link::{Error, Node, OVERHEAD, Rewritable};
use cipher16_msp430_start as _;
use cipher16_storage::Fram;
use embedded_hal::delay::DelayNs;
use embedded_io::Write;
use msp430_hal::clock::{ClockConfig, DcoclkFreqSel, MclkDiv, SmclkDiv};
use msp430_hal::gpio::Batch;
use msp430_hal::info_mem::InfoMemory;
use msp430_hal::pmm::Pmm;
use msp430_hal::serial::{BitCount, BitOrder, Loopback, Parity, SerialConfig, StopBits};
use msp430_hal::watchdog::Wdt;
use msp430_rt::entry;
use panic_msp430 as _;

#[entry]
fn main() -> ! {
    if let Some(p) = msp430fr2355::Peripherals::take() {
        Wdt::constrain(p.wdt_a);
        let (smclk, _, mut delay) = ClockConfig::new(p.cs)
            .mclk_dcoclk(DcoclkFreqSel::_24MHz, MclkDiv::_1)
            .smclk_on(SmclkDiv::_1)
            .freeze(&mut msp430_hal::fram::Fram::new(p.frctl));
        let (pmm, info_memory) = Pmm::new(p.pmm, p.sys);
        let pin = Batch::new(p.p4).split(&pmm).pin3.to_alternate1();
        let mut uart = SerialConfig::new(
            p.e_usci_a1,
            BitOrder::LsbFirst,
            BitCount::EightBits,
            StopBits::OneStopBit,
            Parity::NoParity,
            Loopback::NoLoop,
            9600,
        )
        .use_smclk(&smclk)
        .tx_only(pin);

        let Err(_) = send_readings(info_memory, &mut uart, &mut delay);
        _ = uart.write_all(b"error: no identity, or its memory has failed\n");
    }
    loop {
        msp430::asm::barrier();
    }
}

fn send_readings(
    info_memory: InfoMemory,
    uart: &mut impl Write,
    delay: &mut impl DelayNs,
) -> Result<Infallible, Error> {
    let memory = Rewritable::owning(Fram::from_hal(info_memory), 0);
    let mut node = Node::<aes16::cache_safe::Aes128Enc, _>::load(memory)?;
    loop {
        let temperature: u16 = 215;
        let mut buffer = [0; 2 + OVERHEAD];
        let frame = node.seal(&mut buffer, |message| {
            message.copy_from_slice(&temperature.to_be_bytes());
        })?;
        for &byte in frame {
            _ = uart.write_all(&[byte >> 4, byte & 15].map(hex_digit));
        }
        _ = uart.write_all(b"\n");
        delay.delay_ms(1000);
    }
}

/// Without a table, whose look-ups an audit would report behind FRAM's cache.
fn hex_digit(value: u8) -> u8 {
    let [_, all_ones_for_a_letter] = 9u16.wrapping_sub(value.into()).to_le_bytes();
    b'0' + value + (all_ones_for_a_letter & (b'a' - b'0' - 10))
}

/// The HAL asks each firmware for this. It takes the place of the one in `cipher16-msp430-start`.
#[unsafe(no_mangle)]
extern "C" fn abort() -> ! {
    panic!()
}
