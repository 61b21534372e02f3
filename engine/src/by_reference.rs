//! A reference to a cipher is an [`Engine`] too, with all of the cipher's overrides.

use cipher::{BlockCipherDecrypt, array::Array};
use cipher16_asm::by_cpu;

use crate::{Block, Blocks, Engine, OcbTable};

by_cpu! {
    if feature = "asm";
    msp430 | avr => {
        use cipher::{InOutBuf, array::ArraySize};
        use cipher16_asm::packet::{Job, Outcome};
        use cipher16_asm::{Stream, native::modes as kernels};
    }
    _ => {}
}

/// Forwards methods of [`Engine`] from a reference to the cipher behind it.
macro_rules! forward {
    ($($method:ident$(<$($generic:ident: $bound:path),+>)?($($argument:ident: $type:ty),+) $(-> $result:ty)?;)+) => {$(
        #[inline(always)]
        fn $method$(<$($generic: $bound),+>)?(&self, $($argument: $type),+) $(-> $result)? {
            C::$method$(::<$($generic),+>)?(self, $($argument),+)
        }
    )+};
}

/// Lets several modes share one key schedule.
impl<C: Engine> Engine for &C {
    const COMPACT: bool = C::COMPACT;
    const CACHE_SAFE: bool = C::CACHE_SAFE;

    forward! {
        encrypt_aligned(block: &mut Block<C::BlockSize>);
        ctr(counter: &mut Block<C::BlockSize>, blocks: Blocks<'_, '_, C::BlockSize>);
        secret_ctr(counter: &mut Block<C::BlockSize>, blocks: Blocks<'_, '_, C::BlockSize>);
        cbc_mac(mac: &mut Block<C::BlockSize>, blocks: &[Array<u8, C::BlockSize>]);
        ocb_seal(
            offset: &mut Block<C::BlockSize>, checksum: &mut Block<C::BlockSize>,
            table: &OcbTable<C::BlockSize>, done: u16, blocks: Blocks<'_, '_, C::BlockSize>
        );
        ocb_open(
            inverse: &impl BlockCipherDecrypt<BlockSize = C::BlockSize>,
            offset: &mut Block<C::BlockSize>, checksum: &mut Block<C::BlockSize>,
            table: &OcbTable<C::BlockSize>, done: u16, blocks: Blocks<'_, '_, C::BlockSize>
        );
    }

    by_cpu! {
        if feature = "asm";
        msp430 | avr => {
            forward! {
                gcm_packet<S: kernels::Steps, T: ArraySize>(
                    key: &S::Key, nonce: &[u8], header: &[u8], message: InOutBuf<'_, '_, u8>, job: Job<'_>
                ) -> Outcome<T>;
                ocb3_packet<S: kernels::OcbSteps, T: ArraySize>(
                    key: &kernels::OcbKey<S>,
                    nonce: &[u8], header: &[u8], message: InOutBuf<'_, '_, u8>, job: Job<'_>
                ) -> Outcome<T>;
                ccm_packet<T: ArraySize>(
                    nonce: &[u8], header: &[u8], message: InOutBuf<'_, '_, u8>, job: Job<'_>
                ) -> Outcome<T>;
                ctr_stream(
                    stream: &mut Stream<C::BlockSize>, data: InOutBuf<'_, '_, u8>
                );
            }
        }
        _ => {}
    }
}
