//! Subjects for the lightweight ciphers.

use cipher::consts::{U8, U16};
use lightweight_ciphers::hummingbird2::{self, Layout};

use crate::{Length, Packet, Shape, Subject, array};

/// Hummingbird-2 with a tag of `TAG` bytes. Each call sets the layout, and pays for that, so that
/// one firmware takes packets of every length.
pub struct Hummingbird2<const TAG: usize>;

impl<const TAG: usize> Hummingbird2<TAG> {
    const EMPTY: Layout = accepted(Layout::bytes(0, 0));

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
        seal(cipher, packet)
    }

    #[inline(always)]
    fn decrypt(cipher: &mut Self::State, packet: Packet<'_>) -> bool {
        Self::fit(cipher, &packet);
        open(cipher, packet)
    }
}

/// Hummingbird-2 on messages of `BITS` bits, which end in a short field. The spare bits of the last
/// byte are its associated data, so that every bit of a packet counts.
pub struct Hummingbird2Bits<const BITS: usize>;

impl<const BITS: usize> Hummingbird2Bits<BITS> {
    const LAYOUT: Layout = accepted(Layout::bits(BITS, 2));

    #[inline(always)]
    fn spare_bits(packet: &Packet<'_>) -> [u8; 2] {
        [packet.message.get_in()[BITS / 8] >> (BITS % 8), 0]
    }
}

impl<const BITS: usize> Subject for Hummingbird2Bits<BITS> {
    type State = hummingbird2::Hummingbird2<8>;
    type Verdict = bool;
    const SHAPE: Shape = Shape {
        header: Length::Exactly(0),
        message: Length::Exactly(BITS.div_ceil(8)),
        ..Shape::aead(16, 8, 8)
    };

    #[inline(always)]
    fn set_up(key: &[u8]) -> Self::State {
        Self::State::with_layout(&array::<U16>(key).0, Self::LAYOUT)
    }

    #[inline(always)]
    fn encrypt(cipher: &mut Self::State, packet: Packet<'_>) -> bool {
        let header = &Self::spare_bits(&packet);
        seal(cipher, Packet { header, ..packet })
    }

    #[inline(always)]
    fn decrypt(cipher: &mut Self::State, packet: Packet<'_>) -> bool {
        let header = &Self::spare_bits(&packet);
        open(cipher, Packet { header, ..packet })
    }
}

const fn accepted(layout: Result<Layout, hummingbird2::Error>) -> Layout {
    match layout {
        Ok(layout) => layout,
        Err(_) => panic!("the layout is refused"),
    }
}

#[inline(always)]
fn seal<const TAG: usize>(cipher: &hummingbird2::Hummingbird2<TAG>, packet: Packet<'_>) -> bool {
    let Some(tag) = packet.tag.first_chunk_mut() else {
        return false;
    };
    let iv = &array::<U8>(packet.nonce).0;
    cipher
        .encrypt(iv, packet.header, packet.message, tag)
        .is_ok()
}

#[inline(always)]
fn open<const TAG: usize>(cipher: &hummingbird2::Hummingbird2<TAG>, packet: Packet<'_>) -> bool {
    let Some(tag) = packet.tag.first_chunk() else {
        return false;
    };
    let iv = &array::<U8>(packet.nonce).0;
    cipher
        .decrypt(iv, packet.header, packet.message, tag)
        .is_ok()
}

cipher16_asm::by_cpu! {
    if feature = "asm";
    avr => {
        use cipher16_asm::native::lightweight::{Direction, aes128};

        /// The AES-128 kernel of the ATtiny45 study, which no public type uses.
        pub struct AttinyAes128;

        impl Subject for AttinyAes128 {
            type State = [u8; 16];
            type Verdict = ();
            const SHAPE: Shape = Shape::block(16, 16);

            #[inline(always)]
            fn set_up(key: &[u8]) -> [u8; 16] {
                cipher16_asm::copied(&array::<U16>(key).0)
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
    }
    _ => {
        /// Without the kernel of the ATtiny45 study, its nearest twin.
        pub type AttinyAes128 = crate::Block<aes16::compact::Aes128>;
    }
}
