//! Subjects for the parts of `aes16` that no mode reaches, or reaches only by chance.

use core::marker::PhantomData;

use cipher::array::Array;
use cipher::consts::U16;
use cipher::typenum::Unsigned;
use cipher::{BlockSizeUser, KeyInit};
use cipher16_engine::{Aligned, Engine};

use crate::{Keyed, Length, Packet, Shape, Subject, array};

/// A cipher built from the type that only encrypts.
pub struct Converted<Enc, C>(PhantomData<(Enc, C)>);

impl<Enc: KeyInit, C: for<'a> From<&'a Enc>> Keyed for Converted<Enc, C> {
    type Algorithm = C;
    type KeySize = Enc::KeySize;

    #[inline(always)]
    fn build(key: &Array<u8, Enc::KeySize>) -> C {
        C::from(&Enc::new(key))
    }
}

/// The counter stream over a message's whole blocks, from the nonce. The tag is the next counter.
pub struct CounterStream<C, const SECRET: bool>(PhantomData<C>);

impl<C, const SECRET: bool> Subject for CounterStream<C, SECRET>
where
    C: KeyInit + Engine + BlockSizeUser<BlockSize = U16>,
{
    type State = C;
    type Verdict = ();
    const SHAPE: Shape = Shape {
        header: Length::Exactly(0),
        decrypts: false,
        ..Shape::aead(C::KeySize::USIZE, 16, 16)
    };

    #[inline(always)]
    fn set_up(key: &[u8]) -> C {
        C::new(array(key))
    }

    #[inline(always)]
    fn encrypt(cipher: &mut C, packet: Packet<'_>) {
        let mut counter = Aligned(*array(packet.nonce));
        let (blocks, rest) = packet.message.into_chunks();
        let _ = rest.into_out_with_copied_in();
        if SECRET {
            cipher.secret_ctr(&mut counter, blocks);
        } else {
            cipher.ctr(&mut counter, blocks);
        }
        packet.tag.copy_from_slice(&counter.0);
    }
}

/// Wipes the MSP430's round keys, and gives what is left of them as its tag. Elsewhere that is zeros.
pub struct Wiped;

impl Subject for Wiped {
    type State = [u8; 16];
    type Verdict = ();
    const SHAPE: Shape = Shape {
        header: Length::Exactly(0),
        message: Length::Exactly(0),
        decrypts: false,
        ..Shape::aead(16, 0, 352)
    };

    #[inline(always)]
    fn set_up(key: &[u8]) -> [u8; 16] {
        array::<U16>(key).0
    }

    #[cfg(target_arch = "msp430")]
    #[inline(always)]
    fn encrypt(key: &mut [u8; 16], packet: Packet<'_>) {
        let mut keys = cipher16_asm::msp430::aes::stored::BothKeys::<11>::new(key);
        keys.wipe();
        // SAFETY: round keys are integers without padding.
        let left: [u8; 352] = unsafe { core::mem::transmute(keys) };
        packet.tag.copy_from_slice(&left);
    }
}
