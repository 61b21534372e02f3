//! Sealed frames under a stored identity: `cipher16-link`.
//!
//! Each pair of a cipher and a memory has its own copy of the code. A context points to the copy that loaded it.

// The header has this order.
mod node;

mod endpoint;

mod identity;

mod loading;

#[cfg(all(target_arch = "avr", not(cbindgen)))]
mod sketch;

use core::ffi::c_int;
use core::mem::MaybeUninit;

use cipher16_link::{Error, HEADER_BYTES, OVERHEAD, Role, STORED_BYTES};

use crate::context::Context;
use crate::status::*;

/// What a frame adds to its message.
pub const C16_FRAME_OVERHEAD: usize = 14;
/// Where the message lies in a frame.
pub const C16_MESSAGE_OFFSET: usize = 6;
/// The bytes of EEPROM or FRAM that an identity takes, with its counts.
pub const C16_IDENTITY_BYTES: usize = 77;

/// The role of a node that sleeps between its frames, and takes one reply to each.
pub const C16_SLEEPER: c_int = 0xb0;
/// The role of a node that takes the gateway's frames at any time.
pub const C16_LISTENER: c_int = 0xb1;
/// The role of a board that is the other end for one node.
pub const C16_GATEWAY: c_int = 0xb2;

// The header needs literals.
const _: () = {
    assert!(C16_FRAME_OVERHEAD == OVERHEAD && C16_MESSAGE_OFFSET == HEADER_BYTES);
    assert!(C16_IDENTITY_BYTES == STORED_BYTES);
    assert!(C16_SLEEPER == Role::Node as c_int);
    assert!(C16_LISTENER == Role::Listener as c_int);
    assert!(C16_GATEWAY == Role::Gateway as c_int);
    assert!(C16_FORGED == Error::Forged as c_int);
    assert!(C16_BAD_ARGUMENT == Error::BadLength as c_int);
    assert!(C16_REPLAYED == Error::Replayed as c_int);
    assert!(C16_BLANK == Error::Blank as c_int);
    assert!(C16_DAMAGED == Error::Damaged as c_int);
    assert!(C16_EXHAUSTED == Error::Exhausted as c_int);
    assert!(C16_STORAGE_FAILED == Error::Storage as c_int);
    assert!(C16_COUNTS_LOST == Error::CountsLost as c_int);
    assert!(C16_WRONG_ROLE == Error::WrongRole as c_int);
    assert!(C16_NO_ROOM == Error::NoRoom as c_int);
    assert!(C16_KEY_IN_USE == Error::KeyInUse as c_int);
    assert!(C16_BAD_LINE == Error::BadLine as c_int);
    assert!(C16_WRONG_ADDRESS == Error::WrongAddress as c_int);
    assert!(C16_NO_REPLY_DUE == Error::NoReplyDue as c_int);
};

#[inline(always)]
fn status<T>(result: Result<T, Error>) -> c_int {
    result.map_or_else(|error| error as c_int, |_| C16_OK)
}

/// The context of a cipher that a link may have.
trait Cipher: Context<Value: cipher16_link::Aes + Sync + 'static> {
    /// The context's own `_init`.
    const INIT: unsafe extern "C" fn(*mut Self, *const u8);

    /// # Safety
    ///
    /// `context` is valid, and stays so while the result is used.
    #[inline(always)]
    unsafe fn keyed(context: *mut Self, key: &[u8; 16]) -> &'static Self::Value {
        // SAFETY: the caller's promise.
        unsafe {
            Self::INIT(context, key.as_ptr());
            &*context.cast()
        }
    }
}

/// A link over any cipher and memory, with the functions for those. They are `None` unless it is loaded.
#[repr(C)]
pub(crate) struct Loaded<Code, const WORDS: usize> {
    code: Option<Code>,
    address: u16,
    role: u16,
    state: MaybeUninit<[u16; WORDS]>,
}

/// What `Loaded::state` holds.
#[repr(C)]
struct State<Link, T> {
    link: Link,
    cipher: *const T,
}

impl<Code, const WORDS: usize> Loaded<Code, WORDS> {
    #[inline(always)]
    fn state(&mut self) -> *mut () {
        self.state.as_mut_ptr().cast()
    }

    #[inline(always)]
    fn set<Link, T>(&mut self, code: Code, state: State<Link, T>) {
        const { assert!(size_of::<State<Link, T>>() <= 2 * WORDS) }
        // SAFETY: there is room, and no type is aligned to more than a word.
        unsafe { self.state().cast::<State<Link, T>>().write(state) }
        self.code = Some(code);
    }
}

impl<Link, T: Cipher> State<Link, T> {
    /// The link, with its cipher ready for a frame.
    ///
    /// # Safety
    ///
    /// `state` points to a `Self`, whose cipher is still there.
    #[inline(always)]
    unsafe fn ready<'a>(state: *mut ()) -> &'a mut Link {
        // SAFETY: the caller's promise.
        unsafe {
            let state = &mut *state.cast::<Self>();
            T::ready(state.cipher);
            &mut state.link
        }
    }
}

/// # Safety
///
/// `context` is null or valid.
#[inline(always)]
unsafe fn value<'a, T: Context>(context: *mut T) -> Option<&'a mut T::Value> {
    // SAFETY: the caller's promise, and `context!` checks the size.
    unsafe { context.cast::<T::Value>().as_mut() }
}

/// A frame is never empty, so its pointer is never null.
///
/// # Safety
///
/// `frame` is null, or covers `length` bytes.
#[inline(always)]
unsafe fn frame_bytes<'a>(frame: *mut u8, length: usize) -> Option<&'a mut [u8]> {
    // SAFETY: the caller's promise.
    unsafe { crate::arguments::bytes_mut(core::ptr::NonNull::new(frame)?.as_ptr(), length) }
}
