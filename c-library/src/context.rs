//! Rust values in memory that C owns.

use core::mem::MaybeUninit;

use cipher::KeyInit;

use crate::arguments::array;

/// A C type with room for a Rust value.
pub(crate) trait Context: Sized {
    type Value;

    /// What the value needs before each call.
    #[inline(always)]
    fn prepare(_: &Self::Value, _decrypts_blocks: bool) {}

    /// The value of a `const` context. Being `Sync`, it has no cell that a call could write to.
    ///
    /// # Safety
    ///
    /// `context` is null, or has been filled.
    #[inline(always)]
    unsafe fn ready<'a>(context: *const Self) -> Option<&'a Self::Value>
    where
        Self::Value: Sync,
    {
        // SAFETY: the caller's promise, and `context!` checks the size.
        unsafe { context.cast::<Self::Value>().as_ref() }
            .inspect(|value| Self::prepare(value, false))
    }

    /// # Safety
    ///
    /// As for [`ready`](Self::ready).
    #[inline(always)]
    unsafe fn ready_to_decrypt<'a>(context: *const Self) -> Option<&'a Self::Value>
    where
        Self::Value: Sync,
    {
        // SAFETY: as in `ready`.
        unsafe { context.cast::<Self::Value>().as_ref() }
            .inspect(|value| Self::prepare(value, true))
    }
}

/// Declares contexts, each with its size in words and any `prepare`. The sizes are public, and the same on both CPUs.
macro_rules! context {
    ($($(#[doc = $doc:expr])+ $name:ident[$words:literal] = $value:ty $(, $prepare:path)?;)+) => {$(
        $(#[doc = $doc])+
        #[repr(C)]
        pub struct $name {
            opaque: [u16; $words],
        }

        impl $crate::context::Context for $name {
            type Value = $value;

            $(
                #[inline(always)]
                fn prepare(value: &$value, decrypts_blocks: bool) {
                    $prepare(value, decrypts_blocks);
                }
            )?
        }

        const _: () = assert!(size_of::<$value>() <= 2 * $words && align_of::<$value>() <= align_of::<u16>());
    )+};
}

/// Declares contexts for keys of a fixed length in bytes, each with its `_init`. A leading line of docs confines them to the MSP430.
macro_rules! keyed {
    ($only:literal; $($(#[doc = $doc:expr])+ $name:ident[$words:literal] = $value:ty, $bytes:literal;)+) => {$(
        keyed!(@in_ram $name[$words] = $value, $bytes, [$($doc),+] $only);
    )+};
    ($($(#[doc = $doc:expr])+ $name:ident[$words:literal] = $value:ty, $bytes:literal;)+) => {$(
        keyed!(@in_ram $name[$words] = $value, $bytes, [$($doc),+]);

        #[cfg(any(target_arch = "avr", cbindgen))]
        const _: () = {
            /// Sets up a key that is in PROGMEM, in the first 64 KiB.
            /// Only on AVR.
            #[doc = concat!(" cbindgen:ptrs-as-arrays=[[key;", $bytes, "]]")]
            #[unsafe(export_name = concat!(stringify!($name), "_init_P"))]
            pub unsafe extern "C" fn init(context: *mut $name, key: *const u8) {
                use $crate::{arguments::copied_from_flash, context::init};
                // SAFETY: the header's rules for pointers.
                unsafe { copied_from_flash::<$bytes, _>(key, $bytes, move |key| init(context, key)) }
            }
        };
    )+};
    (@in_ram $name:ident[$words:literal] = $value:ty, $bytes:literal, [$($doc:expr),+] $($only:literal)?) => {
        context! { $(#[doc = $doc])+ $(#[doc = $only])? $name[$words] = $value; }

        const _: () = {
            assert!(size_of::<cipher::Key<$value>>() == $bytes);

            /// Sets a key up.
            $(#[doc = $only])?
            #[doc = concat!(" cbindgen:ptrs-as-arrays=[[key;", $bytes, "]]")]
            #[unsafe(export_name = concat!(stringify!($name), "_init"))]
            pub unsafe extern "C" fn init(context: *mut $name, key: *const u8) {
                // SAFETY: the header's rules for pointers.
                unsafe { $crate::context::init(context, key) }
            }
        };
    };
}

/// Has `make` write its result straight to a context, unless that is null.
///
/// # Safety
///
/// The pointer is null or valid.
#[inline(always)]
pub(crate) unsafe fn build<T: Context>(
    context: *mut T,
    make: impl FnOnce() -> T::Value,
) -> Option<()> {
    // SAFETY: the caller's promise, and `context!` checks the size.
    let place = unsafe { context.cast::<MaybeUninit<T::Value>>().as_mut() }?;
    cipher16_asm::emplace(place, make);
    Some(())
}

/// Sets up a key of fixed length, unless a pointer is null.
///
/// # Safety
///
/// Each pointer is null or valid.
#[inline(always)]
pub(crate) unsafe fn init<T: Context<Value: KeyInit>>(context: *mut T, key: *const u8) {
    // SAFETY: the caller's promise.
    unsafe {
        if let Some(key) = array(key) {
            build(context, move || KeyInit::new(key));
        }
    }
}
