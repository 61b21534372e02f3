//! Moving a cipher into a mode without `memcpy`, and with `zeroize` without leaving a copy.

use core::marker::PhantomData;
use core::mem::{self, ManuallyDrop, MaybeUninit};

use super::place::{HAS_SMALL_CPU, in_result, is_worth_a_call};

/// A value that still lies where its last owner had it. If it is not taken, it is leaked.
pub struct Moving<'a, T>(*mut T, PhantomData<&'a mut T>);

/// `build(value)`, for the whole body of a constructor, as [`out_of_line`](crate::out_of_line) is.
#[inline(always)]
pub fn adopting<T, R>(value: T, build: impl FnOnce(Moving<'_, T>) -> R) -> R {
    // Its argument is the caller's own copy, which `ManuallyDrop::new` would copy again.
    #[inline(never)]
    fn call<T, R>(mut value: T, build: impl FnOnce(Moving<'_, T>) -> R) -> R {
        let result = build(Moving(&raw mut value, PhantomData));
        // These CPUs do not unwind, so this is always reached.
        mem::forget(value);
        result
    }

    // A result that only wraps the value is best built around it, unless the old place must be wiped.
    if const { is_worth_a_call::<R>() && (size_of::<R>() > size_of::<T>() || cfg!(feature = "zeroize")) }
    {
        call(value, build)
    } else {
        build(Moving(&raw mut *ManuallyDrop::new(value), PhantomData))
    }
}

impl<T> Moving<'_, T> {
    /// The value, in a new place.
    #[inline(always)]
    pub fn take(self) -> T {
        if const { !(cfg!(feature = "zeroize") && is_worth_a_call::<T>()) } {
            // SAFETY: this owns the value.
            return unsafe { self.0.read() };
        }
        // SAFETY: `move_to` fills the place.
        unsafe { in_result(move |place| _ = self.move_to(place)) }
    }

    #[inline(always)]
    pub(super) fn move_to(self, place: &mut MaybeUninit<T>) -> &mut T {
        let (from, to) = (self.0, place.as_mut_ptr());
        // SAFETY: this owns the value, and a size is a multiple of the alignment.
        unsafe {
            if !HAS_SMALL_CPU || size_of::<T>() <= size_of::<usize>() {
                to.write(from.read());
            } else if align_of::<T>() > 1 {
                move_units::<u16>(from.cast(), to.cast(), size_of::<T>());
            } else {
                move_units::<u8>(from.cast(), to.cast(), size_of::<T>());
            }
            place.assume_init_mut()
        }
    }
}

/// # Safety
///
/// Both places must have that many bytes, in whole units, and be the caller's to overwrite.
#[inline(always)]
unsafe fn move_units<Unit>(
    mut from: *mut MaybeUninit<Unit>,
    mut to: *mut MaybeUninit<Unit>,
    bytes: usize,
) {
    let end = from.wrapping_byte_add(bytes);
    while from != end {
        // SAFETY: the caller's promise. Volatile accesses keep the loop from becoming `memcpy`.
        unsafe {
            to.write(from.read_volatile());
            if cfg!(feature = "zeroize") {
                from.write_volatile(MaybeUninit::zeroed());
            }
            (from, to) = (from.add(1), to.add(1));
        }
    }
}
