//! What the backends with kernels share.

pub(crate) mod on_the_fly {
    use cipher16_asm::native::aes::on_the_fly as kernels;

    pub(crate) use crate::portable::on_the_fly::engine;

    pub(crate) type EncryptKeys<const K: usize, const N: usize> = kernels::EncryptKeys<K>;
    pub(crate) type DecryptKeys<const K: usize, const N: usize> = kernels::DecryptKeys<K>;
    pub(crate) type BothKeys<const K: usize, const N: usize> = kernels::BothKeys<K>;

    pub(crate) const fn stack(key_bytes: usize) -> usize {
        kernels::STACK + key_bytes
    }
}

/// The bulk operations of the fastest kernels, from what encrypts and perhaps what decrypts.
///
/// CCM keeps its two passes. The MAC stays in registers through its own, which saves more than fusing
/// them would.
macro_rules! engine {
    ($aes:ty, |$this:ident| $forwards:expr $(, $backwards:expr)? $(; keying: $keying:path)?) => {
        const _: () = {
            use cipher::consts::U16;
            use cipher16_asm::native::aes::stored::{CTR_STACK, MAC_STACK, OCB_STACK, SECRET_CTR_STACK};
            use cipher16_engine::{Block, Blocks, Engine, OcbTable, wipe_stack};

            impl Engine for $aes {
                $($crate::key_length::several_key_sizes!($keying);)?

                #[inline(always)]
                fn ctr(&self, counter: &mut Block<U16>, blocks: Blocks<'_, '_, U16>) {
                    let $this = self;
                    $forwards.ctr(counter, blocks);
                    wipe_stack::<CTR_STACK>();
                }

                #[inline(always)]
                fn secret_ctr(&self, counter: &mut Block<U16>, blocks: Blocks<'_, '_, U16>) {
                    let $this = self;
                    $forwards.secret_ctr(counter, blocks);
                    wipe_stack::<SECRET_CTR_STACK>();
                }

                #[inline(always)]
                fn cbc_mac(&self, mac: &mut Block<U16>, blocks: &[$crate::Block]) {
                    let $this = self;
                    $forwards.cbc_mac(mac, blocks);
                    wipe_stack::<MAC_STACK>();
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
                    let $this = self;
                    $forwards.ocb(offset, checksum, table, done, blocks);
                    wipe_stack::<OCB_STACK>();
                }

                $(
                    #[inline(always)]
                    fn ocb_open(
                        &self,
                        _: &impl cipher::BlockCipherDecrypt<BlockSize = U16>,
                        offset: &mut Block<U16>,
                        checksum: &mut Block<U16>,
                        table: &OcbTable<U16>,
                        done: u16,
                        blocks: Blocks<'_, '_, U16>,
                    ) {
                        let $this = self;
                        $backwards.ocb(offset, checksum, table, done, blocks);
                        wipe_stack::<OCB_STACK>();
                    }
                )?
            }
        };
    };
}

pub(crate) use engine;
