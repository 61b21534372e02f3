//! Subjects for the lightweight ciphers.

use cipher::consts::{U8, U16};
#[cfg(target_arch = "avr")]
use cipher16_asm::avr::lightweight::{Direction, aes128};
use lightweight_ciphers::hummingbird2::{self, Layout};

use crate::{Length, Packet, Shape, Subject, array};

/// Hummingbird-2 with a tag of `TAG` bytes. Each call sets the layout, and pays for that, so that
/// one firmware takes packets of every length.
pub struct Hummingbird2<const TAG: usize>;

impl<const TAG: usize> Hummingbird2<TAG> {
    const EMPTY: Layout = match Layout::bytes(0, 0) {
        Ok(layout) => layout,
        Err(_) => panic!("zero is even"),
    };

    #[inline(always)]
    fn fit(cipher: &mut hummingbird2::Hummingbird2<TAG>, packet: &Packet<'_>) {
        if let Ok(layout) = Layout::bytes(packet.message.len(), packet.header.len()) {
            cipher.set_layout(layout);
        }
    }
}

impl<const TAG: usize> Subject for Hummingbird2<TAG> {
    type State = hummingbird2::Hummingbird2<TAG>;
    type Verdict = bool;
    const SHAPE: Shape = Shape {
        header: Length::Even,
        ..Shape::aead(16, 8, TAG)
    };

    #[inline(always)]
    fn set_up(key: &[u8]) -> Self::State {
        Self::State::with_layout(&array::<U16>(key).0, Self::EMPTY)
    }

    #[inline(always)]
    fn encrypt(cipher: &mut Self::State, packet: Packet<'_>) -> bool {
        Self::fit(cipher, &packet);
        let Some(tag) = packet.tag.first_chunk_mut() else {
            return false;
        };
        cipher
            .encrypt(
                &array::<U8>(packet.nonce).0,
                packet.header,
                packet.message,
                tag,
            )
            .is_ok()
    }

    #[inline(always)]
    fn decrypt(cipher: &mut Self::State, packet: Packet<'_>) -> bool {
        Self::fit(cipher, &packet);
        let Some(tag) = packet.tag.first_chunk() else {
            return false;
        };
        cipher
            .decrypt(
                &array::<U8>(packet.nonce).0,
                packet.header,
                packet.message,
                tag,
            )
            .is_ok()
    }
}

/// The AES-128 kernel of the ATtiny45 study, which no public type uses.
#[cfg(target_arch = "avr")]
pub struct AttinyAes128;

#[cfg(target_arch = "avr")]
impl Subject for AttinyAes128 {
    type State = [u8; 16];
    type Verdict = ();
    const SHAPE: Shape = Shape::block(16, 16);

    #[inline(always)]
    fn set_up(key: &[u8]) -> [u8; 16] {
        array::<U16>(key).0
    }

    #[inline(always)]
    fn encrypt(key: &mut [u8; 16], packet: Packet<'_>) {
        let block = packet.block::<U16>().into_out_with_copied_in();
        aes128(key, &mut block.0, Direction::Encrypt);
    }

    #[inline(always)]
    fn decrypt(key: &mut [u8; 16], packet: Packet<'_>) {
        let block = packet.block::<U16>().into_out_with_copied_in();
        aes128(key, &mut block.0, Direction::Decrypt);
    }
}
