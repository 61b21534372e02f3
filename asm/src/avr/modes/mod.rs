//! Kernels of the modes of operation.

pub mod bytes;
pub(crate) mod call;
mod fields;

pub use fields::*;

pub use crate::shared::modes::kernels::{EAX_NONCE, ccm, eax, gcm, gcm_any_nonce, ocb3};
pub use crate::shared::modes::steps::{OcbKey, OcbSteps, Steps};
pub use crate::shared::modes::stream::apply_stream;

// One unit, so that they stay within the reach of `rcall`.
kernels!(files: [
    "bytes.s", "../../shared/modes/stream.s", "stream.s", "stretch.s", "../../shared/modes/packet.s",
    "packet/frame.s", "packet/parts.s", "packet/ccm.s", "packet/gcm.s", "packet/eax.s", "packet/ocb3.s"
]);

#[inline(always)]
pub(crate) fn link_modes() {
    link();
}

// OCB3's kernel calls `cipher16_ocb_stretch`, which each CPU assembles in a different unit.
pub(crate) use link_modes as link_stretch;

pub(crate) use call::{call_packet, call_stream};
