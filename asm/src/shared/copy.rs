//! Copying values without `memcpy`, which on AVR is larger than a small cipher.
//!
//! | To copy | Take | Which is |
//! |---|---|---|
//! | An array, in a cipher that must link nothing else | [`copied`] | The shortest loop |
//! | A 16-byte tag, out of a function | [`returned`] | On AVR, one integer |
//! | A `self` that was taken by value | [`moved`] | On AVR, eight bytes at a time |
//! | A cipher, into a mode | [`Moving`](crate::Moving) | A loop that wipes its source with `zeroize` |
//! | A slice or a block, within a mode | `block::copy` or `block::copy_block` of `cipher16-engine` | A kernel that the modes share |

use core::mem::MaybeUninit;

/// A copy of 1 to 255 bytes. Any other length does not compile:
///
/// ```compile_fail,E0080
/// cipher16_asm::copied(&[0; 256]);
/// ```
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
/// As for `ptr::copy_nonoverlapping`. `T` must have no padding.
#[inline(always)]
pub(crate) unsafe fn copy_bytes<T>(to: *mut T, from: *const T) {
    // Both loops count in one byte, and AVR's runs at least once.
    const { assert!(matches!(size_of::<T>(), 1..=255)) }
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

/// `value`, for a method that takes `self` and must then borrow it.
///
/// The compiler would first move it by `memcpy`, which on AVR takes twice as long. It sees that this
/// copy only reads the value, and so has it read the last owner's place.
#[inline(always)]
pub fn moved<T>(value: T) -> T {
    if const { !cfg!(target_arch = "avr") || size_of::<T>() > u8::MAX as usize } {
        return value;
    }
    let (value, mut place) = (MaybeUninit::new(value), MaybeUninit::<T>::uninit());
    // SAFETY: both have the size of a `T`, and only the copy is ever dropped.
    unsafe {
        let bytes = core::slice::from_raw_parts(value.as_ptr().cast(), size_of::<T>());
        copy_short(bytes, place.as_mut_ptr().cast());
        place.assume_init()
    }
}

/// It counts its bytes: a comparison of `source`'s address would make the compiler keep its own copy.
///
/// # Safety
///
/// `source` must have at most 255 bytes, and `to` room for them. Only on AVR may a `u64` lie anywhere.
#[inline(never)]
unsafe fn copy_short(source: &[MaybeUninit<u8>], mut to: *mut MaybeUninit<u8>) {
    let (mut from, mut left) = (source.as_ptr(), source.len() as u8);
    // SAFETY: the caller's promise. Volatile writes keep the loops from becoming `memcpy`.
    unsafe {
        while left >= 8 {
            let eight = from.cast::<MaybeUninit<u64>>().read();
            to.cast::<MaybeUninit<u64>>().write_volatile(eight);
            (from, to, left) = (from.add(8), to.add(8), left - 8);
        }
        while left != 0 {
            to.write_volatile(from.read());
            (from, to, left) = (from.add(1), to.add(1), left - 1);
        }
    }
}
