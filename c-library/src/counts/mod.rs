//! The nonce counter and the stored replay window.
//!
//! Each kind of memory has its own copy of their code. A context points to the copy that opened it.

#[cfg(target_arch = "avr")]
mod eeprom;
#[cfg(not(cbindgen))]
mod interrupts;
#[macro_use]
pub(crate) mod memories;
mod opening;
pub(crate) mod supplied;

use core::ffi::c_int;
use core::mem::MaybeUninit;
use core::num::NonZeroU16;

use nonce_counter::internal::Receiver;
use nonce_counter::{Error, Link, Medium, NonceCounter, SkippingLink};

use crate::context::Context;
use crate::status::*;

context! {
    /// Counts for nonces, each above all before it, whatever happens to the power. ONE KEY, ONE COUNTER:
    /// if its storage is erased, or restored from a copy, the key must be replaced.
    c16_counter[8] = Opened<7>;
    /// The same with a window of the counts received, for a device that also receives.
    c16_link[13] = Opened<11, Option<Admit>>;
    /// A c16_link that spares its memory, by storing one record for every skip + 1 counts received.
    /// After a reset it refuses up to skip counts that have yet to come, and any that come late.
    c16_skipping_link[18] = Opened<16, Option<Admit>>;
}

type Take = unsafe fn(*mut (), &mut u32) -> c_int;
type Admit = unsafe fn(*mut (), u32) -> c_int;

/// A counter or a link on any memory. Its code is `None` unless it is open.
#[repr(C)]
pub(crate) struct Opened<const WORDS: usize, Receiving = ()> {
    state: MaybeUninit<[u16; WORDS]>,
    take: Option<Take>,
    admit: Receiving,
}

fn status<E>(error: &Error<E>) -> c_int {
    match error {
        Error::Blank => C16_BLANK,
        Error::Damaged => C16_DAMAGED,
        Error::Exhausted => C16_EXHAUSTED,
        Error::UnknownVersion(_) => C16_UNKNOWN_FORMAT,
        Error::BadOffset => C16_BAD_ARGUMENT,
        _ => C16_STORAGE_FAILED,
    }
}

/// What C does with a counter or a link.
trait Counts: Sized {
    type Context: Context;

    /// # Safety
    ///
    /// `context` is valid. With `is_open`, it holds a `Self`.
    unsafe fn set_code(context: *mut Self::Context, is_open: bool);
}

macro_rules! counts {
    ($($type:ident in $context:ident $(, admit: $admit:ident)?;)+) => {$(
        impl<M: Medium> Counts for $type<M> {
            type Context = $context;

            #[inline(always)]
            unsafe fn set_code(context: *mut $context, is_open: bool) {
                unsafe fn take<M: Medium>(state: *mut (), count: &mut u32) -> c_int {
                    // SAFETY: this code is stored with its own type of state.
                    let taken = unsafe { &mut *state.cast::<$type<M>>() }.take();
                    taken.map(|value| *count = value).map_or_else(|error| status(&error), |()| C16_OK)
                }

                let opened = context.cast::<<$context as Context>::Value>();
                // SAFETY: the caller's promise.
                unsafe {
                    const { assert!(size_of::<Self>() <= core::mem::offset_of!(<$context as Context>::Value, take)) }
                    (*opened).take = is_open.then_some(take::<M>);
                    $((*opened).admit = is_open.then_some($admit::<Self, M>);)?
                }
            }
        }
    )+};
}

counts! {
    NonceCounter in c16_counter;
    Link in c16_link, admit: admit;
    SkippingLink in c16_skipping_link, admit: admit;
}

unsafe fn admit<T: Receiver<M>, M: Medium>(state: *mut (), count: u32) -> c_int {
    // SAFETY: this code is stored with its own type of state.
    let link = unsafe { &mut *state.cast::<T>() };
    if !link.accept(count) {
        return C16_REPLAYED;
    }
    link.cover(count).map_or(C16_STORAGE_FAILED, |()| C16_OK)
}

/// Fills a context. If the memory fails, it leaves the context closed.
///
/// # Safety
///
/// `context` is null or valid.
#[inline(always)]
unsafe fn start<T: Counts, M: Medium>(
    context: *mut T::Context,
    reserve: u16,
    medium: impl FnOnce() -> Result<M, c_int>,
    open: impl FnOnce(M, NonZeroU16) -> Result<T, Error<M::Error>>,
) -> c_int {
    let reserve = checked!(NonZeroU16::new(reserve).filter(|_| !context.is_null()));
    let opened = medium().and_then(|medium| open(medium, reserve).map_err(|error| status(&error)));
    // SAFETY: the caller's promise. The state comes first in a context.
    unsafe {
        match opened {
            Ok(counts) => {
                write_by_words(context.cast(), counts);
                T::set_code(context, true);
                C16_OK
            }
            Err(C16_BAD_ARGUMENT) => C16_BAD_ARGUMENT,
            Err(status) => {
                T::set_code(context, false);
                status
            }
        }
    }
}

/// `place.write(value)`, which for a link would call `memcpy` twice.
#[inline(always)]
pub(crate) unsafe fn write_by_words<T>(place: *mut T, value: T) {
    const { assert!(size_of::<T>().is_multiple_of(2) && size_of::<T>() <= 32) }
    let value = MaybeUninit::new(value);
    let (to, from) = (
        place.cast::<MaybeUninit<u16>>(),
        value.as_ptr().cast::<MaybeUninit<u16>>(),
    );
    macro_rules! copy {
        ($($word:literal)+) => {$(
            if $word < size_of::<T>() / 2 {
                // SAFETY: the caller's promise, and the word is within the value.
                unsafe { to.add($word).write_volatile(from.add($word).read_unaligned()) }
            }
        )+};
    }
    copy!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15);
}

/// Gives the next count. It is safe to try again after an error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn c16_counter_take(counter: *mut c16_counter, count: *mut u32) -> c_int {
    // SAFETY: the header's rules for pointers.
    unsafe {
        checked!(checked!(c16_counter::ready(counter)).take)(
            counter.cast(),
            checked!(count.as_mut()),
        )
    }
}

/// Gives the next count to send with.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn c16_link_take(link: *mut c16_link, count: *mut u32) -> c_int {
    // SAFETY: the header's rules for pointers.
    unsafe { checked!(checked!(c16_link::ready(link)).take)(link.cast(), checked!(count.as_mut())) }
}

/// Takes a received count once, and up to 32 out of order; otherwise it returns C16_REPLAYED. Call it ONLY AFTER THE
/// PACKET HAS OPENED, with a tag that covers the count, and act on the packet only if this succeeds. It stores a record.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn c16_link_admit(link: *mut c16_link, count: u32) -> c_int {
    // SAFETY: the header's rules for pointers.
    unsafe { checked!(checked!(c16_link::ready(link)).admit)(link.cast(), count) }
}

/// As c16_link_take.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn c16_skipping_link_take(
    link: *mut c16_skipping_link,
    count: *mut u32,
) -> c_int {
    // SAFETY: the header's rules for pointers.
    unsafe {
        checked!(checked!(c16_skipping_link::ready(link)).take)(
            link.cast(),
            checked!(count.as_mut()),
        )
    }
}

/// As c16_link_admit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn c16_skipping_link_admit(
    link: *mut c16_skipping_link,
    count: u32,
) -> c_int {
    // SAFETY: the header's rules for pointers.
    unsafe { checked!(checked!(c16_skipping_link::ready(link)).admit)(link.cast(), count) }
}
