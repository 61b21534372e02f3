//! The functions that seal and open a packet. They check C's pointers, and leave the rest to the Rust types.

use core::{ffi::c_int, slice};

use ae_modes::aead::Result;
use cipher16_asm::packet::Job;

use crate::arguments::{bytes, bytes_mut, start};
use crate::context::Context;
use crate::status::verdict;

/// A mode over the value of a context.
pub(crate) trait Mode<Key> {
    fn allows(nonce_length: usize, tag_length: usize) -> bool;

    /// It gets only lengths that it allows.
    fn process(key: &Key, nonce: &[u8], ad: &[u8], data: &mut [u8], job: Job<'_>) -> Result<()>;
}

/// Declares a mode's two functions for one kind of cipher. They share one copy of the checks.
///
/// On AVR both go through [`process_shared`]. The MSP430 takes 48 bytes to hand nine arguments on, so there the function
/// that seals holds that code, and the other calls it with the context's address made odd, which no context's is.
macro_rules! packet_functions {
    (
        $kind:tt $context:ident: $type:ident, $mode:ident;
        $(#[doc = $seal_doc:literal])+ fn $seal:ident;
        $(#[doc = $open_doc:literal])+ fn $open:ident;
    ) => {
        functions! {
            $kind
            $(#[doc = $seal_doc])+
            fn $seal(
                $context: *const $type, nonce: *const u8, nonce_len: usize, ad: *const u8, ad_len: usize,
                data: *mut u8, len: usize, tag: *mut u8, tag_len: usize,
            ) {
                use $crate::packet::{process, process_shared};
                // SAFETY: the header's rules for pointers.
                unsafe {
                    if cfg!(target_arch = "avr") {
                        return process_shared::<_, $mode>($context, nonce, nonce_len, ad, ad_len, data, len, tag, tag_len, false);
                    }
                    let (opens, context) = ($context.addr() & 1 != 0, $context.map_addr(|address| address & !1));
                    process::<_, $mode>(context, nonce, nonce_len, ad, ad_len, data, len, tag, tag_len, opens)
                }
            }

            $(#[doc = $open_doc])+
            fn $open(
                $context: *const $type, nonce: *const u8, nonce_len: usize, ad: *const u8, ad_len: usize,
                data: *mut u8, len: usize, tag: *const u8, tag_len: usize,
            ) {
                use $crate::packet::process_shared;
                // SAFETY: the header's rules for pointers, and opening does not write the tag.
                unsafe {
                    if cfg!(target_arch = "avr") {
                        return process_shared::<_, $mode>($context, nonce, nonce_len, ad, ad_len, data, len, tag, tag_len, true);
                    }
                    // Were the bit added, a misaligned context would be sealed with, and any packet would pass.
                    $seal($context.map_addr(|address| address | 1), nonce, nonce_len, ad, ad_len, data, len, tag.cast_mut(), tag_len)
                }
            }
        }
    };
}

/// [`process`], out of line. An AVR has no register for a tenth argument, so the direction goes with the nonce's length.
#[inline(always)]
pub(crate) unsafe fn process_shared<T: Context<Value: Sync>, M: Mode<T::Value>>(
    context: *const T,
    nonce: *const u8,
    nonce_len: usize,
    ad: *const u8,
    ad_len: usize,
    data: *mut u8,
    len: usize,
    tag: *const u8,
    tag_len: usize,
    opens: bool,
) -> c_int {
    /// No buffer is long enough to need this bit.
    const OPENS: usize = 1 << (usize::BITS - 1);

    #[inline(never)]
    unsafe fn shared<T: Context<Value: Sync>, M: Mode<T::Value>>(
        context: *const T,
        nonce: *const u8,
        marked_len: usize,
        ad: *const u8,
        ad_len: usize,
        data: *mut u8,
        len: usize,
        tag: *const u8,
        tag_len: usize,
    ) -> c_int {
        let (nonce_len, opens) = (marked_len & !OPENS, marked_len & OPENS != 0);
        // SAFETY: the caller's promise.
        unsafe {
            process::<T, M>(
                context, nonce, nonce_len, ad, ad_len, data, len, tag, tag_len, opens,
            )
        }
    }

    checked!((nonce_len < OPENS).then_some(()));
    let marked_len = nonce_len | if opens { OPENS } else { 0 };
    // SAFETY: the caller's promise.
    unsafe {
        shared::<T, M>(
            context, nonce, marked_len, ad, ad_len, data, len, tag, tag_len,
        )
    }
}

/// # Safety
///
/// The header's rules for pointers hold. The tag may be written, unless it opens.
#[inline(always)]
pub(crate) unsafe fn process<T: Context<Value: Sync>, M: Mode<T::Value>>(
    context: *const T,
    nonce: *const u8,
    nonce_len: usize,
    ad: *const u8,
    ad_len: usize,
    data: *mut u8,
    len: usize,
    tag: *const u8,
    tag_len: usize,
    opens: bool,
) -> c_int {
    checked!(M::allows(nonce_len, tag_len).then_some(()));
    // SAFETY: the caller's promise.
    unsafe {
        let (nonce, ad) = (
            checked!(bytes(nonce, nonce_len)),
            checked!(bytes(ad, ad_len)),
        );
        let data = checked!(bytes_mut(data, len));
        let tag = checked!(start(tag.cast_mut(), tag_len));
        let key = checked!(T::ready(context));
        let job = if opens {
            Job::Open(slice::from_raw_parts(tag, tag_len))
        } else {
            Job::SealInto(slice::from_raw_parts_mut(tag, tag_len))
        };
        // The MSP430's kernel is called apart for each direction anyway, and this spares it seven shifts of `opens`.
        if cfg!(target_arch = "msp430") && opens {
            return verdict(M::process(key, nonce, ad, data, job));
        }
        verdict(M::process(key, nonce, ad, data, job))
    }
}
