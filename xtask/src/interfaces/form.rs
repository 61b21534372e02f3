//! The forms in which interfaces take a packet.

use cipher16_benches::interfaces::ADDRESS;
use cipher16_benches::prelude::{Aead, U8, U13, ae_modes::Ccm, aes16::Aes128Enc};

use crate::case::{Case, Direction};

/// How an interface takes a packet.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    InPlace,
    /// With a separate buffer for the output.
    Apart,
    /// It sends its output away, so only the tag shows that it is right.
    Drained,
    /// In place, and padded to whole blocks.
    Padded,
    /// As a frame of the link, which is of this kind if it is opened.
    Frame(u8),
    /// In place, with a header as long as a frame's.
    LikeFrame,
}

impl Form {
    /// How the whole-packet call takes the same packet.
    pub(super) fn of_whole(self) -> Self {
        match self {
            Self::Padded => self,
            Self::Frame(_) => Self::LikeFrame,
            _ => Self::InPlace,
        }
    }

    pub(super) fn headers(self) -> &'static [usize] {
        match self {
            Self::Frame(_) | Self::LikeFrame => &[6],
            _ => &[0, 13],
        }
    }

    pub(super) fn length(self, message: usize) -> usize {
        match self {
            Self::Padded => message.next_multiple_of(16),
            _ => message,
        }
    }

    /// What the interface is given for a packet, and must leave.
    pub(super) fn adapt(self, case: Case, direction: Direction) -> Case {
        match (self, direction) {
            (Self::Drained, _) => {
                let input = case.texts(direction).0.to_vec();
                Case {
                    plaintext: input.clone(),
                    ciphertext: input,
                    ..case
                }
            }
            (Self::Frame(_), Direction::Encrypt) => frame(case, 0),
            (Self::Frame(kind), Direction::Decrypt) => frame(case, kind),
            _ => case,
        }
    }
}

/// A case's message in a frame of count 1, by the format of docs/link.md. A reply answers count 0, and a listener has heard 0 and 1.
fn frame(case: Case, kind: u8) -> Case {
    let count: u32 = if kind == 1 { 2 } else { 1 };
    let header = [&ADDRESS.to_be_bytes()[..], &count.to_be_bytes()].concat();
    let nonce = [&[kind, 0, 0, 0, 0, 0, 0][..], &header].concat();
    let case = Case {
        nonce,
        header,
        ..case
    }
    .answered_by::<Aead<Ccm<Aes128Enc, U8, U13>>>();
    let framed = |text: &[u8]| [&case.header[..], text, &case.tag].concat();
    Case {
        plaintext: framed(&case.plaintext),
        ciphertext: framed(&case.ciphertext),
        origin: case.origin,
        key: case.key,
        ..Case::default()
    }
}
