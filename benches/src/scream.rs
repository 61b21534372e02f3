//! Subjects for SCREAM's tweakable block cipher.

use core::marker::PhantomData;

use cipher::consts::U16;
use cipher::{KeyInit, TweakBlockCipherDecrypt, TweakBlockCipherEncrypt};

use crate::{Packet, Shape, Subject, array};

/// A tweakable block cipher, whose tweak is the packet's nonce.
pub struct Tweakable<C>(PhantomData<C>);

impl<C> Subject for Tweakable<C>
where
    C: KeyInit<KeySize = U16>
        + TweakBlockCipherEncrypt<BlockSize = U16, TweakSize = U16>
        + TweakBlockCipherDecrypt,
{
    type State = C;
    type Verdict = ();
    const SHAPE: Shape = Shape {
        nonce: 16,
        ..Shape::block(16, 16)
    };

    #[inline(always)]
    fn set_up(key: &[u8]) -> C {
        C::new(array(key))
    }

    #[inline(always)]
    fn encrypt(cipher: &mut C, packet: Packet<'_>) {
        cipher.encrypt_block_inout(array(packet.nonce), packet.block());
    }

    #[inline(always)]
    fn decrypt(cipher: &mut C, packet: Packet<'_>) {
        cipher.decrypt_block_inout(array(packet.nonce), packet.block());
    }
}
