//! Subjects for Ascon's permutation, its XOFs, and its packets in pieces.

use ascon16::{AsconAead128, AsconCxof128, AsconXof128, KeyInit};
use cipher::InOutBuf;
use cipher::consts::U16;
use cipher16_engine::{Aligned, Block, block, withhold_plaintext};
use digest::{ExtendableOutput, Update, XofReader};

use crate::{Packet, Shape, Subject, array};

/// The permutation, with the message as its state.
pub struct Permutation<const ROUNDS: u8>;

impl<const ROUNDS: u8> Subject for Permutation<ROUNDS> {
    type State = ();
    type Verdict = ();
    const SHAPE: Shape = Shape {
        decrypts: false,
        ..Shape::block(0, 40)
    };

    fn set_up(_: &[u8]) {}

    #[inline(always)]
    fn encrypt((): &mut (), mut packet: Packet<'_>) {
        let mut state = Aligned([0; 40]);
        state.0.copy_from_slice(packet.message.get_in());
        ascon16::permute::<ROUNDS>(&mut state);
        packet.message.get_out().copy_from_slice(&state.0);
    }
}

/// XOF128, written to and read in two pieces each.
pub struct Xof;

impl Subject for Xof {
    type State = ();
    type Verdict = ();
    const SHAPE: Shape = Shape::digest(0, 0, 21);

    fn set_up(_: &[u8]) {}

    #[inline(always)]
    fn encrypt((): &mut (), packet: Packet<'_>) {
        let (first, second) = packet.header.split_at(packet.header.len() / 2);
        let mut reader = AsconXof128::default()
            .chain(first)
            .chain(second)
            .finalize_xof();
        let (first, second) = packet.tag.split_at_mut(5);
        reader.read(first);
        reader.read(second);
    }
}

/// Derives a key by CXOF128 from a secret and the header. The nonce is the customization string.
pub struct Derivation(Block<U16>);

#[cfg(feature = "zeroize")]
impl Drop for Derivation {
    fn drop(&mut self) {
        block::clear(&mut self.0.0);
        core::hint::black_box(self);
    }
}

impl Subject for Derivation {
    type State = Self;
    type Verdict = bool;
    const SHAPE: Shape = Shape::digest(16, 11, 16);

    #[inline(always)]
    fn set_up(key: &[u8]) -> Self {
        Self(block::load(array(key)))
    }

    #[inline(always)]
    fn encrypt(Self(secret): &mut Self, packet: Packet<'_>) -> bool {
        AsconCxof128::derive(packet.nonce, &[&secret.0, packet.header], packet.tag).is_ok()
    }
}

/// The AEAD, with a packet in pieces that straddle its blocks.
pub struct Pieces;

const PIECE: usize = 23;

impl Subject for Pieces {
    type State = AsconAead128;
    type Verdict = bool;
    const SHAPE: Shape = Shape::aead(16, 16, 16);

    #[inline(always)]
    fn set_up(key: &[u8]) -> AsconAead128 {
        AsconAead128::new(array(key))
    }

    #[inline(always)]
    fn encrypt(ascon: &mut AsconAead128, packet: Packet<'_>) -> bool {
        let (nonce, tag) = (packet.nonce, Some(packet.tag));
        seal(ascon, nonce, packet.header, packet.message, tag).is_ok()
    }

    /// Drains each piece to the output, and so must itself take back a forgery's plaintext.
    #[inline(always)]
    fn decrypt(ascon: &mut AsconAead128, mut packet: Packet<'_>) -> bool {
        let (nonce, header) = (packet.nonce, packet.header);
        if open(ascon, nonce, header, packet.message.reborrow(), packet.tag).is_ok() {
            return true;
        }
        withhold_plaintext(packet.message, |message| {
            // Every piece fits. The forgery's true tag is a secret, so it is not made.
            let _ = seal(ascon, nonce, header, message, None);
        });
        false
    }
}

#[inline(always)]
fn each_piece(
    mut message: InOutBuf<'_, '_, u8>,
    mut work: impl FnMut(InOutBuf<'_, '_, u8>) -> aead::Result<()>,
) -> aead::Result<()> {
    while !message.is_empty() {
        let length = message.len().min(PIECE);
        let (piece, rest) = message.split_at(length);
        work(piece)?;
        message = rest;
    }
    Ok(())
}

// This and `open` are out of line, so that only one state is on the stack at a time.
#[inline(never)]
fn seal(
    ascon: &AsconAead128,
    nonce: &[u8],
    associated_data: &[u8],
    message: InOutBuf<'_, '_, u8>,
    tag: Option<&mut [u8]>,
) -> aead::Result<()> {
    let mut buffer = [0; PIECE];
    let mut header = ascon.start(array(nonce));
    for piece in associated_data.chunks(PIECE) {
        header.update(piece)?;
    }
    let mut sealer = header.sealer(&mut buffer)?;
    each_piece(message, |mut piece| {
        sealer.update(piece.get_in())?;
        sealer.drain(|ciphertext| block::copy(piece.get_out(), ciphertext));
        Ok(())
    })?;
    if let Some(place) = tag
        && let Ok((_, tag)) = &sealer.finish()
    {
        block::copy(place, tag);
    }
    Ok(())
}

#[inline(never)]
fn open(
    ascon: &AsconAead128,
    nonce: &[u8],
    associated_data: &[u8],
    message: InOutBuf<'_, '_, u8>,
    tag: &[u8],
) -> aead::Result<()> {
    let mut buffer = [0; PIECE];
    let mut header = ascon.start(array(nonce));
    header.update(associated_data)?;
    let mut opener = header.opener(&mut buffer)?;
    each_piece(message, |mut piece| {
        opener.update(piece.get_in())?;
        opener.drain_unverified(|plaintext| block::copy(piece.get_out(), plaintext));
        Ok(())
    })?;
    opener.finish(array(tag)).map(drop)
}
