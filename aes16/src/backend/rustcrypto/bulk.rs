//! The modes' runs of blocks. Each enters the `aes` crate once, as that chooses its code at run time.

use cipher::{BlockCipherEncBackend, BlockCipherEncClosure, BlockSizeUser, ParBlocks, consts::U16};
use cipher16_engine::{Block, Blocks, block};

/// Counter mode. Nothing branches on the counter, so it may be secret.
// The `ctr` crate clears a batch of up to 1 KiB on each call, which a short packet cannot afford.
pub(crate) struct Ctr<'a> {
    pub(crate) counter: &'a mut Block<U16>,
    pub(crate) blocks: Blocks<'a, 'a, U16>,
}

impl BlockSizeUser for Ctr<'_> {
    type BlockSize = U16;
}

impl BlockCipherEncClosure for Ctr<'_> {
    #[inline(always)]
    fn call<B: BlockCipherEncBackend<BlockSize = U16>>(self, backend: &B) {
        let mut count = u128::from_be_bytes(self.counter.0.0);
        let mut next_counter = || {
            let counter = count.to_be_bytes();
            count = count.wrapping_add(1);
            crate::Block::from(counter)
        };
        let (batches, rest) = self.blocks.into_chunks();
        for mut batch in batches {
            let mut pads = ParBlocks::<B>::from_fn(|_| next_counter());
            backend.encrypt_par_blocks_inplace(&mut pads);
            batch.xor_in2out(&pads);
        }
        for mut data in rest {
            let mut pad = next_counter();
            backend.encrypt_block_inplace(&mut pad);
            data.xor_in2out(&pad);
        }
        self.counter.0 = next_counter();
    }
}

pub(crate) struct CbcMac<'a> {
    pub(crate) mac: &'a mut Block<U16>,
    pub(crate) blocks: &'a [crate::Block],
}

impl BlockSizeUser for CbcMac<'_> {
    type BlockSize = U16;
}

impl BlockCipherEncClosure for CbcMac<'_> {
    #[inline(always)]
    fn call<B: BlockCipherEncBackend<BlockSize = U16>>(self, backend: &B) {
        for data in self.blocks {
            block::xor_from(self.mac, data);
            backend.encrypt_block_inplace(&mut self.mac.0);
        }
    }
}

macro_rules! engine {
    ($aes:ty, |$this:ident| $($walk:expr),+ $(; keying: $keying:path)?) => {
        const _: () = {
            use cipher::{BlockCipherEncrypt, consts::U16};
            use cipher16_engine::{Block, Blocks, Engine};
            use $crate::backend::bulk;

            impl Engine for $aes {
                const CACHE_SAFE: bool = true;

                $($crate::key_length::several_key_sizes!($keying);)?

                #[inline]
                fn ctr(&self, counter: &mut Block<U16>, mut blocks: Blocks<'_, '_, U16>) {
                    let blocks = blocks.reborrow();
                    self.encrypt_with_backend(bulk::Ctr { counter, blocks });
                }

                #[inline]
                fn secret_ctr(&self, counter: &mut Block<U16>, blocks: Blocks<'_, '_, U16>) {
                    self.ctr(counter, blocks);
                }

                #[inline]
                fn cbc_mac(&self, mac: &mut Block<U16>, blocks: &[$crate::Block]) {
                    self.encrypt_with_backend(bulk::CbcMac { mac, blocks });
                }
            }
        };
    };
}

pub(crate) use engine;
