//! Bulk operations that do their own work while the module does its. Each starts with `ready`.

use cipher::{Array, BlockCipherDecrypt, InOutBuf, array::ArraySize, consts::U16};
use cipher16_asm::Stream;
pub(crate) use cipher16_asm::msp430::accelerator::{Idle, Started, keep_key, load_key};
use cipher16_asm::msp430::modes::{OcbKey, OcbSteps, Steps, gcm};
use cipher16_asm::packet::{Job, Outcome};
use cipher16_engine::{Engine, OcbTable};

use crate::{Access, Aes, KeySize, accelerator::sealed::Module, access::Direction::Encrypt};

type Block = cipher16_engine::Block<U16>;
type Blocks<'i, 'o> = cipher16_engine::Blocks<'i, 'o, U16>;

impl<K: KeySize, A: Access> Engine for Aes<K, A> {
    const CACHE_SAFE: bool = true;

    #[inline(always)]
    fn encrypt_aligned(&self, block: &mut Block) {
        self.ready(Encrypt).crypt_aligned(block);
    }

    #[inline(always)]
    fn ctr(&self, counter: &mut Block, blocks: Blocks<'_, '_>) {
        self.ready(Encrypt).ctr(counter, blocks);
    }

    #[inline(always)]
    fn secret_ctr(&self, counter: &mut Block, blocks: Blocks<'_, '_>) {
        self.ready(Encrypt).secret_ctr(counter, blocks);
    }

    #[inline(always)]
    fn cbc_mac(&self, mac: &mut Block, blocks: &[Array<u8, U16>]) {
        let idle = self.ready(Encrypt);
        if A::Module::HAS_XOR_INPUT {
            // SAFETY: that is an AES256 module.
            unsafe { idle.cbc_mac_by_xor_input(mac, blocks) }
        } else {
            idle.cbc_mac(mac, blocks);
        }
    }

    #[inline(always)]
    fn ocb_seal(
        &self,
        offset: &mut Block,
        checksum: &mut Block,
        table: &OcbTable<U16>,
        done: u16,
        blocks: Blocks<'_, '_>,
    ) {
        self.ready(Encrypt)
            .ocb_seal(offset, checksum, table, done, blocks);
    }

    #[inline(always)]
    fn ocb_open(
        &self,
        _: &impl BlockCipherDecrypt<BlockSize = U16>,
        offset: &mut Block,
        checksum: &mut Block,
        table: &OcbTable<U16>,
        done: u16,
        blocks: Blocks<'_, '_>,
    ) {
        let idle = self.ready(Encrypt);
        // SAFETY: the module now has this very key.
        unsafe { idle.ocb_open(&self.key, offset, checksum, table, done, blocks) }
    }

    #[inline(always)]
    fn ccm_packet<T: ArraySize>(
        &self,
        nonce: &[u8],
        header: &[u8],
        message: InOutBuf<'_, '_, u8>,
        job: Job<'_>,
    ) -> Outcome<T> {
        self.ready(Encrypt).ccm(nonce, header, message, job)
    }

    #[inline(always)]
    fn gcm_packet<S: Steps, T: ArraySize>(
        &self,
        key: &S::Key,
        nonce: &[u8],
        header: &[u8],
        message: InOutBuf<'_, '_, u8>,
        job: Job<'_>,
    ) -> Outcome<T> {
        match S::overlapping_hash(key) {
            Some(hash) => self.ready(Encrypt).gcm(hash, nonce, header, message, job),
            None => gcm::<S, T>(key, nonce, header, message, job),
        }
    }

    #[inline(always)]
    fn ocb3_packet<S: OcbSteps, T: ArraySize>(
        &self,
        key: &OcbKey<S>,
        nonce: &[u8],
        header: &[u8],
        message: InOutBuf<'_, '_, u8>,
        job: Job<'_>,
    ) -> Outcome<T> {
        let idle = self.ready(Encrypt);
        // SAFETY: the module now has this very key.
        unsafe { idle.ocb3(&self.key, &key.derived.0, nonce, header, message, job) }
    }

    #[inline(always)]
    fn ctr_stream(&self, stream: &mut Stream<U16>, data: InOutBuf<'_, '_, u8>) {
        self.ready(Encrypt).apply_stream(stream, data);
    }
}
