//! Subjects for any hash behind the `digest` traits.

use core::marker::PhantomData;

use digest::consts::U32;
use digest::{FixedOutput, FixedOutputReset};

use crate::{Packet, Shape, Subject};

/// Declares a subject for a hash with a digest of 32 bytes, which `$finalize` ends.
macro_rules! hash {
    ($(#[$doc:meta])+ $name:ident<$bound:ident>, $finalize:ident) => {
        $(#[$doc])+
        pub struct $name<H>(PhantomData<H>);

        impl<H: Default + $bound<OutputSize = U32>> Subject for $name<H> {
            type State = ();
            type Verdict = ();
            const SHAPE: Shape = Shape::digest(0, 0, 32);

            fn set_up(_: &[u8]) {}

            #[inline(always)]
            fn encrypt((): &mut (), packet: Packet<'_>) {
                let mut hasher = H::default();
                hasher.update(packet.header);
                if let Ok(digest) = packet.tag.try_into() {
                    hasher.$finalize(digest);
                }
            }
        }
    };
}

hash! {
    /// A hash whose last call takes it by value.
    Hash<FixedOutput>, finalize_into
}

hash! {
    /// A hash that is never moved.
    HashInPlace<FixedOutputReset>, finalize_into_reset
}
