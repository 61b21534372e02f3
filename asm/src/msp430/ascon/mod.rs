//! Ascon's permutation, and Ascon-AEAD128 on whole packets.

#[path = "../../shared/ascon.rs"]
mod face;

pub use face::{Packet, permute};

use super::modes::call::store_tag;

kernels!(files: ["rounds.s", "packet.s"]);

/// The most stack that a kernel uses.
pub const STACK: usize = 84;

/// Calls a kernel of `packet.s`, and gives r8 to r15.
macro_rules! call {
    ($kernel:ident, $packet:ident $(, $($operands:tt)+)?) => {{
        let length = $packet.message.len();
        let (input, output) = $packet.message.into_raw();
        let mut words = [0_u16; 8];
        link();
        super::modes::link_modes();
        // SAFETY: each length comes with its buffer, the key is aligned, the rest is read by words
        // only after a test of its address, and all that the kernel changes is named.
        unsafe {
            core::arch::asm!(
                "call #{}",
                sym face::$kernel,
                $($($operands)+,)?
                lateout("r8") words[0],
                in("r9") length, lateout("r9") words[1],
                in("r10") output, lateout("r10") words[2],
                in("r11") input, lateout("r11") words[3],
                in("r12") $packet.header.len(), lateout("r12") words[4],
                in("r13") $packet.header.as_ptr(), lateout("r13") words[5],
                in("r14") $packet.nonce, lateout("r14") words[6],
                in("r15") $packet.key, lateout("r15") words[7],
            );
        }
        words
    }};
}

#[inline(always)]
fn call_seal(packet: Packet<'_>) -> [u16; 8] {
    call!(cipher16_ascon_seal, packet)
}

#[inline(always)]
fn call_open(packet: Packet<'_>, tag: &[u8]) -> bool {
    let (tag_length, tag) = (tag.len().min(16), tag.as_ptr());
    call!(cipher16_ascon_open, packet, in("r8") tag, in("r7") tag_length)[4] as u8 != 0
}
