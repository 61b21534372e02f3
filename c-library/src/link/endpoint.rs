//! An end of a link in any role.

use core::ffi::c_int;
use core::ptr::NonNull;

use cipher16_link::{Endpoint, Frame, HEADER_BYTES, Medium, OVERHEAD, TAG_BYTES};

use super::{Cipher, Loaded, State, frame_bytes, status, value};
use crate::arguments::start;
use crate::context::Context;
use crate::status::{C16_BAD_ARGUMENT, C16_OK};

context! {
    /// As c16_node, in whichever role is stored, and so with more code. Once it has stored counts, c16_node does not load them.
    /// A listener or a gateway writes its memory about once an hour, so a reset costs up to an hour's frames, except on FRAM.
    c16_endpoint[34] = Loaded<Code, 31>;
}

#[derive(Clone, Copy, PartialEq)]
#[repr(usize)]
pub(crate) enum Job {
    Seal,
    Reply,
    Open,
}

type Code = unsafe fn(*mut (), Frame<'_>, u32, Job) -> c_int;

type EndpointState<T, M> = State<Endpoint<&'static <T as Context>::Value, M>, T>;

/// The `Code` for every job, or for those of one direction. It refuses any other, and then links none of its code.
unsafe fn process<T: Cipher, M: Medium, const SEALS: bool, const OPENS: bool>(
    state: *mut (),
    frame: Frame<'_>,
    milliseconds: u32,
    job: Job,
) -> c_int {
    // SAFETY: this code is stored with its own type of state.
    let link = unsafe { EndpointState::<T, M>::ready(state) };
    match job {
        Job::Open if OPENS => status(link.open_as(link.role(), frame, milliseconds)),
        Job::Seal | Job::Reply if SEALS => {
            status(link.seal_as(link.role(), job == Job::Reply, frame, |_| {}))
        }
        _ => C16_BAD_ARGUMENT,
    }
}

/// Gives an endpoint, if it is loaded, the code for the direction of `job`. The function only names the type of memory.
///
/// # Safety
///
/// It was loaded with this cipher and memory, if at all.
#[cfg(all(target_arch = "avr", not(cbindgen)))]
#[inline(always)]
pub(super) unsafe fn select<T: Cipher, M: Medium, Place>(
    endpoint: &mut c16_endpoint,
    _: unsafe fn(Place) -> Result<M, c_int>,
    job: Job,
) {
    // SAFETY: a reference is valid.
    if let Some(code) = unsafe { value(endpoint) }.and_then(|loaded| loaded.code.as_mut()) {
        *code = match job {
            Job::Open => process::<T, M, false, true>,
            Job::Seal | Job::Reply => process::<T, M, true, false>,
        };
    }
}

/// Without `links_code`, the endpoint refuses every frame until `select`.
///
/// # Safety
///
/// The header's rules for pointers hold.
#[inline(always)]
pub(super) unsafe fn load<T: Cipher, M: Medium>(
    endpoint: *mut c16_endpoint,
    cipher: *mut T,
    medium: impl FnOnce() -> Result<M, c_int>,
    wears: bool,
    links_code: bool,
) -> c_int {
    // SAFETY: the caller's promise.
    let endpoint = checked!(unsafe { value(endpoint) });
    endpoint.code = None;
    checked!(NonNull::new(cipher));
    // SAFETY: the caller's promise.
    let keyed = move |key: &_| unsafe { T::keyed(cipher, key) };
    let mut link = match medium().map(move |medium| Endpoint::load_with(medium, keyed)) {
        Ok(Ok(link)) => link,
        Ok(Err(error)) => return error as c_int,
        Err(status) => return status,
    };
    if !wears {
        link.skip_at_most(0);
    }
    (endpoint.address, endpoint.role) = (link.address(), link.role() as u16);
    let code = if links_code {
        process::<T, M, true, true>
    } else {
        process::<T, M, false, false>
    };
    endpoint.set(code, State { link, cipher });
    C16_OK
}

#[inline(always)]
unsafe fn dispatch(
    endpoint: *mut c16_endpoint,
    frame: Frame<'_>,
    milliseconds: u32,
    job: Job,
) -> c_int {
    // SAFETY: the caller's promise.
    unsafe {
        let endpoint = checked!(value(endpoint));
        checked!(endpoint.code)(endpoint.state(), frame, milliseconds, job)
    }
}

#[inline(never)]
unsafe fn in_place(
    endpoint: *mut c16_endpoint,
    frame: *mut u8,
    length: usize,
    milliseconds: u32,
    job: Job,
) -> c_int {
    // SAFETY: the caller's promise.
    unsafe {
        let frame = Frame::new(checked!(frame_bytes(frame, length)));
        dispatch(endpoint, checked!(frame.ok()), milliseconds, job)
    }
}

/// As c16_node_seal. A gateway's frame is for a listener.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn c16_endpoint_seal(
    endpoint: *mut c16_endpoint,
    frame: *mut u8,
    frame_len: usize,
) -> c_int {
    // SAFETY: the header's rules for pointers.
    unsafe { in_place(endpoint, frame, frame_len, 0, Job::Seal) }
}

/// The same, for a gateway's one reply to the newest frame of a sleeper.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn c16_endpoint_reply(
    endpoint: *mut c16_endpoint,
    frame: *mut u8,
    frame_len: usize,
) -> c_int {
    // SAFETY: the header's rules for pointers.
    unsafe { in_place(endpoint, frame, frame_len, 0, Job::Reply) }
}

/// Opens a frame from the other end, if it is genuine and new. Its message is then at frame + C16_MESSAGE_OFFSET.
/// milliseconds is a running clock, which may start anywhere and wrap. It only paces the writes, and a sleeper may give 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn c16_endpoint_open(
    endpoint: *mut c16_endpoint,
    frame: *mut u8,
    frame_len: usize,
    milliseconds: u32,
) -> c_int {
    // SAFETY: the header's rules for pointers.
    unsafe { in_place(endpoint, frame, frame_len, milliseconds, Job::Open) }
}

/// The same, but writes the frame_len - C16_FRAME_OVERHEAD bytes to message, which may overlap the frame. A refusal leaves zeros there.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn c16_endpoint_open_to(
    endpoint: *mut c16_endpoint,
    message: *mut u8,
    frame: *const u8,
    frame_len: usize,
    milliseconds: u32,
) -> c_int {
    let length = checked!(frame_len.checked_sub(OVERHEAD));
    let (message, frame) = (
        checked!(start(message, length)),
        checked!(start(frame.cast_mut(), frame_len)),
    );
    // SAFETY: the header's rules for pointers. The frame is not read once the message has been written.
    unsafe {
        let mut header = frame.cast::<[u8; HEADER_BYTES]>().read();
        let mut tag = frame
            .add(HEADER_BYTES + length)
            .cast::<[u8; TAG_BYTES]>()
            .read();
        move_bytes(message, frame.add(HEADER_BYTES), length);
        let parts = Frame::from_parts(
            &mut header,
            core::slice::from_raw_parts_mut(message, length),
            &mut tag,
        );
        let status = dispatch(endpoint, checked!(parts.ok()), milliseconds, Job::Open);
        if status != C16_OK {
            crate::wipe::c16_wipe(message.cast(), length);
        }
        status
    }
}

/// `memmove`, which the library does not ask of its user. Being volatile, the loop is not turned into a call of it.
#[inline(always)]
unsafe fn move_bytes(mut to: *mut u8, mut from: *const u8, length: usize) {
    let mut step = 1;
    if to.cast_const() > from {
        let last = length.wrapping_sub(1);
        (to, from, step) = (to.wrapping_add(last), from.wrapping_add(last), -1);
    }
    for _ in 0..length {
        // SAFETY: both cover `length` bytes.
        unsafe { to.write_volatile(from.read_volatile()) }
        (to, from) = (to.wrapping_offset(step), from.wrapping_offset(step));
    }
}

/// The node's address, once it is loaded.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn c16_endpoint_address(endpoint: *const c16_endpoint) -> u16 {
    // SAFETY: the header's rules for pointers.
    unsafe { c16_endpoint::ready(endpoint) }.map_or(0, |endpoint| endpoint.address)
}

/// C16_SLEEPER, C16_LISTENER or C16_GATEWAY, or 0 unless it is loaded.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn c16_endpoint_role(endpoint: *const c16_endpoint) -> c_int {
    // SAFETY: the header's rules for pointers.
    match unsafe { c16_endpoint::ready(endpoint) } {
        Some(endpoint) if endpoint.code.is_some() => endpoint.role as c_int,
        _ => 0,
    }
}
