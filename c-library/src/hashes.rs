//! SHA-256 and Ascon's hash.

use core::ffi::c_int;

use ascon16::AsconHash256;
use ascon16::digest::{FixedOutputReset, Reset, Update};
use sha256_16::Sha256;

use crate::arguments::{array_mut, bytes};
use crate::status::C16_OK;

/// Declares contexts for hashes of 32 bytes, each with its `_init`, `_update` and `_finish`.
macro_rules! hashes {
    ($($(#[doc = $doc:expr])+ $name:ident[$words:literal] = $value:ty;)+) => {$(
        context! { $(#[doc = $doc])+ $name[$words] = $value; }

        const _: () = {
            /// Starts a hash.
            #[unsafe(export_name = concat!(stringify!($name), "_init"))]
            pub unsafe extern "C" fn init(hash: *mut $name) {
                // SAFETY: the header's rules for pointers. A hasher is only integers, and this sets all that it reads.
                unsafe { hash.cast::<$value>().as_mut() }.map(Reset::reset);
            }

            /// Adds data, in pieces of any length.
            #[unsafe(export_name = concat!(stringify!($name), "_update"))]
            pub unsafe extern "C" fn update(hash: *mut $name, data: *const u8, len: usize) -> c_int {
                // SAFETY: the header's rules for pointers.
                unsafe { checked!(hash.cast::<$value>().as_mut()).update(checked!(bytes(data, len))) };
                C16_OK
            }

            /// Writes the digest, and starts another hash.
            /// cbindgen:ptrs-as-arrays=[[digest;32]]
            #[unsafe(export_name = concat!(stringify!($name), "_finish"))]
            pub unsafe extern "C" fn finish(hash: *mut $name, digest: *mut u8) -> c_int {
                // SAFETY: the header's rules for pointers.
                unsafe { checked!(hash.cast::<$value>().as_mut()).finalize_into_reset(checked!(array_mut(digest))) };
                C16_OK
            }
        };
    )+};
}

hashes! {
    /// Ascon-Hash256 in progress.
    c16_ascon_hash[21] = AsconHash256;
    /// SHA-256 in progress. A hash of a key and a message is no MAC: take c16_hmac_sha256.
    c16_sha256[52] = Sha256;
}
