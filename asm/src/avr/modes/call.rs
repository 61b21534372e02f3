//! Calling the kernels of packets and streams.

use core::mem::{MaybeUninit, transmute_copy};

use cipher::array::{Array, ArraySize};

use crate::packet::{Job, Outcome};
use crate::shared::copy::read_late;

/// Calls a whole-packet kernel with the registers that `packet/frame.s` lists, and gives its `Outcome`.
/// With `zeroize`, it wipes `depth` bytes of stack.
macro_rules! call_packet {
    ($kernel:ident($arguments:ident, $key:expr, $step:expr), depth: $depth:expr) => {{
        use $crate::avr::modes::{call, link_modes};

        let length = $arguments.message.len();
        let (input, output) = $arguments.message.into_raw();
        let (mut job, mut returned) = ($arguments.job, core::mem::MaybeUninit::uninit());
        let verdict: u16;
        link_modes();
        core::arch::asm!(
            // An `asm!` must keep r0, and a kernel does not.
            "push r0",
            cfg_select! { target_feature = "jmpcall" => "call {}", _ => "rcall {}" },
            "pop r0",
            sym $kernel,
            in("r11r10") output,
            in("r13r12") length,
            in("r15r14") input,
            inout("r17r16") $arguments.header.len() => _,
            inout("r19r18") $arguments.header.as_ptr() => _,
            inout("r21r20") $arguments.lengths => _,
            inout("r23r22") $arguments.nonce => _,
            in("r25r24") $key, lateout("r25r24") verdict,
            inout("X") call::tag_address(&mut job, &mut returned) => _,
            inout("Z") $step as *const () => _,
        );
        $crate::shared::stack::forget::<{ $depth }>();
        call::outcome(job, &returned, verdict as u8)
    }};
}

/// Where the kernel writes or reads the tag.
#[inline(always)]
pub(crate) fn tag_address<T: ArraySize>(
    job: &mut Job<'_>,
    returned: &mut MaybeUninit<Array<u8, T>>,
) -> *const u8 {
    match job {
        Job::Seal => returned.as_mut_ptr().cast(),
        Job::SealInto(tag) => tag.as_mut_ptr(),
        Job::Open(tag) => tag.as_ptr(),
    }
}

/// If the firmware keeps a returned tag in a local, the compiler has the kernel write it there.
///
/// # Safety
///
/// The kernel must have done the job, with the [`tag_address`] of these two.
#[inline(always)]
pub(crate) unsafe fn outcome<T: ArraySize>(
    job: Job<'_>,
    returned: &MaybeUninit<Array<u8, T>>,
    verdict: u8,
) -> Outcome<T> {
    // SAFETY: sealing has filled `returned`, and any bytes make an integer, at any address.
    unsafe {
        match job {
            Job::Seal if T::USIZE == 16 => {
                Some(transmute_copy(&read_late(&*returned.as_ptr().cast())))
            }
            Job::Seal => Some(returned.assume_init_read()),
            _ => (verdict & 1 != 0).then(Array::default),
        }
    }
}

/// Calls a kernel of `stream.s`, and gives the register of its verdict.
macro_rules! call_stream {
    ($kernel:ident, $stream:expr, $data:expr, $step:expr) => {{
        type Kernel = unsafe extern "C" fn(*const u8, *mut u8, usize, *mut (), *const ());

        let length = $data.len();
        let (input, output) = $data.into_raw();
        let kernel = core::mem::transmute::<unsafe extern "C" fn(), Kernel>($kernel);
        kernel(input, output, length, (&raw mut *$stream).cast(), $step)
    }};
}

pub(crate) use {call_packet, call_stream};
