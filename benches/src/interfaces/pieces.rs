//! Messages that come in pieces. A header is one piece.

use core::{hint::black_box, marker::PhantomData};

use ae_modes::pieces::Piecewise;
use ae_modes::{AeadInOut, Ccm, Cmac, Ctr, Engine};
use ascon16::AsconAead128;
use cipher::consts::{U8, U13, U16};
use cipher::{InnerIvInit, StreamCipher};
use digest::{FixedOutputReset, Update};

use crate::adapters::keyed;
use crate::modes::{CmacTags, Stream};
use crate::{Aead, Keyed, Packet, Shape, Subject, array};

/// The bytes of a piece: the payload of Bluetooth LE 4.0, and no whole number of blocks.
pub const PIECE: usize = 20;

/// The input, and the buffer for the output. That is the caller's, or else a window to be drained.
#[inline(always)]
fn buffers<'a, const DRAINS: bool>(
    message: cipher::InOutBuf<'a, 'a, u8>,
) -> aead::Result<(&'a [u8], &'a mut [u8])> {
    if DRAINS {
        static mut WINDOW: [u8; PIECE + 15] = [0; _];
        let window = &raw mut WINDOW;
        // SAFETY: a firmware has one message at a time.
        return Ok((message.into_out(), unsafe { &mut *window }));
    }
    let length = message.len();
    let (input, output) = message.into_raw();
    if input == output {
        return Err(aead::Error);
    }
    // SAFETY: both have that length, and buffers that are not the same do not overlap.
    Ok(unsafe {
        (
            core::slice::from_raw_parts(input, length),
            core::slice::from_raw_parts_mut(output, length),
        )
    })
}

/// Stands for the radio or the memory that takes drained output.
#[inline(always)]
fn send(output: &[u8]) {
    black_box(output);
}

/// Declares a subject for an AEAD's interface for pieces. `$start` makes `$header`, whose method
/// `sealer` or `opener` then takes the `$argument`s and a buffer.
macro_rules! in_pieces {
    (
        $(#[$doc:meta])+ $name:ident<$($parameter:ident: $bound:path),*> where K: $keyed:path,
        |$mode:ident, $nonce:ident, $packet:ident| { $($start:tt)+ } => $header:ident($($argument:ident)?) $($try:tt)?
    ) => {
        $(#[$doc])+
        ///
        /// The output is gathered in a separate buffer. With `DRAINS` it is sent on after each piece instead,
        /// and the message stays as it is.
        pub struct $name<K, const DRAINS: bool>(PhantomData<K>);

        impl<K: $keyed, $($parameter: $bound,)* const DRAINS: bool> Subject for $name<K, DRAINS> {
            keyed!(Aead::<K>::SHAPE);

            #[inline(always)]
            fn encrypt($mode: &mut Self::State, $packet: Packet<'_>) -> bool {
                let seal = move || {
                    let $nonce = array($packet.nonce);
                    $($start)+
                    let (input, output) = buffers::<DRAINS>($packet.message)?;
                    let mut sealer = $header.sealer($($argument,)? output) $($try)?;
                    for piece in input.chunks(PIECE) {
                        sealer.update(piece)?;
                        if DRAINS {
                            sealer.drain(send);
                        }
                    }
                    let (rest, tag) = sealer.finish()?;
                    send(rest);
                    $packet.tag.copy_from_slice(&tag);
                    aead::Result::Ok(())
                };
                seal().is_ok()
            }

            #[inline(always)]
            fn decrypt($mode: &mut Self::State, $packet: Packet<'_>) -> bool {
                let open = move || {
                    let $nonce = array($packet.nonce);
                    $($start)+
                    let (input, output) = buffers::<DRAINS>($packet.message)?;
                    let mut opener = $header.opener($($argument,)? output) $($try)?;
                    for piece in input.chunks(PIECE) {
                        opener.update(piece)?;
                        if DRAINS {
                            opener.drain_unverified(send);
                        }
                    }
                    opener.finish(array($packet.tag)).map(|rest| send(rest))
                };
                open().is_ok()
            }
        }
    };
}

in_pieces! {
    /// GCM, OCB3 or EAX in pieces.
    ModePieces<> where K: Keyed<Algorithm: Piecewise + AeadInOut>,
    |mode, nonce, packet| {
        let prepared = if packet.header.is_empty() {
            mode.prepare(&[])
        } else {
            let mut header = mode.header();
            header.update(packet.header)?;
            header.finish()
        };
    } => prepared(nonce)
}

in_pieces! {
    /// CCM in pieces.
    CcmPieces<C: Engine<BlockSize = U16>> where K: Keyed<Algorithm = Ccm<C, U8, U13>>,
    |ccm, nonce, packet| {
        let mut header = ccm.start(nonce, packet.header.len() as u32, packet.message.len() as u32)?;
        header.update(packet.header)?;
    } => header() ?
}

in_pieces! {
    /// Ascon in pieces.
    AsconPieces<> where K: Keyed<Algorithm = AsconAead128>,
    |ascon, nonce, packet| {
        let mut header = ascon.start(nonce);
        header.update(packet.header)?;
    } => header() ?
}

/// CTR in place, in pieces of `BYTES`.
pub struct CtrPieces<K, const BYTES: usize>(PhantomData<K>);

impl<K: Keyed<Algorithm: Engine<BlockSize = U16>>, const BYTES: usize> Subject
    for CtrPieces<K, BYTES>
{
    keyed!(Stream::<K>::SHAPE);

    #[inline(always)]
    fn encrypt(cipher: &mut Self::State, packet: Packet<'_>) -> bool {
        let mut stream = Ctr::<_>::inner_iv_init(&*cipher, array(packet.nonce));
        for piece in packet.message.into_out().chunks_mut(BYTES) {
            if stream.try_apply_keystream(piece).is_err() {
                return false;
            }
        }
        true
    }

    #[inline(always)]
    fn decrypt(cipher: &mut Self::State, packet: Packet<'_>) -> bool {
        Self::encrypt(cipher, packet)
    }
}

/// CMAC in pieces.
pub struct CmacPieces<K>(PhantomData<K>);

impl<K: Keyed<Algorithm = Cmac<C>>, C: Engine> Subject for CmacPieces<K> {
    keyed!(CmacTags::<K>::SHAPE);

    #[inline(always)]
    fn encrypt(cmac: &mut Self::State, packet: Packet<'_>) -> bool {
        for piece in packet.header.chunks(PIECE) {
            cmac.update(piece);
        }
        let tag = packet.tag.try_into();
        tag.map(|tag| cmac.finalize_into_reset(tag)).is_ok()
    }

    #[inline(always)]
    fn decrypt(cmac: &mut Self::State, packet: Packet<'_>) -> bool {
        for piece in packet.header.chunks(PIECE) {
            cmac.update(piece);
        }
        cmac.verify_and_reset(packet.tag).is_ok()
    }
}
