//! CTR in pieces.

use core::ffi::c_int;

use ae_modes::{Ctr, Engine, consts::U16};
use cipher::{InnerIvInit, StreamCipher};

use super::{Head, Request, Running, close, open};
use crate::arguments::array;
use crate::ciphers::*;
use crate::status::C16_OK;

context! {
    /// A message in pieces under CTR: c16_ctr_start, then c16_ctr_update for each piece.
    c16_ctr_pieces[26] = Head;
}

macro_rules! ctr {
    ($kind:tt $cipher:ident $($others:tt)+) => {
        functions! {
            $kind
            /// Starts a message whose pieces together get what c16_ctr gives the whole.
            ["[[iv;16]]"]
            fn ctr_start(pieces: *mut c16_ctr_pieces, aes: *const $cipher, iv: *const u8) {
                // SAFETY: the header's rules for pointers.
                unsafe {
                    checked!(close(pieces));
                    let iv = checked!(array(iv));
                    open(pieces, aes, move |aes| Ctr::<_, U16>::inner_iv_init(aes, iv))
                }
            }
        }
    };
}

for_each_cipher!(ctr);

calls! {
    c16_ctr_pieces;
    /// Encrypts or decrypts the next piece.
    fn c16_ctr_update(data: *mut u8, len) = Encrypt;
}

impl<C: Engine<BlockSize = U16>> Running for Ctr<C, U16> {
    #[inline(always)]
    unsafe fn serve(&mut self, _: Request, bytes: *mut [u8]) -> c_int {
        // SAFETY: the caller's promise.
        self.unchecked_apply_keystream(unsafe { &mut *bytes });
        C16_OK
    }
}
