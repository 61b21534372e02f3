//! A node in FRAM with an AES that looks up tables there. It must not compile.

#![no_std]
#![no_main]

use cipher16_link::{Node, Rewritable};
use cipher16_storage::Fram;
use link_firmware::{Aes, fail, halt};

#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    // SAFETY: it never runs.
    let memory = Rewritable::owning(unsafe { Fram::steal() }, 0);
    Node::<Aes, _>::load(memory).map_or_else(|error| fail(error), |_| halt())
}
