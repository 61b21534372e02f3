//! The backend for AVR.

pub(crate) mod on_the_fly {
    use cipher16_asm::avr::aes::on_the_fly as kernels;

    pub(crate) use crate::portable::on_the_fly::engine;

    pub(crate) type EncryptKeys<const K: usize, const N: usize> = kernels::EncryptKeys<K>;
    pub(crate) type DecryptKeys<const K: usize, const N: usize> = kernels::DecryptKeys<K>;
    pub(crate) type BothKeys<const K: usize, const N: usize> = kernels::BothKeys<K>;
}

/// One schedule serves both directions.
pub(crate) mod stored {
    use cipher16_asm::avr::aes::stored::Keys;

    pub(crate) type EncryptKeys<const K: usize, const N: usize> = Keys<N>;
    pub(crate) type DecryptKeys<const K: usize, const N: usize> = Keys<N>;
    pub(crate) type BothKeys<const K: usize, const N: usize> = Keys<N>;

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
                        self.keys.ctr(counter, blocks, WIPE);
                    }

                    #[inline(always)]
                    fn secret_ctr(&self, counter: &mut Block<U16>, blocks: Blocks<'_, '_, U16>) {
                        self.keys.secret_ctr(counter, blocks, WIPE);
                    }

                    #[inline(always)]
                    fn cbc_mac(&self, mac: &mut Block<U16>, blocks: &[$crate::Block]) {
                        self.keys.cbc_mac(mac, blocks);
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
                        self.keys.ocb(false, offset, checksum, table, done, blocks);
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
                        self.keys.ocb(true, offset, checksum, table, done, blocks);
                    }
                }
            };
        };
    }

    pub(crate) use engine;
}
