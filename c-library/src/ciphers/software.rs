//! The contexts of AES in software.

use core::ffi::c_int;

use ae_modes::{AnyGcm, SmallGhash};
use aes16::{Aes128Dec, Aes128Enc, AnyAesDec, AnyAesEnc, compact};
use cipher::KeyInit;

use crate::arguments::bytes;
use crate::context::{Context, build};
use crate::status::C16_OK;

keyed! {
    /// AES-128, the fastest. It only encrypts blocks, which is all that CCM, CTR and CMAC ask, even to open.
    /// On a part with FRAM take c16_cache_safe128 or the accelerator, in place of this and of c16_aes and c16_compact.
    c16_aes128[88] = Aes128Enc, 16;
    /// The same, to decrypt blocks and CBC.
    c16_aes128_dec[88] = Aes128Dec, 16;
    /// The same, with the tables of GCM.
    c16_gcm[344] = AnyGcm<Aes128Enc>, 16;
}

macro_rules! any_length {
    ($($(#[doc = $doc:expr])+ $name:ident[$words:literal] = $value:ty;)+) => {$(
        context! { $(#[doc = $doc])+ $name[$words] = $value; }

        const _: () = {
            /// Sets up a key of 16, 24 or 32 bytes.
            #[unsafe(export_name = concat!(stringify!($name), "_init"))]
            pub unsafe extern "C" fn init(context: *mut $name, key: *const u8, key_len: usize) -> c_int {
                // SAFETY: the header's rules for pointers.
                unsafe { init_any(context, key, key_len) }
            }

            /// Sets up a key of 16, 24 or 32 bytes that is in PROGMEM, in the first 64 KiB.
            /// Only on AVR.
            #[cfg(any(target_arch = "avr", cbindgen))]
            #[unsafe(export_name = concat!(stringify!($name), "_init_P"))]
            pub unsafe extern "C" fn init_from_flash(context: *mut $name, key: *const u8, key_len: usize) -> c_int {
                // SAFETY: the header's rules for pointers.
                unsafe { crate::arguments::copied_from_flash::<32, _>(key, key_len, move |key| init(context, key, key_len)) }
            }
        };
    )+};
}

any_length! {
    /// As c16_aes128, for a key of any length: AES-128, AES-192 or AES-256. Its functions start with its name.
    c16_aes[121] = AnyAesEnc;
    /// The same, to decrypt blocks and CBC.
    c16_aes_dec[121] = AnyAesDec;
    /// The same, with the tables of GCM.
    c16_aes_gcm[377] = AnyGcm<AnyAesEnc>;
}

keyed! {
    /// AES-128 in the least RAM and little flash, at about a third of the speed. Its functions start with its name.
    c16_compact128[8] = compact::Aes128Enc, 16;
    /// The same, to decrypt blocks and CBC.
    c16_compact128_dec[8] = compact::Aes128Dec, 16;
    /// The same for GCM, with a small table and a slower hash.
    c16_compact128_gcm[40] = AnyGcm<compact::Aes128Enc, SmallGhash>, 16;
    /// As c16_compact128, for AES-192.
    c16_compact192[12] = compact::Aes192Enc, 24;
    /// The same, to decrypt blocks and CBC.
    c16_compact192_dec[12] = compact::Aes192Dec, 24;
    /// The same for GCM.
    c16_compact192_gcm[44] = AnyGcm<compact::Aes192Enc, SmallGhash>, 24;
    /// As c16_compact128, for AES-256.
    c16_compact256[16] = compact::Aes256Enc, 32;
    /// The same, to decrypt blocks and CBC.
    c16_compact256_dec[16] = compact::Aes256Dec, 32;
    /// The same for GCM.
    c16_compact256_gcm[48] = AnyGcm<compact::Aes256Enc, SmallGhash>, 32;
}

#[inline(always)]
unsafe fn init_any<T: Context<Value: KeyInit>>(
    context: *mut T,
    key: *const u8,
    length: usize,
) -> c_int {
    checked!(matches!(length, 16 | 24 | 32).then_some(()));
    // SAFETY: the caller's promise.
    let key = checked!(unsafe { bytes(key, length) });
    // `unwrap_unchecked` would copy the key state on the stack.
    let make = move || {
        let Ok(value) = KeyInit::new_from_slice(key) else {
            // SAFETY: AES takes those lengths.
            unsafe { core::hint::unreachable_unchecked() }
        };
        value
    };
    // SAFETY: the caller's promise.
    checked!(unsafe { build(context, make) });
    C16_OK
}
