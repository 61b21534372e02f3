//! Ascon's AEAD and hash.

use core::ffi::c_int;

use ae_modes::aead::{Error, Result};
use ascon16::digest::{FixedOutputReset, Reset, Update};
use ascon16::{AsconAead128, AsconHash256};
use cipher16_asm::packet::Job;

use crate::arguments::{array_mut, bytes};
use crate::packet::Mode;
use crate::status::C16_OK;

keyed! {
    /// A key for Ascon-AEAD128 (SP 800-232), which uses no tables.
    c16_ascon[8] = AsconAead128, 16;
}

context! {
    /// Ascon-Hash256 in progress.
    c16_ascon_hash[21] = AsconHash256;
}

packet_functions! {
    [documented "c16_"] ascon: c16_ascon, Ascon;
    /// Ascon-AEAD128: encrypts data, and writes a tag over it and over ad, which stays readable.
    /// nonce_len is 16, and tag_len is 4 to 16.
    fn ascon_seal;
    /// Checks the tag, and decrypts data. Returns C16_FORGED if the tag is wrong.
    fn ascon_open;
}

struct Ascon;

impl Mode<AsconAead128> for Ascon {
    #[inline(always)]
    fn allows(nonce_length: usize, tag_length: usize) -> bool {
        nonce_length == 16 && AsconAead128::allows_tag(tag_length)
    }

    #[inline(always)]
    fn process(
        ascon: &AsconAead128,
        nonce: &[u8],
        ad: &[u8],
        data: &mut [u8],
        job: Job<'_>,
    ) -> Result<()> {
        let nonce = nonce.try_into().or(Err(Error))?;
        match job {
            Job::Open(tag) => ascon.decrypt_truncated(nonce, ad, data.into(), tag),
            Job::SealInto(tag) => ascon.encrypt_truncated(nonce, ad, data.into(), tag),
            Job::Seal => Err(Error),
        }
    }
}

/// Starts a hash.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn c16_ascon_hash_init(hash: *mut c16_ascon_hash) {
    // SAFETY: the header's rules for pointers. A hasher is only integers, and this sets them all.
    unsafe { hash.cast::<AsconHash256>().as_mut() }.map(Reset::reset);
}

/// Adds data, in pieces of any length.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn c16_ascon_hash_update(
    hash: *mut c16_ascon_hash,
    data: *const u8,
    len: usize,
) -> c_int {
    // SAFETY: the header's rules for pointers.
    unsafe { checked!(hash.cast::<AsconHash256>().as_mut()).update(checked!(bytes(data, len))) };
    C16_OK
}

/// Writes the digest, and starts another hash.
/// cbindgen:ptrs-as-arrays=[[digest;32]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn c16_ascon_hash_finish(
    hash: *mut c16_ascon_hash,
    digest: *mut u8,
) -> c_int {
    // SAFETY: the header's rules for pointers.
    unsafe {
        checked!(hash.cast::<AsconHash256>().as_mut())
            .finalize_into_reset(checked!(array_mut(digest)));
    }
    C16_OK
}
