//! Subjects for packets in pieces. They run in AVR debug builds, so no closure captures more than one reference.

use core::marker::PhantomData;

use ae_modes::pieces::Piecewise;
use ae_modes::{Ccm, Engine, Nonce, Tag};
use cipher::consts::{U8, U13, U16};
use cipher::{Array, InOutBuf, typenum::Unsigned};
use cipher16_engine::{block, withhold_plaintext};

use crate::adapters::keyed;
use crate::{Keyed, Packet, Shape, Subject, array};

/// The bytes of a piece. It shares no factor with a block, so pieces end at every place in one.
const PIECE: usize = 19;
/// Room for a piece, and for what waits from the one before.
type Window = [u8; PIECE + 15];

/// Takes a message through a sealer or an opener, piece by piece, and puts the output in its place.
struct Relay<'a> {
    message: InOutBuf<'a, 'a, u8>,
    read: usize,
    written: usize,
    /// Output to pass over before any is kept.
    skip: usize,
}

impl<'a> Relay<'a> {
    fn new(message: InOutBuf<'a, 'a, u8>, skip: usize) -> Self {
        Self {
            message,
            read: 0,
            written: 0,
            skip,
        }
    }

    fn next_piece(&mut self) -> Option<&[u8]> {
        let rest = self.message.get_in().get(self.read..)?;
        let piece = rest.get(..PIECE).unwrap_or(rest);
        self.read += PIECE;
        Some(piece)
    }

    fn write(&mut self, output: &[u8]) {
        let kept = output.get(self.skip..).unwrap_or(&[]);
        self.skip = self.skip.saturating_sub(output.len());
        block::copy(
            self.message
                .get_out()
                .get_mut(self.written..)
                .unwrap_or(&mut []),
            kept,
        );
        self.written += kept.len();
    }
}

/// Makes a subject of a type with the parameters `K` and `REPEATS`. `$start!(method, …)` begins a message.
macro_rules! in_pieces {
    ([$($bounds:tt)+] $name:ident, $start:ident) => {
        impl<$($bounds)+, const REPEATS: usize> $name<K, REPEATS> {
            fn seal(mode: &K::Algorithm, nonce: &Nonce<K::Algorithm>, packet: Packet<'_>) -> aead::Result<()> {
                let mut window: Window = [0; _];
                let mut sealer = $start!(sealer, mode, nonce, packet, &mut window);
                let mut fed = 0_usize;
                for _ in 0..REPEATS {
                    for piece in packet.header.chunks(PIECE) {
                        sealer.update(piece)?;
                        fed = fed.wrapping_add(piece.len());
                        sealer.drain(|_| ());
                    }
                }
                let mut relay = Relay::new(packet.message, fed % 16);
                while let Some(piece) = relay.next_piece() {
                    sealer.update(piece)?;
                    sealer.drain(|output| relay.write(output));
                }
                let (rest, tag) = sealer.finish()?;
                relay.write(rest);
                block::copy(packet.tag, &tag);
                Ok(())
            }

            fn open(
                mode: &K::Algorithm,
                nonce: &Nonce<K::Algorithm>,
                packet: &mut Packet<'_>,
                skip: usize,
            ) -> aead::Result<()> {
                let mut window: Window = [0; _];
                let mut opener = $start!(opener, mode, nonce, packet, &mut window);
                let mut relay = Relay::new(packet.message.reborrow(), skip);
                while let Some(piece) = relay.next_piece() {
                    opener.update(piece)?;
                    opener.drain_unverified(|output| relay.write(output));
                }
                let tag = Array::slice_as_array(packet.tag).ok_or(aead::Error)?;
                relay.write(opener.finish(tag)?);
                Ok(())
            }
        }

        impl<$($bounds)+, const REPEATS: usize> Subject for $name<K, REPEATS> {
            keyed!(Shape {
                decrypts: REPEATS == 0,
                ..Shape::aead(
                    K::KeySize::USIZE,
                    size_of::<Nonce<K::Algorithm>>(),
                    size_of::<Tag<K::Algorithm>>(),
                )
            });

            #[inline(always)]
            fn encrypt(mode: &mut Self::State, packet: Packet<'_>) -> bool {
                Self::seal(mode, array(packet.nonce), packet).is_ok()
            }

            /// A first pass keeps no output, so a forgery leaves the buffer as a one-shot call does.
            #[inline(always)]
            fn decrypt(mode: &mut Self::State, mut packet: Packet<'_>) -> bool {
                let nonce = array(packet.nonce);
                let genuine = Self::open(mode, nonce, &mut packet, usize::MAX).is_ok()
                    && Self::open(mode, nonce, &mut packet, 0).is_ok();
                if !genuine {
                    withhold_plaintext(packet.message, |_ciphertext| {});
                }
                genuine
            }
        }
    };
}

/// Gives `$header` the packet's, `1 + REPEATS` times.
macro_rules! feed {
    ($header:ident, $packet:ident) => {
        for _ in 0..1 + REPEATS {
            for piece in $packet.header.chunks(PIECE) {
                $header.update(piece)?;
            }
        }
    };
}

macro_rules! start_online {
    ($direction:ident, $mode:ident, $nonce:ident, $packet:ident, $window:expr) => {{
        let mut header = $mode.header();
        feed!(header, $packet);
        header.finish().$direction($nonce, $window)
    }};
}

macro_rules! start_ccm {
    ($direction:ident, $mode:ident, $nonce:ident, $packet:ident, $window:expr) => {{
        let (once, message) = ($packet.header.len() as u32, $packet.message.len() as u32);
        // Hidden, or the sum below becomes a multiplication by a helper.
        let repeated = core::hint::black_box(once * REPEATS as u32);
        let mut header = $mode.start($nonce, once + repeated, repeated + message)?;
        feed!(header, $packet);
        header.$direction($window)?
    }};
}

/// A mode's piecewise interface, through a buffer that is shorter than the message.
///
/// `REPEATS` more copies of the header follow it, and as many go before the message, whose
/// ciphertext is dropped. That reaches lengths that no buffer on a 16-bit CPU has.
pub struct InPieces<K, const REPEATS: usize = 0>(PhantomData<K>);

in_pieces!([K: Keyed<Algorithm: Piecewise>] InPieces, start_online);

/// [`InPieces`] for CCM.
pub struct CcmInPieces<K, const REPEATS: usize = 0>(PhantomData<K>);

in_pieces!([K: Keyed<Algorithm = Ccm<C, U8, U13>>, C: Engine<BlockSize = U16>] CcmInPieces, start_ccm);
