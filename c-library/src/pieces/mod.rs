//! Data in pieces.
//!
//! Only the functions that start have a copy for each kind of cipher. They leave the address of their code in the context.

/// Declares the functions that go on with a context, each with its buffer and its [`Request`].
macro_rules! calls {
    ($context:ident; $($(#[doc = $doc:literal])+ fn $name:ident($bytes:ident: $pointer:ty, $len:ident) = $request:ident;)+) => {$(
        $(#[doc = $doc])+
        #[unsafe(no_mangle)]
        pub unsafe extern "C" fn $name(pieces: *mut $context, $bytes: $pointer, $len: usize) -> c_int {
            // SAFETY: the header's rules for pointers.
            unsafe { super::call(pieces.cast(), $bytes, $len, Request::$request) }
        }
    )+};
}

mod ctr;

mod cmac;

mod aead;

use core::ffi::c_int;
use core::ptr;

use crate::arguments::start;
use crate::context::Context;
use crate::status::{C16_BAD_ARGUMENT, C16_OK};

/// What a call does with its bytes. It is a word, since the MSP430's compiler can mistake a byte.
#[derive(Clone, Copy, PartialEq)]
#[repr(u16)]
enum Request {
    Authenticate,
    Encrypt,
    Decrypt,
    Finish,
    Verify,
}

/// A mode in progress.
trait Running {
    /// # Safety
    ///
    /// `bytes` is valid, and may be written unless the request is to authenticate or to verify.
    unsafe fn serve(&mut self, request: Request, bytes: *mut [u8]) -> c_int;
}

/// What every context here starts with.
#[repr(C)]
pub(crate) struct Head {
    /// Its own address while it is open. So a copy, which would repeat the key stream, is refused.
    home: *const Self,
    serve: unsafe fn(*mut Self, Request, *mut [u8]) -> c_int,
}

#[repr(C)]
struct Started<K, M> {
    head: Head,
    key: *const K,
    mode: M,
}

/// Closes a context, so that a start that is then refused does not leave the last message open.
///
/// # Safety
///
/// The pointer is null or valid.
#[inline(always)]
unsafe fn close<T: Context<Value = Head>>(context: *mut T) -> Option<()> {
    (!context.is_null()).then_some(())?;
    // SAFETY: the caller's promise.
    unsafe { (*context.cast::<Head>()).home = ptr::null() };
    Some(())
}

/// Opens a context with what `make` makes of a key.
///
/// # Safety
///
/// `context` is valid. `key` is null, or stays as it is while the context is used.
#[inline(always)]
unsafe fn open<'k, T: Context<Value = Head>, K: Context<Value: Sync + 'k>, M: Running>(
    context: *mut T,
    key: *const K,
    make: impl FnOnce(&'k K::Value) -> M,
) -> c_int {
    unsafe fn serve<K: Context<Value: Sync>, M: Running>(
        head: *mut Head,
        request: Request,
        bytes: *mut [u8],
    ) -> c_int {
        // SAFETY: this code is stored with its own type of context, and the caller vouches for the bytes.
        unsafe {
            let started = &mut *head.cast::<Started<K, M>>();
            K::ready(started.key).unwrap_unchecked();
            started.mode.serve(request, bytes)
        }
    }

    const { assert!(size_of::<Started<K, M>>() <= size_of::<T>() && align_of::<M>() <= align_of::<T>()) }
    let started = context.cast::<Started<K, M>>();
    // SAFETY: the caller's promise, and the size is checked.
    unsafe {
        let value = checked!(K::ready(key));
        cipher16_asm::emplace(&mut *(&raw mut (*started).mode).cast(), move || make(value));
        (*started).key = key;
        (*started).head = Head {
            home: context.cast(),
            serve: serve::<K, M>,
        };
    }
    C16_OK
}

/// Passes a call to the code that opened its context. A refusal closes the context.
///
/// # Safety
///
/// The header's rules for pointers hold.
#[inline(never)]
unsafe fn call(head: *mut Head, bytes: *const u8, len: usize, request: Request) -> c_int {
    // SAFETY: the caller's promise. A context that knows its address has been opened.
    unsafe {
        checked!((!head.is_null() && ptr::eq((*head).home, head)).then_some(()));
        (*head).home = ptr::null();
        let bytes = ptr::slice_from_raw_parts_mut(checked!(start(bytes.cast_mut(), len)), len);
        let status = ((*head).serve)(head, request, bytes);
        if status != C16_BAD_ARGUMENT {
            (*head).home = head;
        }
        status
    }
}
