//! The backend for the MSP430.

pub(crate) mod on_the_fly {
use cipher16_asm::msp430::aes::on_the_fly as kernels;

pub(crate) use crate::portable::on_the_fly::engine;

pub(crate) type EncryptKeys<const K: usize, const N: usize> = kernels::EncryptKeys<K>;
pub(crate) type DecryptKeys<const K: usize, const N: usize> = kernels::DecryptKeys<K>;
pub(crate) type BothKeys<const K: usize, const N: usize> = kernels::BothKeys<K>;
}

pub(crate) mod stored {
use cipher16_asm::msp430::aes::stored as kernels;

pub(crate) type EncryptKeys<const K: usize, const N: usize> = kernels::EncryptKeys<N>;
pub(crate) type DecryptKeys<const K: usize, const N: usize> = kernels::DecryptKeys<N>;
pub(crate) type BothKeys<const K: usize, const N: usize> = kernels::BothKeys<N>;

/// CCM keeps its two passes. The MAC stays in registers through its own, which saves more than
/// fusing them would.
macro_rules! engine {
    ($aes:ty) => {
        const _: () = {
            use cipher::{BlockCipherDecrypt, consts::U16};
            use cipher16_engine::{Block, Blocks, Engine, Foreign, OcbTable};

            impl Engine for $aes {
                #[inline(always)]
                fn ctr(&self, counter: &mut Block<U16>, blocks: Blocks<'_, '_, U16>) {
                    self.keys.halves().0.ctr(counter, false, blocks);
                }

                #[inline(always)]
                fn secret_ctr(&self, counter: &mut Block<U16>, blocks: Blocks<'_, '_, U16>) {
                    self.keys.halves().0.ctr(counter, true, blocks);
                }

                #[inline(always)]
                fn cbc_mac(&self, mac: &mut Block<U16>, blocks: &[$crate::Block]) {
                    self.keys.halves().0.cbc_mac(mac, blocks);
                }

                #[inline(always)]
                fn ocb_seal(
                    &self,
                    offset: &mut Block<U16>,
                    checksum: &mut Block<U16>,
                    table: &OcbTable<U16>,
                    done: u16,
                    blocks: Blocks<'_, '_, U16>,
                ) {
                    self.keys.halves().0.ocb_seal(offset, checksum, table, done, blocks);
                }

                #[inline(always)]
                fn ocb_open(
                    &self,
                    inverse: &impl BlockCipherDecrypt<BlockSize = U16>,
                    offset: &mut Block<U16>,
                    checksum: &mut Block<U16>,
                    table: &OcbTable<U16>,
                    done: u16,
                    blocks: Blocks<'_, '_, U16>,
                ) {
                    match self.keys.halves().1 {
                        Some(keys) => keys.ocb_open(offset, checksum, table, done, blocks),
                        None => Foreign(self).ocb_open(inverse, offset, checksum, table, done, blocks),
                    }
                }
            }
        };
    };
}

pub(crate) use engine;
}
