//! How the kernels of GCM and OCB3 come back to an [`Engine`].

use core::marker::PhantomData;

use cipher::array::Array;
use cipher::{BlockCipherDecrypt, consts::U16};
use cipher16_asm::Keyed;
use cipher16_asm::native::modes::{OcbSteps, Steps};
use cipher16_engine::{Block, Blocks, Engine, OcbTable};

use crate::GcmHash;

/// GCM's steps.
pub(crate) struct CtrAndHash<C, H>(PhantomData<(C, H)>);

impl<C: Engine<BlockSize = U16>, H: GcmHash> Steps for CtrAndHash<C, H> {
    type Key = Keyed<C, H>;
    type Size = U16;
    type Sum = H::Sum;
    const COMPACT: bool = C::COMPACT;

    #[inline(always)]
    fn encrypt(key: &Self::Key, block: &mut Block<U16>) {
        key.cipher.encrypt_aligned(block);
    }

    #[inline(always)]
    fn absorb(key: &Self::Key, sum: &mut H::Sum, blocks: &[Array<u8, U16>]) {
        key.derived.absorb(sum, blocks);
    }

    #[inline(always)]
    fn count(key: &Self::Key, counter: &mut Block<U16>, blocks: Blocks<'_, '_, U16>) {
        key.cipher.ctr(counter, blocks);
    }

    #[cfg(target_arch = "msp430")]
    #[inline(always)]
    fn overlapping_hash(key: &Self::Key) -> Option<super::OverlappingHash<'_>> {
        key.derived.overlapping()
    }
}

/// OCB3's steps.
pub(crate) struct OcbPass<C>(PhantomData<C>);

impl<C: Engine<BlockSize = U16> + BlockCipherDecrypt> OcbSteps for OcbPass<C> {
    type Key = C;

    #[inline(always)]
    fn encrypt(cipher: &C, block: &mut Block<U16>) {
        cipher.encrypt_aligned(block);
    }

    #[inline(always)]
    fn pass<const OPENS: bool>(
        cipher: &C,
        offset: &mut Block<U16>,
        checksum: &mut Block<U16>,
        table: &OcbTable<U16>,
        blocks: Blocks<'_, '_, U16>,
    ) {
        if OPENS {
            cipher.ocb_open(cipher, offset, checksum, table, 0, blocks);
        } else {
            cipher.ocb_seal(offset, checksum, table, 0, blocks);
        }
    }
}
