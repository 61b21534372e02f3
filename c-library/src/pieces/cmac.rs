//! CMAC in pieces.

use core::ffi::c_int;

use ae_modes::digest::{Reset, Update};
use ae_modes::{Cmac, Engine, consts::U16};

use super::{Head, Request, Running, close, open};
use crate::ciphers::*;
use crate::cmac::allows_tag;
use crate::status::C16_OK;
use crate::tag::conclude;

context! {
    /// Messages in pieces under CMAC: c16_cmac_start once, and for each message c16_cmac_update for each piece, and then
    /// c16_cmac_finish or c16_cmac_finish_verify. It keeps the subkey, which c16_cmac spends a block's time on in each call.
    c16_cmac_pieces[24] = Head;
}

macro_rules! cmac {
    ($kind:tt $cipher:ident $($others:tt)+) => {
        functions! {
            $kind
            /// Starts the first message.
            fn cmac_start(pieces: *mut c16_cmac_pieces, aes: *const $cipher) {
                // SAFETY: the header's rules for pointers.
                unsafe {
                    checked!(close(pieces));
                    open(pieces, aes, Cmac::from)
                }
            }
        }
    };
}

for_each_cipher!(cmac);

calls! {
    c16_cmac_pieces;
    /// Adds a piece.
    fn c16_cmac_update(data: *const u8, len) = Authenticate;
    /// Writes the first tag_len bytes, 4 to 16, of the tag, and starts another message.
    fn c16_cmac_finish(tag: *mut u8, tag_len) = Finish;
    /// Checks such a tag in constant time, and starts another message. Returns C16_FORGED if it is wrong.
    fn c16_cmac_finish_verify(tag: *const u8, tag_len) = Verify;
}

impl<C: Engine<BlockSize = U16>> Running for Cmac<C> {
    #[inline(always)]
    unsafe fn serve(&mut self, request: Request, bytes: *mut [u8]) -> c_int {
        if request == Request::Authenticate {
            // SAFETY: the caller's promise.
            self.update(unsafe { &*bytes });
            return C16_OK;
        }
        checked!(allows_tag(bytes.len()).then_some(()));
        // SAFETY: the caller's promise, and the length is checked.
        let status = unsafe { conclude(&self.tag().0, bytes, request == Request::Verify) };
        self.reset();
        status
    }
}
