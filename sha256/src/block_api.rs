//! What lets `hmac::Hmac<Sha256>`, and the crates that are built on it, compile.

use cipher16_asm::{Secret, from_zeros};
use digest::block_api::{
    Block, BlockSizeUser, Buffer, BufferKindUser, Eager, EagerHash, FixedOutputCore, UpdateCore,
};
use digest::consts::{U32, U64};
use digest::{HashMarker, Output, OutputSizeUser};

use crate::hasher::{Hasher, Progress, initialize};
use crate::{Sha256, backend};

impl EagerHash for Sha256 {
    type Core = Core;
}

/// SHA-256 of whole blocks.
#[derive(Clone)]
pub struct Core(Secret<Progress>);

impl Default for Core {
    #[inline(always)]
    fn default() -> Self {
        Self(from_zeros(|Secret(progress): &mut Secret<Progress>| {
            initialize(&mut progress.state);
        }))
    }
}

impl HashMarker for Core {}

impl BlockSizeUser for Core {
    type BlockSize = U64;
}

impl BufferKindUser for Core {
    type BufferKind = Eager;
}

impl OutputSizeUser for Core {
    type OutputSize = U32;
}

impl UpdateCore for Core {
    fn update_blocks(&mut self, blocks: &[Block<Self>]) {
        let mut buffer = from_zeros(|_: &mut Secret<_>| {});
        for block in blocks {
            self.0.0.count_block();
            backend::compress(&mut self.0.0.state, &mut buffer.0, Some(&block.0));
        }
    }
}

impl FixedOutputCore for Core {
    fn finalize_fixed_core(&mut self, rest: &mut Buffer<Self>, out: &mut Output<Self>) {
        let mut hasher = from_zeros(|_: &mut Secret<Hasher>| {});
        hasher.0.progress.clone_from(&self.0.0);
        hasher.0.update(rest.get_data());
        hasher.0.finish_into(&mut out.0);
    }
}
