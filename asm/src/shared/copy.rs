//! Copying a key or a block without `memcpy`, which on AVR is larger than a small cipher.

use core::mem::MaybeUninit;

/// A copy of some bytes.
#[inline(always)]
pub fn copied<const N: usize>(bytes: &[u8; N]) -> [u8; N] {
    // Apart, so that the compiler can hand it the result's final place.
    #[inline(never)]
    fn fill<const N: usize>(copy: &mut MaybeUninit<[u8; N]>, bytes: &[u8; N]) {
        // SAFETY: both are whole arrays.
        unsafe { copy_bytes(copy.as_mut_ptr(), bytes) }
    }

    let mut copy = MaybeUninit::uninit();
    fill(&mut copy, bytes);
    // SAFETY: `fill` has written all of it.
    unsafe { copy.assume_init() }
}

/// A copy of a 16-byte tag, for a function to return. Where the firmware copies it on, an AVR would
/// link `memcpy` for that, unless the compiler sees the bytes as one integer.
#[inline(always)]
pub fn returned(tag: &[u8; 16]) -> [u8; 16] {
    cfg_select! {
        target_arch = "avr" => read_late(tag).to_ne_bytes(),
        _ => copied(tag),
    }
}

/// The `asm!` keeps this out of line until LTO. Before that, the firmware's own copy is still a call,
/// and the compiler would merge the read away too soon.
#[cfg(target_arch = "avr")]
pub(crate) fn read_late(bytes: &[u8; 16]) -> u128 {
    // SAFETY: this is a comment, and no instruction.
    unsafe { core::arch::asm!("; {}", sym read_late, options(nomem, nostack, preserves_flags)) };
    // SAFETY: any 16 bytes make such an integer, which an AVR reads at any address.
    unsafe { bytes.as_ptr().cast::<u128>().read() }
}

/// # Safety
///
/// As for `ptr::copy_nonoverlapping`. `T` must be 1 to 255 bytes, without padding.
#[inline(always)]
pub(crate) unsafe fn copy_bytes<T>(to: *mut T, from: *const T) {
    let (from, to) = (from.cast::<u8>(), to.cast::<u8>());
    cfg_select! {
        // The compiler's loop is longer, however it is put.
        target_arch = "avr" => {
            // SAFETY: both pointers stay within their values.
            unsafe {
                core::arch::asm!(
                    "1: ld {byte}, X+",
                    "st Z+, {byte}",
                    "dec {left}",
                    "brne 1b",
                    byte = out(reg) _,
                    left = inout(reg) size_of::<T>() as u8 => _,
                    inout("X") from => _,
                    inout("Z") to => _,
                    options(nostack),
                );
            }
        }
        _ => {
            let (mut from, mut to) = (from, to);
            for _ in 0..size_of::<T>() as u8 {
                // SAFETY: both pointers stay within their values. Volatile reads keep this a loop.
                unsafe {
                    to.write(from.read_volatile());
                    (from, to) = (from.add(1), to.add(1));
                }
            }
        }
    }
}
