//! Subjects that are only timed, each beside the whole-packet call that does the same work.
//!
//! They are written as a user would write them, so they keep none of the tests' rules for a forgery.

mod link;
mod pieces;

use core::marker::PhantomData;

use cipher::consts::U16;
use cipher::{Array, BlockCipherDecrypt, BlockCipherEncrypt, typenum::Unsigned};

pub use self::{link::*, pieces::*};
use crate::adapters::keyed;
use crate::{Keyed, Length, Packet, Shape, Subject, array};

/// A block cipher's own calls on each whole block: the least that a mode over them can cost.
pub struct EachBlock<K>(PhantomData<K>);

impl<K: Keyed<Algorithm: BlockCipherEncrypt<BlockSize = U16> + BlockCipherDecrypt>> Subject
    for EachBlock<K>
{
    keyed!(Shape {
        header: Length::Exactly(0),
        ..Shape::aead(K::KeySize::USIZE, 0, 0)
    });

    #[inline(always)]
    fn encrypt(cipher: &mut Self::State, packet: Packet<'_>) -> bool {
        cipher.encrypt_blocks(Array::slice_as_chunks_mut(packet.message.into_out()).0);
        true
    }

    #[inline(always)]
    fn decrypt(cipher: &mut Self::State, packet: Packet<'_>) -> bool {
        cipher.decrypt_blocks(Array::slice_as_chunks_mut(packet.message.into_out()).0);
        true
    }
}
