//! HMAC and HKDF, with SHA-256.

use core::{ffi::c_int, ptr};

use sha256_16::digest::Update;
use sha256_16::{HkdfSha256, HmacSha256};

use crate::arguments::{bytes, bytes_mut};
use crate::context::build;
use crate::status::C16_OK;
use crate::tag::conclude;

context! {
    /// HMAC-SHA-256 (RFC 2104): a key, and a message in progress.
    c16_hmac_sha256[84] = HmacSha256;
    /// HKDF with SHA-256 (RFC 5869): any number of keys from one secret. It does not make a password hard to guess.
    c16_hkdf_sha256[84] = HkdfSha256;
}

/// Sets up a key of any length, and starts a message.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn c16_hmac_sha256_init(
    hmac: *mut c16_hmac_sha256,
    key: *const u8,
    key_len: usize,
) -> c_int {
    // SAFETY: the header's rules for pointers. It is only integers, and this sets all that it reads.
    unsafe { checked!(hmac.cast::<HmacSha256>().as_mut()).rekey(checked!(bytes(key, key_len))) };
    C16_OK
}

/// Sets up a key of at most 64 bytes that is in PROGMEM, in the first 64 KiB.
/// Only on AVR.
#[cfg(any(target_arch = "avr", cbindgen))]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn c16_hmac_sha256_init_P(
    hmac: *mut c16_hmac_sha256,
    key: *const u8,
    key_len: usize,
) -> c_int {
    // SAFETY: the header's rules for pointers.
    unsafe {
        crate::arguments::copied_from_flash::<64, _>(key, key_len, move |key| {
            c16_hmac_sha256_init(hmac, key, key_len)
        })
    }
}

/// Adds data, in pieces of any length.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn c16_hmac_sha256_update(
    hmac: *mut c16_hmac_sha256,
    data: *const u8,
    len: usize,
) -> c_int {
    // SAFETY: the header's rules for pointers.
    unsafe { checked!(hmac.cast::<HmacSha256>().as_mut()).update(checked!(bytes(data, len))) };
    C16_OK
}

/// Writes the first tag_len bytes, 4 to 32, of the tag, and starts another message under the same key.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn c16_hmac_sha256_finish(
    hmac: *mut c16_hmac_sha256,
    tag: *mut u8,
    tag_len: usize,
) -> c_int {
    // SAFETY: the header's rules for pointers.
    unsafe { finish(hmac, tag, tag_len, false) }
}

/// Checks such a tag in constant time, and starts another message. Returns C16_FORGED if it is wrong.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn c16_hmac_sha256_finish_verify(
    hmac: *mut c16_hmac_sha256,
    tag: *const u8,
    tag_len: usize,
) -> c_int {
    // SAFETY: the header's rules for pointers.
    unsafe { finish(hmac, tag.cast_mut(), tag_len, true) }
}

/// The tag is written unless it verifies.
#[inline(never)]
unsafe fn finish(
    hmac: *mut c16_hmac_sha256,
    tag: *mut u8,
    tag_len: usize,
    verifies: bool,
) -> c_int {
    checked!((matches!(tag_len, 4..=32) && !tag.is_null()).then_some(()));
    // SAFETY: the caller's promise, and the length is checked.
    unsafe {
        let full = checked!(hmac.cast::<HmacSha256>().as_mut()).tag_and_reset();
        conclude(full, ptr::slice_from_raw_parts_mut(tag, tag_len), verifies)
    }
}

/// HKDF-Extract. An empty salt is the same as none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn c16_hkdf_sha256_init(
    hkdf: *mut c16_hkdf_sha256,
    salt: *const u8,
    salt_len: usize,
    secret: *const u8,
    secret_len: usize,
) -> c_int {
    // SAFETY: as for HMAC.
    unsafe {
        checked!(hkdf.cast::<HkdfSha256>().as_mut()).extract(
            checked!(bytes(salt, salt_len)),
            checked!(bytes(secret, secret_len)),
        );
    };
    C16_OK
}

/// Leaves out HKDF-Extract, for a secret that is already a uniformly random key.
/// cbindgen:ptrs-as-arrays=[[prk;32]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn c16_hkdf_sha256_init_prk(
    hkdf: *mut c16_hkdf_sha256,
    prk: *const u8,
) -> c_int {
    // SAFETY: the header's rules for pointers.
    unsafe {
        let prk = checked!(prk.cast::<[u8; 32]>().as_ref());
        checked!(build(hkdf, move || HkdfSha256::from_prk(prk)));
    }
    C16_OK
}

/// HKDF-Expand: writes the key that info names. key_len is at most 8160.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn c16_hkdf_sha256_expand(
    hkdf: *mut c16_hkdf_sha256,
    info: *const u8,
    info_len: usize,
    key: *mut u8,
    key_len: usize,
) -> c_int {
    // SAFETY: the header's rules for pointers.
    let (hkdf, info, key) = unsafe {
        (
            checked!(hkdf.cast::<HkdfSha256>().as_mut()),
            checked!(bytes(info, info_len)),
            checked!(bytes_mut(key, key_len)),
        )
    };
    checked!(hkdf.expand(&[info], key).ok());
    C16_OK
}
