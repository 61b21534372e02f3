//! Values derived from a key, wiped on drop with the `zeroize` feature.

use cipher::array::{Array, ArraySize};

use crate::Aligned;

/// Integers and nothing else.
///
/// # Safety
///
/// Any bytes must make a value of the type.
pub unsafe trait Plain: Sized {}

// SAFETY: an integer.
unsafe impl Plain for u8 {}
// SAFETY: an integer.
unsafe impl Plain for u16 {}
// SAFETY: an array is its elements.
unsafe impl<T: Plain, const N: usize> Plain for [T; N] {}
// SAFETY: it has the layout of an array of bytes.
unsafe impl<N: ArraySize> Plain for Array<u8, N> {}
// SAFETY: it is transparent.
unsafe impl<T: Plain> Plain for Secret<T> {}
// SAFETY: it adds only alignment.
unsafe impl<T: Plain> Plain for Aligned<T> {}

/// Declares a struct that is [`Plain`] because its fields are. They keep their order.
///
/// ```compile_fail,E0277
/// cipher16_asm::plain_struct! {
///     struct Flag { set: bool, }
/// }
/// ```
#[macro_export]
macro_rules! plain_struct {
    ($(
        $(#[doc = $doc:literal])*
        $visibility:vis struct $name:ident {
            $($(#[doc = $field_doc:literal])* $field_visibility:vis $field:ident: $type:ty,)+
        }
    )+) => {$(
        $(#[doc = $doc])*
        #[derive(::core::clone::Clone)]
        #[repr(C)]
        $visibility struct $name {
            $($(#[doc = $field_doc])* $field_visibility $field: $type,)+
        }

        // SAFETY: a struct is its fields, and padding, which may hold anything.
        unsafe impl $crate::Plain for $name where $($type: $crate::Plain),+ {}
    )+};
}

/// Holds a value that must not outlive its owner.
#[derive(Clone)]
#[repr(transparent)]
pub struct Secret<T: Plain>(pub T);

#[cfg(feature = "zeroize")]
impl<T: Plain> Drop for Secret<T> {
    #[inline(always)]
    fn drop(&mut self) {
        #[inline(never)]
        fn wipe(bytes: &mut [core::mem::MaybeUninit<u8>]) {
            zeroize::Zeroize::zeroize(bytes);
        }

        let start = (&raw mut *self).cast();
        // SAFETY: the bytes are those of `self`, for which zeros are a value.
        wipe(unsafe { core::slice::from_raw_parts_mut(start, size_of::<Self>()) });
    }
}

/// Overwrites a value with zeros, by words if it is aligned for them, and four at a time if it is long.
///
/// # Safety
///
/// Zeros must be a valid `T`.
#[inline(always)]
pub(crate) unsafe fn clear<T>(value: &mut T) {
    let mut at = core::ptr::from_mut(value).cast::<u8>();
    let end = at.wrapping_add(size_of::<T>());
    while at != end {
        // SAFETY: `at` is within the value, whose size is a multiple of its alignment.
        unsafe {
            if align_of::<T>() > 1 && size_of::<T>() > 64 && size_of::<T>().is_multiple_of(8) {
                let words = at.cast::<u16>();
                words.write_volatile(0);
                words.add(1).write_volatile(0);
                words.add(2).write_volatile(0);
                words.add(3).write_volatile(0);
                at = at.add(8);
            } else if align_of::<T>() > 1 {
                at.cast::<u16>().write_volatile(0);
                at = at.add(2);
            } else {
                at.write_volatile(0);
                at = at.add(1);
            }
        }
    }
}
