//! SHA-256 behind the `digest` traits.

use cipher16_asm::{Secret, from_zeros};
use digest::common::BlockSizeUser;
use digest::consts::{U32, U64};
use digest::{FixedOutput, FixedOutputReset, HashMarker, Output, OutputSizeUser, Reset, Update};

use crate::hasher::{Hasher, initialize};

/// SHA-256 (FIPS 180-4).
#[derive(Clone)]
pub struct Sha256(Secret<Hasher>);

holds_secrets!(Sha256);

impl Sha256 {
    /// The digest of `data`. It stands in for `Digest::digest`, which would move the hasher.
    #[inline(always)]
    pub fn digest(data: impl AsRef<[u8]>) -> Output<Self> {
        let data = data.as_ref();
        from_zeros(move |digest: &mut Output<Self>| {
            let mut sha = Self::default();
            sha.0.0.update(data);
            sha.0.0.finish_into(&mut digest.0);
        })
    }
}

impl Default for Sha256 {
    #[inline(always)]
    fn default() -> Self {
        Self(from_zeros(|Secret(hasher): &mut Secret<Hasher>| {
            initialize(&mut hasher.progress.state);
        }))
    }
}

impl HashMarker for Sha256 {}

impl BlockSizeUser for Sha256 {
    type BlockSize = U64;
}

impl OutputSizeUser for Sha256 {
    type OutputSize = U32;
}

impl Update for Sha256 {
    #[inline(always)]
    fn update(&mut self, data: &[u8]) {
        self.0.0.update(data);
    }
}

impl Reset for Sha256 {
    #[inline(always)]
    fn reset(&mut self) {
        self.0.0.reset();
    }
}

impl FixedOutput for Sha256 {
    #[inline(always)]
    fn finalize_into(mut self, out: &mut Output<Self>) {
        self.0.0.finish_into(&mut out.0);
    }
}

impl FixedOutputReset for Sha256 {
    #[inline(always)]
    fn finalize_into_reset(&mut self, out: &mut Output<Self>) {
        self.0.0.finish_into(&mut out.0);
        self.0.0.reset();
    }
}
