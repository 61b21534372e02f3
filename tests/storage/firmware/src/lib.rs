//! Start-up, and the chosen memory.

#![no_std]
#![cfg_attr(target_arch = "avr", feature(asm_experimental_arch))]

pub mod access;
pub mod faulty;
pub mod node;
pub mod request;

use cipher16_storage::Error;
#[cfg(target_arch = "msp430")]
use {cipher16_msp430_start as _, msp430 as _};

pub type Driver = cfg_select! {
    feature = "f2xx" => { cipher16_storage::InformationFlash<cipher16_storage::F2xx> }
    feature = "f5xx" => { cipher16_storage::InformationFlash<cipher16_storage::F5xx> }
    feature = "fram" => { cipher16_storage::Fram }
    feature = "atmega328p" => { cipher16_storage::Eeprom<1024> }
    feature = "attiny85" => { cipher16_storage::Eeprom<512, 0x1c> }
};

#[cfg(any(feature = "f2xx", feature = "f5xx"))]
pub use nonce_counter::Flash as Medium;
#[cfg(not(any(feature = "f2xx", feature = "f5xx")))]
pub use nonce_counter::Rewritable as Medium;

/// The driver, for a CPU that runs at `_hertz`.
#[inline(always)]
pub fn driver(_hertz: u32) -> Result<Driver, Error> {
    // SAFETY: the tests run each memory's firmware on a part that has it.
    unsafe {
        cfg_select! {
            feature = "f2xx" => { Driver::steal(_hertz) }
            _ => { Ok(Driver::steal()) }
        }
    }
}

/// Sets the MSP430's watchdog, and returns how it was set.
#[inline(always)]
pub fn set_watchdog(control: u8) -> u8 {
    if cfg!(target_arch = "avr") {
        return 0;
    }
    let wdtctl = cfg_select! {
        feature = "f2xx" => { 0x120 }
        feature = "fr2xx" => { 0x1cc }
        _ => { 0x15c }
    } as *mut u16;
    // SAFETY: every MSP430 of the family has this register.
    unsafe {
        let before = wdtctl.read_volatile();
        wdtctl.write_volatile(0x5a00 | u16::from(control));
        before as u8
    }
}

pub const HOLD: u8 = 0x80;

pub fn halt() -> ! {
    #[allow(clippy::empty_loop, reason = "the simulators stop here")]
    loop {}
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    halt()
}

/// What `avr-device` would supply.
#[cfg(target_arch = "avr")]
mod masking {
    use core::arch::asm;

    struct Masking;
    critical_section::set_impl!(Masking);

    // SAFETY: with one core, masking interrupts excludes everything else.
    unsafe impl critical_section::Impl for Masking {
        unsafe fn acquire() -> u8 {
            let sreg;
            // SAFETY: it only masks interrupts.
            unsafe { asm!("in {}, 0x3f", "cli", out(reg) sreg) };
            sreg
        }

        unsafe fn release(sreg: u8) {
            // SAFETY: it puts back what `acquire` found.
            unsafe { asm!("out 0x3f, {}", in(reg) sreg) };
        }
    }
}
