//! EAX: counter mode with three CMACs.

use core::marker::PhantomData;

use aead::{AeadCore, AeadInOut, Error, Nonce, Result, Tag, TagPosition};
use cipher::{
    BlockSizeUser, InOutBuf,
    array::ArraySize,
    typenum::{IsLessOrEqual, NonZero, True},
};
use cipher16_asm::{Keyed, Secret, by_cpu, from_zeros, packet::Job};
use cipher16_engine::{Block, Engine, block};

use crate::{
    chain::Chain,
    cmac,
    key_state::keyed_mode,
    keystream,
    phases::{EncryptThenMac, Online},
    sizes::{BlockSize, TagSize},
    twin,
};

/// What a CMAC is over. Its input starts with a block that holds this number.
#[derive(Clone, Copy)]
enum Domain {
    Nonce,
    Header,
    Ciphertext,
}

#[inline(always)]
fn numbered<N: ArraySize>(domain: u8) -> Block<N> {
    let mut zeros = block::zero();
    number(&mut zeros, domain);
    zeros
}

#[inline(always)]
fn number<N: ArraySize>(zeros: &mut Block<N>, domain: u8) {
    if let Some(last) = zeros.0.last_mut() {
        *last = domain;
    }
}

/// EAX (Bellare, Rogaway and Wagner) over a cipher with 8- or 16-byte blocks.
///
/// The nonce has any size but zero, and the tag four bytes to a block; both default to a block.
/// Only the cipher's encryption is used. The mode adds five blocks to the key state, which save
/// three calls of the cipher on each packet.
///
/// ```
/// # use ae_modes::{Eax, Foreign, KeyInit, consts::*};
/// # type Speck64 = Foreign<speck_cipher::Speck64_128>;
/// let eax = Eax::<Speck64, U12, U8>::new(&[0; 16].into());
/// ```
///
/// A tag longer than a block does not compile:
///
/// ```compile_fail,E0277
/// # use ae_modes::{Eax, Foreign, KeyInit, consts::*};
/// # type Speck64 = Foreign<speck_cipher::Speck64_128>;
/// let eax = Eax::<Speck64, U12, U9>::new(&[0; 16].into());
/// ```
#[derive(Clone)]
pub struct Eax<
    C: Engine,
    NonceSize = <C as BlockSizeUser>::BlockSize,
    TagSize = <C as BlockSizeUser>::BlockSize,
> {
    key: Keyed<C, Derived<C::BlockSize>>,
    sizes: PhantomData<(NonceSize, TagSize)>,
}

/// Each domain's first block, encrypted; CMAC's subkey; and the CMAC of an empty header.
type Derived<N> = Secret<[Block<N>; 5]>;

keyed_mode! {
    [C: Engine, N, T] Eax<C, N, T>
    where [
        C: Engine<BlockSize: BlockSize>,
        N: ArraySize + NonZero,
        T: TagSize + IsLessOrEqual<C::BlockSize, Output = True>
    ]
    Self { key: derive, sizes: PhantomData }
}

impl<C: Engine, N: ArraySize, T: ArraySize> AeadCore for Eax<C, N, T> {
    type NonceSize = N;
    type TagSize = T;
    const TAG_POSITION: TagPosition = TagPosition::Postfix;
}

impl<C: Engine, N: ArraySize, T: ArraySize> AeadInOut for Eax<C, N, T> {
    #[inline(always)]
    fn encrypt_inout_detached(
        &self,
        nonce: &Nonce<Self>,
        header: &[u8],
        message: InOutBuf<'_, '_, u8>,
    ) -> Result<Tag<Self>> {
        self.process(nonce, header, message, Job::Seal)
    }

    #[inline(always)]
    fn decrypt_inout_detached(
        &self,
        nonce: &Nonce<Self>,
        header: &[u8],
        message: InOutBuf<'_, '_, u8>,
        tag: &Tag<Self>,
    ) -> Result<()> {
        self.process(nonce, header, message, Job::Open(tag))
            .map(drop)
    }
}

#[inline(always)]
fn derive<C: Engine>(cipher: &C) -> Derived<C::BlockSize> {
    from_zeros(move |Secret(blocks): &mut Derived<C::BlockSize>| {
        let [prefixes @ .., subkey, empty_header_mac] = blocks;
        for (domain, prefix) in (0..).zip(&mut *prefixes) {
            number(prefix, domain);
            cipher.encrypt_aligned(prefix);
        }
        cmac::add_doubled(subkey, &prefixes[Domain::Nonce as usize]);
        number(empty_header_mac, Domain::Header as u8);
        block::xor_block(empty_header_mac, subkey);
        cipher.encrypt_aligned(empty_header_mac);
    })
}

impl<C: Engine, N: ArraySize, T: ArraySize> Eax<C, N, T> {
    /// As `decrypt_inout_detached`, for a protocol that sends only the start of the tag, as Eddystone
    /// sends two bytes. To seal for it, send that much of the usual tag.
    ///
    /// **Guessing forges such a tag:** one of two bytes in about 65,536 tries. Limit the wrong tags that
    /// you will check under a key, and take the length from your own policy, never from the packet.
    ///
    /// # Errors
    ///
    /// If the tag is wrong: a buffer in place then holds the ciphertext, and a separate one zeros.
    /// If it is empty or longer than this type's, nothing is changed.
    #[inline]
    pub fn decrypt_with_forgeable_tag(
        &self,
        nonce: &Nonce<Self>,
        associated_data: &[u8],
        buffer: InOutBuf<'_, '_, u8>,
        tag: &[u8],
    ) -> Result<()> {
        if !(1..=T::USIZE).contains(&tag.len()) {
            return Err(Error);
        }
        self.process(nonce, associated_data, buffer, Job::Open(tag))
            .map(drop)
    }

    /// Seals or opens a packet whose lengths EAX allows. Every form of EAX comes here.
    #[inline(always)]
    fn process(
        &self,
        nonce: &Nonce<Self>,
        header: &[u8],
        message: InOutBuf<'_, '_, u8>,
        job: Job<'_>,
    ) -> Result<Tag<Self>> {
        by_cpu! {
            if feature = "asm";
            msp430 | avr => {
                use cipher16_asm::native::modes::{EAX_NONCE, eax};
                use cipher16_engine::CtrAndCbcMac;

                if const { size_of::<Block<C::BlockSize>>() == 16 && N::USIZE <= EAX_NONCE } {
                    return eax::<CtrAndCbcMac<C, true>, _>(&self.key, nonce, header, message, job)
                        .ok_or(Error);
                }
            }
            _ => {}
        }
        twin::process(self, nonce, header, message, job)
    }
}

impl<C: Engine, N, T> Eax<C, N, T> {
    #[inline(always)]
    fn restart(&self, chain: &mut Chain<C::BlockSize>, domain: Domain) {
        block::copy_block(&mut chain.mac.0, &self.key.derived.0[domain as usize]);
        chain.used = 0;
    }

    #[inline(always)]
    fn mac<'c>(&self, chain: &'c mut Chain<C::BlockSize>) -> &'c Block<C::BlockSize> {
        let [.., subkey, _] = &self.key.derived.0;
        cmac::finish(&self.key.cipher, subkey, chain)
    }
}

/// One packet in progress.
pub struct State<N: ArraySize> {
    /// The CMAC of the header, then of the nonce, then of the ciphertext.
    chain: Chain<N>,
    /// The XOR of the CMACs so far.
    tag: Secret<Block<N>>,
    counter: Secret<Block<N>>,
}

impl<C: Engine, N: ArraySize, T: ArraySize> Online for Eax<C, N, T> {
    #[inline(always)]
    fn new_state(&self) -> State<C::BlockSize> {
        State {
            chain: Chain::new(block::zero()),
            tag: Secret(block::zero()),
            counter: Secret(block::zero()),
        }
    }

    #[inline(always)]
    fn absorb_header(&self, state: &mut Self::State, header: &[u8]) {
        if state.chain.used == 0 {
            self.restart(&mut state.chain, Domain::Header);
        }
        state.chain.absorb(&self.key.cipher, header);
    }

    #[inline(always)]
    fn end_header(&self, state: &mut Self::State) {
        let [.., empty_header_mac] = &self.key.derived.0;
        let mac = match state.chain.used {
            0 => empty_header_mac,
            _ => self.mac(&mut state.chain),
        };
        block::copy_block(&mut state.tag.0, mac);
    }

    #[inline(always)]
    fn copy_header(&self, state: &mut Self::State, ended: &Self::State) {
        block::copy_block(&mut state.tag.0, &ended.tag.0);
    }

    #[inline(always)]
    fn set_nonce(&self, state: &mut Self::State, nonce: &[u8]) {
        self.restart(&mut state.chain, Domain::Nonce);
        state.chain.absorb(&self.key.cipher, nonce);
        let mac = self.mac(&mut state.chain);
        block::copy_block(&mut state.counter.0, mac);
        block::xor_block(&mut state.tag.0, mac);
        self.restart(&mut state.chain, Domain::Ciphertext);
    }

    #[inline(always)]
    fn open_checked(
        &self,
        state: &mut Self::State,
        buffer: InOutBuf<'_, '_, u8>,
        _: &[u8],
        tag: &[u8],
    ) -> Result<()> {
        self.check_then_decrypt(state, buffer, tag)
    }
}

impl<C: Engine, N: ArraySize, T: ArraySize> EncryptThenMac for Eax<C, N, T> {
    type State = State<C::BlockSize>;
    type BlockSize = C::BlockSize;

    #[inline]
    fn apply_keystream(&self, state: &mut Self::State, data: InOutBuf<'_, '_, u8>) {
        let (blocks, tail) = data.into_chunks();
        self.key.cipher.secret_ctr(&mut state.counter.0, blocks);
        keystream::apply_last(&self.key.cipher, &state.counter.0, tail);
    }

    #[inline(always)]
    fn authenticate(&self, state: &mut Self::State, ciphertext: &[u8]) {
        state.chain.absorb(&self.key.cipher, ciphertext);
    }

    #[inline]
    fn full_tag<'s>(&self, state: &'s mut Self::State) -> &'s Block<C::BlockSize> {
        if state.chain.used == 0 {
            // With no ciphertext, the domain's own block is the last, and takes the subkey.
            state.chain = Chain::new(numbered(Domain::Ciphertext as u8));
            state.chain.used = state.chain.mac.0.0.len();
        }
        block::xor_block(&mut state.tag.0, self.mac(&mut state.chain));
        &state.tag.0
    }
}
