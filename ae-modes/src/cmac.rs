//! CMAC, and the parts of it that EAX is built from.

use cipher::array::ArraySize;
use cipher16_asm::{Keyed, Secret, filled};
use cipher16_engine::{Block, Engine, block};
use digest::{FixedOutput, FixedOutputReset, MacMarker, Output, OutputSizeUser, Reset, Update};

use crate::{chain::Chain, key_state::keyed_mode, sizes::BlockSize, tag};

/// CMAC (NIST SP 800-38B, RFC 4493) over a cipher with 8- or 16-byte blocks.
///
/// ```
/// # use ae_modes::{Cmac, Foreign, KeyInit, Mac};
/// # use hex_literal::hex;
/// # type Aes = Foreign<aes::Aes128>;
/// let mut cmac = Cmac::<Aes>::new(&hex!("2b7e151628aed2a6abf7158809cf4f3c").into());
/// cmac.update(&hex!("6bc1bee22e409f96e93d7e117393172a"));
/// assert!(cmac.verify_and_reset(&hex!("070a16b4")).is_ok());
/// ```
#[derive(Clone)]
pub struct Cmac<C: Engine> {
    key: Keyed<C, State<C::BlockSize>>,
}

/// The chain is here, and not beside the key, so that all of a `Cmac` is built in its place.
#[derive(Clone)]
struct State<N: ArraySize> {
    subkey: Secret<Block<N>>,
    chain: Chain<N>,
}

keyed_mode! {
    [C: Engine] Cmac<C> where [C: Engine<BlockSize: BlockSize>]
    Self { key: derive }
}

#[inline(always)]
fn derive<C: Engine>(cipher: &C) -> State<C::BlockSize> {
    let blank = || State {
        subkey: Secret(block::zero()),
        chain: Chain::new(block::zero()),
    };
    filled(blank, move |State { subkey, chain }| {
        let scratch = &mut chain.mac.0;
        cipher.encrypt_aligned(scratch);
        add_doubled(&mut subkey.0, scratch);
        block::clear_block(scratch);
    })
}

/// `target ^= source × x`, in the field of CMAC and OCB3.
#[inline(always)]
pub(crate) fn add_doubled<N: ArraySize>(target: &mut Block<N>, source: &Block<N>) {
    block::add_doubled(target, source, if N::USIZE == 8 { 0x1B } else { 0x87 });
}

impl<C: Engine> Cmac<C> {
    /// Ends the message, which a `reset` must follow. It is public for the C library.
    #[doc(hidden)]
    #[inline(always)]
    pub fn tag(&mut self) -> &Block<C::BlockSize> {
        let State { subkey, chain } = &mut self.key.derived;
        finish(&self.key.cipher, &subkey.0, chain)
    }

    /// Checks a tag, whole or its first four or more bytes, and starts the next message.
    ///
    /// Prefer this to `Mac`'s `verify` methods on a microcontroller: it keeps the key, and its
    /// comparison is the one that the constant-time tests cover.
    ///
    /// # Errors
    ///
    /// If the tag is wrong, longer than a block, or shorter than four bytes.
    pub fn verify_and_reset(&mut self, tag: &[u8]) -> Result<(), digest::MacError> {
        self.verify_at_least(4, tag)
    }

    /// As [`verify_and_reset`](Self::verify_and_reset), for a protocol whose tag has fewer than four
    /// bytes, as EnOcean's may.
    ///
    /// **Guessing forges such a tag:** one of three bytes in about 17 million tries, one of two in 65,536.
    /// Limit the wrong tags that you will check under a key, and take the length from your own policy,
    /// never from the packet.
    ///
    /// # Errors
    ///
    /// If the tag is wrong, longer than a block, or empty.
    pub fn verify_forgeable_tag_and_reset(&mut self, tag: &[u8]) -> Result<(), digest::MacError> {
        self.verify_at_least(1, tag)
    }

    #[inline(always)]
    fn verify_at_least(&mut self, shortest: usize, tag: &[u8]) -> Result<(), digest::MacError> {
        let genuine = tag::matches(self.tag(), tag);
        self.reset();
        if genuine && tag.len() >= shortest {
            Ok(())
        } else {
            Err(digest::MacError)
        }
    }
}

/// Masks and encrypts the last block. `subkey` is the standard's K1.
pub(crate) fn finish<'c, N: ArraySize>(
    cipher: &impl Engine<BlockSize = N>,
    subkey: &Block<N>,
    chain: &'c mut Chain<N>,
) -> &'c Block<N> {
    let mac = &mut chain.mac.0;
    if let Some(padding) = mac.0.get_mut(chain.used) {
        *padding ^= 0x80;
        add_doubled(mac, subkey);
    } else {
        block::xor_block(mac, subkey);
    }
    cipher.encrypt_aligned(mac);
    mac
}

impl<C: Engine> MacMarker for Cmac<C> {}

impl<C: Engine> OutputSizeUser for Cmac<C> {
    type OutputSize = C::BlockSize;
}

impl<C: Engine> Update for Cmac<C> {
    #[inline]
    fn update(&mut self, data: &[u8]) {
        self.key.derived.chain.absorb(&self.key.cipher, data);
    }
}

impl<C: Engine> Reset for Cmac<C> {
    #[inline]
    fn reset(&mut self) {
        self.key.derived.chain = Chain::new(block::zero());
    }
}

impl<C: Engine> FixedOutput for Cmac<C> {
    #[inline]
    fn finalize_into(mut self, out: &mut Output<Self>) {
        block::copy(out, &self.tag().0);
    }
}

impl<C: Engine> FixedOutputReset for Cmac<C> {
    #[inline]
    fn finalize_into_reset(&mut self, out: &mut Output<Self>) {
        block::copy(out, &self.tag().0);
        self.reset();
    }
}
