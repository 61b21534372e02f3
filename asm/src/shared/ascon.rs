//! The safe face of Ascon's kernels. Their twins in `ascon16` are the specification.

use cipher::array::{Array, ArraySize};
use cipher::{InOutBuf, consts::U16};

use super::{call_open, call_seal, link, store_tag};
use crate::Aligned;

unsafe extern "C" {
    fn cipher16_ascon_permute(state: &mut Aligned<[u8; 40]>, first_constant: u8);
    // Declared bare, since each CPU passes the arguments in its own way.
    pub(super) fn cipher16_ascon_seal();
    pub(super) fn cipher16_ascon_open();
}

/// Applies the permutation's last `ROUNDS` rounds, of 12.
#[inline(always)]
pub fn permute<const ROUNDS: u8>(state: &mut Aligned<[u8; 40]>) {
    const { assert!(matches!(ROUNDS, 1..=12)) }
    link();
    // SAFETY: the kernel touches only the state, and ends when the constant has fallen to 0x3C.
    unsafe { cipher16_ascon_permute(state, 0x3C + 0x0F * ROUNDS) }
}

/// What sealing and opening share.
pub struct Packet<'a> {
    /// The key.
    pub key: &'a Aligned<Array<u8, U16>>,
    /// The nonce.
    pub nonce: &'a Array<u8, U16>,
    /// The associated data.
    pub header: &'a [u8],
    /// The message, in place or not.
    pub message: InOutBuf<'a, 'a, u8>,
}

impl Packet<'_> {
    /// Encrypts the message, and returns the first `T` bytes of the tag.
    #[inline(always)]
    pub fn seal<T: ArraySize>(self) -> Array<u8, T> {
        const { assert!(T::USIZE <= 16) }
        // From registers the tag goes straight to its place. From memory it would go by `memcpy`.
        let words = call_seal(self);
        // SAFETY: any bytes make an array of bytes, and there are enough.
        unsafe { core::mem::transmute_copy(&words) }
    }

    /// The same for a tag of 1 to 16 bytes whose length is known only at run time.
    #[inline(always)]
    pub fn seal_into(self, tag: &mut [u8]) {
        store_tag(tag, call_seal(self));
    }

    /// Decrypts the message, and says whether it is genuine. If not, a message in place is as it
    /// was, and a separate output holds zeros. It compares as much of the tag as it is given, up to 16 bytes.
    #[inline(always)]
    pub fn open(self, tag: &[u8]) -> bool {
        call_open(self, tag)
    }
}
