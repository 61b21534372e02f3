//! The node that takes only replies.

use core::ffi::c_int;
use core::ptr::NonNull;

use cipher16_link::{Medium, Node};

use super::{Cipher, Loaded, State, frame_bytes, status, value};
use crate::context::Context;
use crate::status::C16_OK;

context! {
    /// A node in the role C16_SLEEPER. Its key, address and counts live in the chip's memory, so no image holds a key, and no
    /// reset repeats a nonce. `cipher16 provision` gives it its identity, and cipher16-gateway is the other end.
    c16_node[18] = Loaded<Code, 15>;
}

type Code = unsafe fn(*mut (), &mut [u8], bool) -> c_int;

type NodeState<T, M> = State<Node<&'static <T as Context>::Value, M>, T>;

unsafe fn process<T: Cipher, M: Medium>(state: *mut (), frame: &mut [u8], opens: bool) -> c_int {
    // SAFETY: this code is stored with its own type of state.
    let node = unsafe { NodeState::<T, M>::ready(state) };
    status(if opens {
        node.open(frame)
    } else {
        node.seal(frame, |_| {})
    })
}

#[inline(never)]
unsafe fn in_place(node: *mut c16_node, frame: *mut u8, length: usize, opens: bool) -> c_int {
    // SAFETY: the caller's promise.
    unsafe {
        let node = checked!(value(node));
        checked!(node.code)(node.state(), checked!(frame_bytes(frame, length)), opens)
    }
}

/// # Safety
///
/// The header's rules for pointers hold.
#[inline(always)]
pub(super) unsafe fn load<T: Cipher, M: Medium>(
    node: *mut c16_node,
    cipher: *mut T,
    medium: impl FnOnce() -> Result<M, c_int>,
) -> c_int {
    // SAFETY: the caller's promise.
    let node = checked!(unsafe { value(node) });
    node.code = None;
    checked!(NonNull::new(cipher));
    // SAFETY: the caller's promise.
    let keyed = move |key: &_| unsafe { T::keyed(cipher, key) };
    let link = match medium().map(move |medium| Node::load_with(medium, keyed)) {
        Ok(Ok(link)) => link,
        Ok(Err(error)) => return error as c_int,
        Err(status) => return status,
    };
    node.address = link.address();
    node.set(process::<T, M>, State { link, cipher });
    C16_OK
}

/// Makes all of frame a frame for the gateway. Put the message at frame + C16_MESSAGE_OFFSET first: it has
/// frame_len - C16_FRAME_OVERHEAD bytes. AFTER AN ERROR IT IS STILL IN THE CLEAR, and it is safe to try again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn c16_node_seal(
    node: *mut c16_node,
    frame: *mut u8,
    frame_len: usize,
) -> c_int {
    // SAFETY: the header's rules for pointers.
    unsafe { in_place(node, frame, frame_len, false) }
}

/// Opens the gateway's reply to the latest frame, once at most. Its message is then at frame + C16_MESSAGE_OFFSET.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn c16_node_open(
    node: *mut c16_node,
    frame: *mut u8,
    frame_len: usize,
) -> c_int {
    // SAFETY: the header's rules for pointers.
    unsafe { in_place(node, frame, frame_len, true) }
}

/// The address of a node that is loaded.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn c16_node_address(node: *const c16_node) -> u16 {
    // SAFETY: the header's rules for pointers.
    unsafe { c16_node::ready(node) }.map_or(0, |node| node.address)
}
