//! CCM, GCM and Ascon in pieces.

use core::ffi::c_int;

use ae_modes::pieces::{CcmInPlace, GcmInPlace};
use ascon16::{AsconAead128, AsconInPlace};
use cipher16_engine::InPlace;

use super::{Head, Request, Running, close, open};
use crate::arguments::{array, bytes};
use crate::ascon::c16_ascon;
use crate::ciphers::*;
use crate::context::Context;
use crate::status::C16_OK;
use crate::tag::conclude;

context! {
    /// A packet in pieces under CCM, GCM or Ascon. Start it, and give c16_aead_authenticate any pieces of ad. Then either
    /// c16_aead_encrypt each piece of data and c16_aead_finish, or c16_aead_decrypt_unverified each and c16_aead_verify.
    /// The bytes are those of the mode's seal and open. A call in another order is refused.
    c16_aead_pieces[72] = Head;
}

macro_rules! starts {
    ($kind:tt $cipher:ident $inverse:ident $gcm:ident) => {
        functions! {
            $kind
            /// Starts a packet under CCM. The pieces must add up to ad_len and len, and len must fit in 15 - nonce_len bytes.
            fn ccm_start(
                pieces: *mut c16_aead_pieces, aes: *const $cipher, nonce: *const u8, nonce_len: usize,
                ad_len: u32, len: u32, tag_len: usize,
            ) {
                // SAFETY: the header's rules for pointers.
                unsafe {
                    checked!(close(pieces));
                    let nonce = checked!(bytes(nonce, nonce_len));
                    checked!(CcmInPlace::<<$cipher as Context>::Value>::allows(nonce, len, tag_len).then_some(()));
                    open(pieces, aes, move |aes| Packet::new(CcmInPlace::new(aes, nonce, ad_len, len, tag_len), tag_len))
                }
            }

            /// Starts a packet under GCM. nonce_len is 12.
            fn gcm_start(pieces: *mut c16_aead_pieces, gcm: *const $gcm, nonce: *const u8, nonce_len: usize, tag_len: usize) {
                // SAFETY: the header's rules for pointers.
                unsafe {
                    checked!(close(pieces));
                    checked!((nonce_len == 12 && <$gcm as Context>::Value::allows(nonce_len, tag_len)).then_some(()));
                    let nonce = checked!(array(nonce));
                    open(pieces, gcm, move |gcm| Packet::new(GcmInPlace::new(gcm, nonce), tag_len))
                }
            }
        }
    };
}

for_each_cipher!(starts);

/// Starts a packet under Ascon-AEAD128. nonce_len is 16.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn c16_ascon_start(
    pieces: *mut c16_aead_pieces,
    ascon: *const c16_ascon,
    nonce: *const u8,
    nonce_len: usize,
    tag_len: usize,
) -> c_int {
    // SAFETY: the header's rules for pointers.
    unsafe {
        checked!(close(pieces));
        checked!((nonce_len == 16 && AsconAead128::allows_tag(tag_len)).then_some(()));
        let nonce = checked!(array(nonce));
        open(pieces, ascon, move |ascon| {
            Packet::new(AsconInPlace::new(ascon, nonce), tag_len)
        })
    }
}

calls! {
    c16_aead_pieces;
    /// Adds a piece of the associated data, which the tag covers and which stays readable.
    fn c16_aead_authenticate(ad: *const u8, ad_len) = Authenticate;
    /// Encrypts the next piece.
    fn c16_aead_encrypt(data: *mut u8, len) = Encrypt;
    /// Writes the tag, and ends the packet. tag_len is the one that it started with.
    fn c16_aead_finish(tag: *mut u8, tag_len) = Finish;
    /// Decrypts the next piece. THE RESULT MAY BE A FORGER'S: only store it, and act on none of it until c16_aead_verify
    /// has returned C16_OK. If the packet fits in RAM, gather it and take the mode's open.
    fn c16_aead_decrypt_unverified(data: *mut u8, len) = Decrypt;
    /// Checks the tag in constant time, and ends the packet. If it returns anything but C16_OK, erase all that was decrypted.
    fn c16_aead_verify(tag: *const u8, tag_len) = Verify;
}

#[derive(Clone, Copy, PartialEq)]
#[repr(u16)]
enum Phase {
    Header,
    Sealing,
    Opening,
    Ended,
}

/// Holds a mode's calls to their order.
#[repr(C)]
struct Packet<M> {
    phase: Phase,
    tag_length: usize,
    mode: M,
}

impl<M: InPlace> Packet<M> {
    /// The tag has at most 16 bytes.
    #[inline(always)]
    fn new(mode: M, tag_length: usize) -> Self {
        Self {
            phase: Phase::Header,
            tag_length,
            mode,
        }
    }

    /// Stays in a phase, or goes on to it from the header.
    #[inline(always)]
    fn enter(&mut self, phase: Phase) -> Option<()> {
        if self.phase == phase {
            return Some(());
        }
        (self.phase == Phase::Header).then_some(())?;
        self.phase = phase;
        self.mode.end_header()
    }
}

impl<M: InPlace> Running for Packet<M> {
    #[inline(always)]
    unsafe fn serve(&mut self, request: Request, bytes: *mut [u8]) -> c_int {
        let phase = match request {
            Request::Authenticate => Phase::Header,
            Request::Encrypt | Request::Finish => Phase::Sealing,
            Request::Decrypt | Request::Verify => Phase::Opening,
        };
        checked!(self.enter(phase));
        // SAFETY: the caller's promise, and a start allows no tag of more than 16 bytes.
        unsafe {
            match request {
                Request::Authenticate => checked!(self.mode.absorb_header(&*bytes)),
                Request::Encrypt | Request::Decrypt => {
                    checked!(self.mode.transform(&mut *bytes, phase == Phase::Opening));
                }
                Request::Finish | Request::Verify => {
                    checked!((bytes.len() == self.tag_length).then_some(()));
                    self.phase = Phase::Ended;
                    return conclude(checked!(self.mode.finish()), bytes, phase == Phase::Opening);
                }
            }
        }
        C16_OK
    }
}
