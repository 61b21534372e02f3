//! Uses one part of the link or of its counts, with nothing else in it. `tests/c_library/link_cost.c` is the same in C.

#![no_std]
#![no_main]
#![allow(unused, reason = "each feature uses a part")]

use core::hint::black_box;
use core::num::NonZeroU16;

use cipher16_link::{Endpoint, Error, Identity, Medium, Node};
use link_firmware::{Aes, halt};

static mut BYTES: [u8; 64] = [0; 64];
static mut NUMBER: u32 = 0;
static mut LENGTH: usize = 0;
static mut STATUS: u16 = 0;

// SAFETY, for these three: there are no interrupts, one buffer is in use at a time, and the firmware is only linked.
fn bytes() -> &'static mut [u8] {
    // SAFETY: as above.
    unsafe {
        core::slice::from_raw_parts_mut(
            (&raw mut BYTES).cast(),
            (&raw const LENGTH).read_volatile(),
        )
    }
}

fn number() -> u32 {
    // SAFETY: as above.
    unsafe { (&raw const NUMBER).read_volatile() }
}

#[inline(always)]
fn report<T>(result: Result<T, Error>) -> Option<T> {
    let status = result.as_ref().map_or_else(|&error| error as u16, |_| 0);
    // SAFETY: as above.
    unsafe { (&raw mut STATUS).write_volatile(status) };
    result.ok()
}

#[inline(always)]
fn memory() -> Option<impl Medium> {
    // SAFETY: the part has this memory.
    unsafe {
        cfg_select! {
            target_arch = "avr" => { Some(cipher16_link::Rewritable::owning(cipher16_storage::Eeprom::<1024>::steal(), 0)) }
            _ => { Some(cipher16_link::Flash::owning(cipher16_storage::InformationFlash::<cipher16_storage::F2xx>::steal(1_000_000).ok()?, 0)) }
        }
    }
}

#[inline(always)]
fn run() -> Option<()> {
    if cfg!(feature = "node") {
        let mut node = Node::<Aes, _>::load(memory()?);
        let node = report(node.as_mut().map_err(|error| *error))?;
        loop {
            report(node.seal(bytes(), |_| {}));
            report(node.open(bytes()));
        }
    }
    if cfg!(feature = "endpoint") {
        let mut endpoint = Endpoint::<Aes, _>::load(memory()?);
        let endpoint = report(endpoint.as_mut().map_err(|error| *error))?;
        let write = |_: &mut [u8]| {};
        loop {
            report(endpoint.seal(bytes(), write));
            report(endpoint.open(bytes(), number()));
            report(endpoint.reply(bytes(), write));
        }
    }
    if cfg!(feature = "install") {
        let identity = report(Identity::from_line(bytes().iter().copied()))?;
        report(identity.install(memory()?));
    }
    if cfg!(feature = "skipping") {
        let reserve = NonZeroU16::new(100)?;
        let mut link = nonce_counter::Link::open(memory()?, reserve)
            .ok()?
            .skipping(3600);
        loop {
            let count = link.take().ok()?;
            // SAFETY: as above.
            unsafe { (&raw mut NUMBER).write_volatile(count) };
            link.admit(number(), || black_box(true).then_some(()).ok_or(()))
                .ok()?
                .ok()?;
        }
    }
    Some(())
}

#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    run();
    halt()
}
