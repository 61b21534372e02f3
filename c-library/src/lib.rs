//! The C interface. `cipher16.h` is generated from this crate, and is its manual.
//!
//! A doc comment here is written for that header. A line such as `Only on AVR.` in one puts its item under `#if`:
//! `xtask/src/c_library/header.rs` lists them. `cargo xtask c-library` builds the crate; on other CPUs it is empty.

#![no_std]
#![cfg(any(target_arch = "avr", target_arch = "msp430", cbindgen))]
#![feature(asm_experimental_arch)]
#![allow(unsafe_code)]
#![allow(
    non_camel_case_types,
    unreachable_pub,
    improper_ctypes_definitions,
    clippy::doc_markdown,
    clippy::missing_safety_doc,
    clippy::too_many_arguments,
    reason = "the names, the docs and the rules for pointers are those of the C header"
)]

// The header has this order.
#[macro_use]
mod status;

#[macro_use]
mod context;

mod arguments;

mod tag;

#[macro_use]
mod ciphers;

#[macro_use]
mod packet;

mod ccm;

mod gcm;

mod ascon;

mod hashes;

mod hmac;

mod cmac;

mod unauthenticated;

mod padded;

mod pieces;

#[macro_use]
mod counts;

mod link;

mod wipe;

/// Nothing here can panic, as the tests show by the symbols.
#[cfg(not(cbindgen))]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    loop {
        core::hint::spin_loop();
    }
}
