//! The operations that the modes ask of a cipher.

use cipher::{
    BlockCipherDecrypt, BlockCipherEncrypt, InOut,
    array::{Array, ArraySize},
};

use cipher16_asm::{Secret, by_cpu};

use crate::block::{self, Block, Blocks};

by_cpu! {
    if feature = "asm";
    msp430 | avr => {
        use cipher::InOutBuf;
        use cipher16_asm::packet::{Job, Outcome};
        use cipher16_asm::{Stream, native::modes as kernels};

        use crate::steps::CtrAndCbcMac;
    }
    _ => {}
}

/// OCB's masks `L_0` to `L_11`: enough for the 4095 blocks of a 16-bit address space.
pub type OcbTable<N> = [Block<N>; 12];

/// A block cipher that can drive the modes of `ae-modes`.
///
/// Every method has a body over the plain cipher, so `impl Engine for MyCipher {}` is enough. A
/// cipher overrides those that it can do faster, with the same results. Formatting, partial
/// blocks, limits and tags are the modes' business.
// A new method needs a line in `by_reference.rs`, or a borrowed cipher would lose its override.
pub trait Engine: BlockCipherEncrypt {
    /// Asks the modes for their smallest code, which may bypass the bulk operations.
    const COMPACT: bool = false;

    /// Whether the cipher's time is constant behind FRAM's cache. So is then that of each mode over
    /// it, as the modes' only tables are in their key states, in RAM.
    const CACHE_SAFE: bool = false;

    /// Whether the cipher takes keys of several lengths, and overrides [`keying`](Self::keying) for them.
    const SEVERAL_KEY_SIZES: bool = false;

    /// A function that builds the cipher from `key`, or `None` if the key's length is not allowed.
    ///
    /// A mode's `new_from_slice` calls it only if [`SEVERAL_KEY_SIZES`](Self::SEVERAL_KEY_SIZES) is
    /// set, and so builds the cipher inside its own key state. Otherwise a cipher whose key is not of
    /// `KeySize` is built apart and moved, which takes its size in stack once more.
    #[inline(always)]
    fn keying(_key: &[u8]) -> Option<impl FnOnce() -> Self>
    where
        Self: Sized,
    {
        None::<fn() -> Self>
    }

    /// Encrypts one word-aligned block in place.
    #[inline]
    fn encrypt_aligned(&self, block: &mut Block<Self::BlockSize>) {
        self.encrypt_block(&mut block.0);
    }

    /// For each block: `output = input ^ E(counter)`, then `counter += 1`.
    ///
    /// The counter is the whole block, big-endian, and wraps. It is public: code may branch on it.
    // Inlined, this loop and OCB's would have a kernel's step save every register for a single block too.
    #[inline(never)]
    fn ctr(&self, counter: &mut Block<Self::BlockSize>, blocks: Blocks<'_, '_, Self::BlockSize>) {
        for data in blocks {
            apply_counter(self, counter, data);
            block::increment_public(&mut counter.0);
        }
    }

    /// As [`ctr`](Self::ctr), but nothing may branch on the counter, nor on its carries.
    fn secret_ctr(
        &self,
        counter: &mut Block<Self::BlockSize>,
        blocks: Blocks<'_, '_, Self::BlockSize>,
    ) {
        for data in blocks {
            apply_counter(self, counter, data);
            block::increment_block(counter);
        }
    }

    /// For each block, which may be at any address: `mac = E(mac ^ block)`.
    fn cbc_mac(&self, mac: &mut Block<Self::BlockSize>, blocks: &[Array<u8, Self::BlockSize>]) {
        for data in blocks {
            block::xor_from(mac, data);
            self.encrypt_aligned(mac);
        }
    }

    /// For each block, numbered `i = done + 1, done + 2, …` modulo 2¹⁶:
    /// `offset ^= table[ntz(i | 0x800)]`, `checksum ^= input`, `output = E(input ^ offset) ^ offset`.
    #[inline(never)]
    fn ocb_seal(
        &self,
        offset: &mut Block<Self::BlockSize>,
        checksum: &mut Block<Self::BlockSize>,
        table: &OcbTable<Self::BlockSize>,
        mut done: u16,
        blocks: Blocks<'_, '_, Self::BlockSize>,
    ) {
        let masked = &mut Secret(block::zero()).0;
        for mut data in blocks {
            done = done.wrapping_add(1);
            block::xor_block(offset, ocb_mask(table, done));
            block::xor_from(checksum, data.get_in());
            block::pad_block((data.get_in(), &mut masked.0).into(), offset);
            self.encrypt_aligned(masked);
            block::pad_block((&masked.0, data.get_out()).into(), offset);
        }
    }

    /// The inverse of [`ocb_seal`](Self::ocb_seal), with `checksum ^= output`.
    ///
    /// `inverse` is this same cipher: the proof that it can decrypt. An override may ignore it.
    fn ocb_open(
        &self,
        inverse: &impl BlockCipherDecrypt<BlockSize = Self::BlockSize>,
        offset: &mut Block<Self::BlockSize>,
        checksum: &mut Block<Self::BlockSize>,
        table: &OcbTable<Self::BlockSize>,
        mut done: u16,
        blocks: Blocks<'_, '_, Self::BlockSize>,
    ) {
        let masked = &mut Secret(block::zero()).0;
        for mut data in blocks {
            done = done.wrapping_add(1);
            block::xor_block(offset, ocb_mask(table, done));
            block::pad_block((data.get_in(), &mut masked.0).into(), offset);
            inverse.decrypt_block(&mut masked.0);
            block::pad_block((&masked.0, data.get_out()).into(), offset);
            block::xor_from(checksum, data.get_out());
        }
    }

    by_cpu! {
        if feature = "asm";
        msp430 | avr => {
            /// Seals or opens a packet whose lengths CCM allows. Hardware may have a kernel of its own for that.
            #[inline(always)]
            fn ccm_packet<T: ArraySize>(
                &self,
                nonce: &[u8],
                header: &[u8],
                message: InOutBuf<'_, '_, u8>,
                job: Job<'_>,
            ) -> Outcome<T> {
                kernels::ccm::<CtrAndCbcMac<Self>, T>(self, nonce, header, message, job)
            }

            /// The same for GCM with a nonce of 12 bytes. `key` holds this cipher and the hash.
            #[inline(always)]
            fn gcm_packet<S: kernels::Steps, T: ArraySize>(
                &self,
                key: &S::Key,
                nonce: &[u8],
                header: &[u8],
                message: InOutBuf<'_, '_, u8>,
                job: Job<'_>,
            ) -> Outcome<T> {
                kernels::gcm::<S, T>(key, nonce, header, message, job)
            }

            /// The same for OCB3. `key` holds this cipher and the masks.
            #[inline(always)]
            fn ocb3_packet<S: kernels::OcbSteps, T: ArraySize>(
                &self,
                key: &kernels::OcbKey<S>,
                nonce: &[u8],
                header: &[u8],
                message: InOutBuf<'_, '_, u8>,
                job: Job<'_>,
            ) -> Outcome<T> {
                kernels::ocb3::<S, T>(key, nonce, header, message, job)
            }

            /// Applies a stream of 16-byte blocks. Its end is the caller's to watch for.
            #[inline(always)]
            fn ctr_stream(
                &self,
                stream: &mut Stream<Self::BlockSize>,
                data: InOutBuf<'_, '_, u8>,
            ) {
                kernels::apply_stream::<CtrAndCbcMac<Self>>(self, stream, data);
            }
        }
        _ => {}
    }
}

/// `output = input ^ E(counter)`. Inside a loop, AVR's compiler would move the pad by `memcpy`.
#[cfg_attr(target_arch = "avr", inline(never))]
#[cfg_attr(not(target_arch = "avr"), inline(always))]
fn apply_counter<C: Engine>(
    cipher: &C,
    counter: &Block<C::BlockSize>,
    data: InOut<'_, '_, Array<u8, C::BlockSize>>,
) {
    let pad = &mut Secret(block::duplicate(counter)).0;
    cipher.encrypt_aligned(pad);
    block::pad_block(data, pad);
}

/// `table[ntz(number | 0x800)]`: what OCB adds to its offset for the block of that number.
#[inline]
pub fn ocb_mask<N: ArraySize>(table: &OcbTable<N>, mut number: u16) -> &Block<N> {
    let [masks @ .., last] = table;
    for mask in masks {
        if number & 1 == 1 {
            return mask;
        }
        number >>= 1;
    }
    last
}
