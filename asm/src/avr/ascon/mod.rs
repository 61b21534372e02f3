//! Ascon's permutation, and Ascon-AEAD128 on whole packets.

#[path = "../../shared/ascon.rs"]
mod face;

pub use face::{Packet, permute};

kernels!(files: ["rounds.s", "packet.s"], has_call = const cfg!(target_feature = "jmpcall") as u8);

/// The most stack that a kernel uses.
pub const STACK: usize = 87;

/// Calls a kernel of `packet.s`, and gives r10 to r25.
macro_rules! call {
    ($kernel:ident, $packet:ident $(, $($operands:tt)+)?) => {{
        let length = $packet.message.len();
        let (input, output) = $packet.message.into_raw();
        let mut words = [0_u16; 8];
        link();
        super::modes::link_modes();
        // SAFETY: each length comes with its buffer, r0 is restored, and all else that the kernel changes is named.
        unsafe {
            core::arch::asm!(
                "push r0",
                cfg_select! { target_feature = "jmpcall" => "call {}", _ => "rcall {}" },
                "pop r0",
                sym face::$kernel,
                $($($operands)+,)?
                lateout("r11r10") words[0],
                in("r13r12") length, lateout("r13r12") words[1],
                in("r15r14") output, lateout("r15r14") words[2],
                in("r17r16") input, lateout("r17r16") words[3],
                in("r19r18") $packet.header.len(), lateout("r19r18") words[4],
                in("r21r20") $packet.header.as_ptr(), lateout("r21r20") words[5],
                in("r23r22") $packet.nonce, lateout("r23r22") words[6],
                in("r25r24") $packet.key, lateout("r25r24") words[7],
                lateout("X") _,
                lateout("Z") _,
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
    call!(cipher16_ascon_open, packet, in("X") tag, in("Z") tag_length)[7] as u8 != 0
}

/// Fills a tag of 1 to 16 bytes from r10 to r25. Pushing them spares the caller a frame.
#[inline(always)]
fn store_tag(tag: &mut [u8], words: [u16; 8]) {
    assert!(matches!(tag.len(), 1..=16));
    // SAFETY: it writes only the tag, and pops all that it pushes.
    unsafe {
        core::arch::asm!(
            "push r25", "push r24", "push r23", "push r22", "push r21", "push r20", "push r19", "push r18",
            "push r17", "push r16", "push r15", "push r14", "push r13", "push r12", "push r11", "push r10",
            "ldi r24, 16",
            "2: pop r25",
            "dec r30",
            "brmi 3f",
            "st X+, r25",
            "3: dec r24",
            "brne 2b",
            in("r11r10") words[0],
            in("r13r12") words[1],
            in("r15r14") words[2],
            in("r17r16") words[3],
            in("r19r18") words[4],
            in("r21r20") words[5],
            in("r23r22") words[6],
            inout("r25r24") words[7] => _,
            inout("X") tag.as_mut_ptr() => _,
            inout("Z") tag.len() => _,
        );
    }
}
