//! Fast kernels. One schedule serves both directions.

use cipher::InOut;
use cipher16_asm::avr::aes::stored::Keys;

use crate::Block;

pub(crate) type EncryptKeys<const K: usize, const N: usize> = BothKeys<K, N>;
pub(crate) type DecryptKeys<const K: usize, const N: usize> = BothKeys<K, N>;

/// The `N` round keys of a key of `K` bytes.
#[derive(Clone)]
pub(crate) struct BothKeys<const K: usize, const N: usize>(pub(crate) Keys<N>);

impl<const K: usize, const N: usize> BothKeys<K, N> {
    #[inline(always)]
    pub(crate) fn new(key: &[u8; K]) -> Self {
        Self(Keys::new(key))
    }

    #[inline(always)]
    pub(crate) fn from_encrypt_keys(keys: &Self) -> Self {
        keys.clone()
    }

    #[inline(always)]
    pub(crate) fn encrypt(&self, block: InOut<'_, '_, Block>) {
        self.0.encrypt(block);
    }

    #[inline(always)]
    pub(crate) fn decrypt(&self, block: InOut<'_, '_, Block>) {
        self.0.decrypt(block);
    }

    #[cfg(feature = "zeroize")]
    pub(crate) fn wipe(&mut self) {
        zeroize::Zeroize::zeroize(self.0.as_mut_bytes());
    }
}

/// CCM keeps its two passes, since the MAC stays in registers through its own.
macro_rules! engine {
    ($aes:ty) => {
        const _: () = {
            use cipher::{BlockCipherDecrypt, consts::U16};
            use cipher16_engine::{Block, Blocks, Engine, OcbTable};

            const WIPE: bool = cfg!(feature = "zeroize");

            impl Engine for $aes {
                #[inline(always)]
                fn ctr(&self, counter: &mut Block<U16>, blocks: Blocks<'_, '_, U16>) {
                    self.keys.0.ctr(&mut counter.0, blocks, WIPE);
                }

                #[inline(always)]
                fn secret_ctr(&self, counter: &mut Block<U16>, blocks: Blocks<'_, '_, U16>) {
                    self.keys.0.secret_ctr(&mut counter.0, blocks, WIPE);
                }

                #[inline(always)]
                fn cbc_mac(&self, mac: &mut Block<U16>, blocks: &[$crate::Block]) {
                    self.keys.0.cbc_mac(&mut mac.0, blocks);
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
                    let keys = &self.keys.0;
                    keys.ocb(false, &mut offset.0, &mut checksum.0, table, done, blocks);
                }

                #[inline(always)]
                fn ocb_open(
                    &self,
                    _: &impl BlockCipherDecrypt<BlockSize = U16>,
                    offset: &mut Block<U16>,
                    checksum: &mut Block<U16>,
                    table: &OcbTable<U16>,
                    done: u16,
                    blocks: Blocks<'_, '_, U16>,
                ) {
                    let keys = &self.keys.0;
                    keys.ocb(true, &mut offset.0, &mut checksum.0, table, done, blocks);
                }
            }
        };
    };
}

pub(crate) use engine;
