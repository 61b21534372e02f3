//! What a function returns.

use core::ffi::c_int;

/// Success.
pub const C16_OK: c_int = 0;
/// The tag or the padding is wrong. The data still holds the ciphertext, unless it came in pieces.
pub const C16_FORGED: c_int = 1;
/// A null pointer, a length that is not allowed, or a context that is not open. Nothing has changed.
pub const C16_BAD_ARGUMENT: c_int = 2;
/// That count has been admitted before, or is too old to tell.
pub const C16_REPLAYED: c_int = 3;
/// The storage is erased, or has no identity. If it ever held a counter, the key must be replaced.
pub const C16_BLANK: c_int = 4;
/// Neither copy of the counter is readable, or an identity fails its check. The key must be replaced.
pub const C16_DAMAGED: c_int = 5;
/// Every count has been used. The key must be replaced.
pub const C16_EXHAUSTED: c_int = 6;
/// The storage holds a format that this function does not know, as a link's is to a counter.
pub const C16_UNKNOWN_FORMAT: c_int = 7;
/// What was written did not read back, or a 2xx's clock calibration is erased.
pub const C16_STORAGE_FAILED: c_int = 8;
/// The identity is whole, but its counts are not. The key must be replaced.
pub const C16_COUNTS_LOST: c_int = 9;
/// The stored identity has a role that this function does not serve.
pub const C16_WRONG_ROLE: c_int = 10;
/// An identity and its counts do not fit the memory at that offset.
pub const C16_NO_ROOM: c_int = 11;
/// That key has been used on this chip. Make a new one.
pub const C16_KEY_IN_USE: c_int = 12;
/// That is not a whole provisioning line.
pub const C16_BAD_LINE: c_int = 13;
/// The frame has another node's address.
pub const C16_WRONG_ADDRESS: c_int = 14;
/// No frame awaits a reply: there has been none since the reset, or the latest has had its reply.
pub const C16_NO_REPLY_DUE: c_int = 15;

/// The value of an `Option`, or else the function returns `C16_BAD_ARGUMENT`.
macro_rules! checked {
    ($option:expr) => {
        match $option {
            Some(value) => value,
            None => return $crate::status::C16_BAD_ARGUMENT,
        }
    };
}

/// The status of a call whose arguments have been checked.
#[inline(always)]
pub(crate) fn verdict<E>(result: Result<(), E>) -> c_int {
    if result.is_ok() { C16_OK } else { C16_FORGED }
}
