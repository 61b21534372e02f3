//! Subjects for the recipes of `docs/protocols.md`.

mod install_code;
#[cfg(feature = "peers")]
mod old_traits;
mod oscore;
#[cfg(feature = "peers")]
mod other_modes;

pub use self::oscore::Oscore;
#[cfg(feature = "peers")]
pub use self::{old_traits::*, other_modes::*};
use crate::{Length, Packet, Shape, Subject};

/// Zigbee's hash of the header.
pub struct Mmo;

impl Subject for Mmo {
    type State = ();
    type Verdict = ();
    const SHAPE: Shape = Shape {
        message: Length::Exactly(0),
        decrypts: false,
        ..Shape::aead(0, 0, 16)
    };

    #[inline(always)]
    fn set_up(_: &[u8]) {}

    #[inline(always)]
    fn encrypt((): &mut (), packet: Packet<'_>) {
        packet
            .tag
            .copy_from_slice(&install_code::mmo_hash(packet.header));
    }
}

/// Runs the recipes.
#[cfg(all(doctest, feature = "peers"))]
#[doc = include_str!("../../../docs/protocols.md")]
struct Recipes;

#[test]
fn an_install_code_gives_its_link_key() {
    use hex_literal::hex;

    let key = install_code::mmo_hash(&hex!("83fed3407a939723a5c639b26916d505 c3b5"));
    assert_eq!(key, hex!("66b6900981e1ee3ca4206b6b861c02bb"));
    // A 12-byte code with its CRC leaves no room for the length. The answer is from OpenSSL's AES.
    let key = install_code::mmo_hash(&hex!("000102030405060708090a0b 0c0d"));
    assert_eq!(key, hex!("d2d987af392a74aa2350be20253b9e18"));
}
