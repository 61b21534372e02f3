//! Calling the kernels of packets and streams.

use core::mem::{MaybeUninit, transmute, transmute_copy};

use cipher::array::{Array, ArraySize};

use crate::packet::{Job, Outcome};

/// Calls a whole-packet kernel with the registers that `packet/frame.s` lists, and gives its `Outcome`.
/// With `zeroize`, it wipes `depth` bytes of stack.
macro_rules! call_packet {
    ($kernel:ident($arguments:ident $(, $key:expr $(, $step:expr)?)?), depth: $depth:expr) => {{
        use $crate::msp430::modes::{call, link_modes};

        let length = $arguments.message.len();
        let (input, output) = $arguments.message.into_raw();
        let mut words = [0_u16; 8];
        link_modes();
        core::arch::asm!(
            "call #{}",
            sym $kernel,
            inout("r6") $arguments.header.len() => _,
            $($(in("r7") $step as *const (),)? in("r12") $key,)?
            lateout("r7") _,
            in("r8") length, lateout("r8") words[0],
            in("r9") output, lateout("r9") words[1],
            in("r10") input, lateout("r10") words[2],
            in("r11") call::received_tag(&$arguments.job), lateout("r11") words[3],
            lateout("r12") words[4],
            in("r13") $arguments.nonce, lateout("r13") words[5],
            in("r14") $arguments.lengths, lateout("r14") words[6],
            in("r15") $arguments.header.as_ptr(), lateout("r15") words[7],
        );
        let outcome = call::outcome($arguments.job, words);
        $crate::shared::stack::forget::<{ $depth }>();
        outcome
    }};
}

/// Sealing leaves that register as it is.
#[inline(always)]
pub(crate) fn received_tag(job: &Job<'_>) -> MaybeUninit<*const u8> {
    match job {
        Job::Open(tag) => MaybeUninit::new(tag.as_ptr()),
        _ => MaybeUninit::uninit(),
    }
}

/// Reads r8 to r15. From there a tag goes straight to where the firmware wants it, and not by `memcpy`.
#[inline(always)]
pub(crate) fn outcome<T: ArraySize>(job: Job<'_>, words: [u16; 8]) -> Outcome<T> {
    // SAFETY: any bytes make an integer or an array of bytes, and `transmute_copy` panics if there are
    // too few.
    unsafe {
        match job {
            Job::Seal => Some(transmute_copy(&transmute::<[u16; 8], u128>(words))),
            Job::SealInto(tag) => {
                store_tag(tag, words);
                Some(Array::default())
            }
            Job::Open(_) => (words[4] & 1 != 0).then(Array::default),
        }
    }
}

/// Fills a tag of 1 to 16 bytes from r8 to r15. Pushing them takes half the code of the compiler's stores to its frame.
#[inline(always)]
pub(crate) fn store_tag(tag: &mut [u8], words: [u16; 8]) {
    assert!(matches!(tag.len(), 1..=16));
    // SAFETY: it writes only the tag, and the stack that it gives back.
    unsafe {
        core::arch::asm!(
            "push r15", "push r14", "push r13", "push r12", "push r11", "push r10", "push r9", "push r8",
            "mov r1, r8",
            "2: mov.b @r8+, r9",
            "mov.b r9, 0(r7)",
            "inc r7",
            "dec r6",
            "jnz 2b",
            "add #16, r1",
            inout("r6") tag.len() => _,
            inout("r7") tag.as_mut_ptr() => _,
            inout("r8") words[0] => _,
            inout("r9") words[1] => _,
            in("r10") words[2],
            in("r11") words[3],
            in("r12") words[4],
            in("r13") words[5],
            in("r14") words[6],
            in("r15") words[7],
        );
    }
}

/// Calls a kernel of `stream.s`, and gives the register of its verdict.
macro_rules! call_stream {
    ($kernel:ident, $stream:expr, $data:expr, $step:expr) => {{
        let length = $data.len();
        let (input, output) = $data.into_raw();
        core::arch::asm!(
            "call #{}",
            sym $kernel,
            in("r11") $step,
            in("r12") input,
            in("r13") output,
            in("r14") length,
            in("r15") &raw mut *$stream,
            clobber_abi("C"),
        );
    }};
}

pub(crate) use {call_packet, call_stream};
