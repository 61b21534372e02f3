//! An identity on its way to the chip's memory.

use core::ffi::{c_char, c_int};

use cipher16_link::{Identity, Medium, Role};

use super::{C16_GATEWAY, C16_LISTENER, C16_SLEEPER, status, value};
use crate::arguments::bytes;
use crate::context::Context;
use crate::status::{C16_BAD_ARGUMENT, C16_OK};

context! {
    /// A role, an address and a key, to install. Only a provisioning firmware needs it. Wipe it afterwards.
    c16_identity[12] = Identity;
}

/// Reads the line that `cipher16 provision` sends, and passes over all before it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn c16_identity_from_line(
    identity: *mut c16_identity,
    line: *const c_char,
    line_len: usize,
) -> c_int {
    // SAFETY: the header's rules for pointers.
    let line = checked!(unsafe { bytes(line.cast(), line_len) });
    // SAFETY: as above.
    status(checked!(unsafe { value(identity) }).read_line(line.iter().copied()))
}

/// Makes an identity with a NEW, RANDOM key. Give a key to one node and one gateway, once, and never build it into a firmware.
/// cbindgen:ptrs-as-arrays=[[key;16]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn c16_identity_init(
    identity: *mut c16_identity,
    role: c_int,
    address: u16,
    key: *const u8,
) -> c_int {
    let role = match role {
        C16_SLEEPER => Role::Node,
        C16_LISTENER => Role::Listener,
        C16_GATEWAY => Role::Gateway,
        _ => return C16_BAD_ARGUMENT,
    };
    // SAFETY: the header's rules for pointers.
    unsafe {
        let key = checked!(key.cast::<[u8; 16]>().as_ref());
        *checked!(value(identity)) = Identity::new(role, address, key);
    }
    C16_OK
}

/// The node's address.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn c16_identity_address(identity: *const c16_identity) -> u16 {
    // SAFETY: the header's rules for pointers.
    unsafe { c16_identity::ready(identity) }.map_or(0, Identity::address)
}

/// C16_SLEEPER, C16_LISTENER or C16_GATEWAY, or 0 for a role that this release does not know.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn c16_identity_role(identity: *const c16_identity) -> c_int {
    // SAFETY: the header's rules for pointers.
    let role = unsafe { c16_identity::ready(identity) }.and_then(Identity::role);
    role.map_or(0, |role| role as c_int)
}

/// # Safety
///
/// The header's rules for pointers hold.
#[inline(always)]
pub(super) unsafe fn install(
    identity: *const c16_identity,
    medium: Result<impl Medium, c_int>,
) -> c_int {
    // SAFETY: the caller's promise.
    let identity = checked!(unsafe { c16_identity::ready(identity) });
    match medium {
        Ok(medium) => status(identity.install_copy(medium)),
        Err(status) => status,
    }
}
