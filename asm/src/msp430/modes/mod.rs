//! Kernels of the modes of operation.

pub mod bytes;
pub(crate) mod call;
mod fields;
pub mod mpy32_prime_hash;

pub use fields::*;

pub use crate::shared::modes::kernels::{EAX_NONCE, ccm, eax, gcm, gcm_any_nonce, ocb3};
pub use crate::shared::modes::steps::{OcbKey, OcbSteps, Steps};
pub use crate::shared::modes::stream::apply_stream;

kernels!(
    roles: "frame=r4, cursor=r5, left=r6, step=r7, length=r8, output=r9, input=r10, \
        scratch=r11, target=r12, source=r13, size=r14, pad=r14, carry=r14, polynomial=r15, differing=r15",
    files: [
        "bytes.s", "../../shared/modes/stream.s", "stream.s", "../../shared/modes/packet.s", "packet/frame.s",
        "packet/parts.s", "packet/ccm.s", "packet/gcm.s", "packet/eax.s", "packet/ocb3.s"
    ]
);

/// The key of a hash that the accelerator's kernel can run while the module works.
#[derive(Clone, Copy)]
pub enum OverlappingHash<'k> {
    /// GCM's.
    Ghash(&'k fast_ghash::Table),
    /// SGCM's.
    Mpy32(&'k mpy32_prime_hash::Table),
}

#[inline(always)]
pub(crate) fn link_modes() {
    link();
}

pub(crate) use call::{call_packet, call_stream};
// OCB3's kernel calls `cipher16_ocb_stretch`, which each CPU assembles in a different unit.
pub(crate) use link_fields as link_stretch;
