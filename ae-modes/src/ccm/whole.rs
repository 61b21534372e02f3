//! A CCM packet that comes whole.

use aead::Result;
use cipher::{
    InOutBuf,
    array::{Array, ArraySize},
    consts::U16,
};
use cipher16_engine::{Block, Engine};

use super::packet::{Direction, Packet, check_length};
use crate::{length::Length, tag};

/// Defines steps that are inlined for speed, except over a compact cipher, where both directions
/// share one copy. They have few arguments, so that those stay in registers.
macro_rules! steps {
    ($(fn $name:ident($($argument:ident: $type:ty),+) $(-> $result:ty)? $body:block)+) => {$(
        #[inline(always)]
        fn $name<C: Engine<BlockSize = U16>, N: ArraySize>($($argument: $type),+) $(-> $result)? {
            #[inline(never)]
            #[allow(clippy::extra_unused_type_parameters, reason = "the steps share their generics")]
            fn shared<C: Engine<BlockSize = U16>, N: ArraySize>($($argument: $type),+) $(-> $result)? $body

            if C::COMPACT { shared::<C, N>($($argument),+) } else $body
        }
    )+};
}

steps! {
    fn start(nonce: &Array<u8, N>, tag_length: usize, header_length: usize, length: usize) -> Packet {
        Packet::new(nonce, tag_length, header_length != 0, length as Length)
    }

    fn absorb_header(cipher: &C, packet: &mut Packet, header: &[u8]) {
        if !header.is_empty() {
            packet.absorb_header_length(cipher, header.len() as Length);
            packet.absorb_header(cipher, header);
        }
    }

    fn crypt(cipher: &C, packet: &mut Packet, direction: Direction, buffer: &mut InOutBuf<'_, '_, u8>) {
        packet.crypt(cipher, direction, buffer);
}

fn finish(cipher: &C, packet: &mut Packet) {
packet.finish(cipher, N::USIZE);
    }
}

/// Encrypts a message, and gives the full tag to `deliver`.
#[inline(always)]
pub(super) fn seal<C: Engine<BlockSize = U16>, N: ArraySize, T>(
    cipher: &C,
    nonce: &Array<u8, N>,
    header: &[u8],
    mut buffer: InOutBuf<'_, '_, u8>,
    tag_length: usize,
    deliver: impl FnOnce(&Block<U16>) -> T,
) -> Result<T> {
    check_length::<N>(buffer.len() as Length)?;
    let mut packet = start::<C, N>(nonce, tag_length, header.len(), buffer.len());
    absorb_header::<C, N>(cipher, &mut packet, header);
    crypt::<C, N>(cipher, &mut packet, Direction::Seal, &mut buffer);
    finish::<C, N>(cipher, &mut packet);
    Ok(deliver(packet.tag()))
}

/// Decrypts a message, and takes the plaintext back if the tag is wrong.
#[inline(always)]
pub(super) fn open<C: Engine<BlockSize = U16>, N: ArraySize>(
    cipher: &C,
    nonce: &Array<u8, N>,
    header: &[u8],
    mut buffer: InOutBuf<'_, '_, u8>,
    tag: &[u8],
) -> Result<()> {
    check_length::<N>(buffer.len() as Length)?;
    let mut packet = start::<C, N>(nonce, tag.len(), header.len(), buffer.len());
    absorb_header::<C, N>(cipher, &mut packet, header);
    crypt::<C, N>(cipher, &mut packet, Direction::Open, &mut buffer);
    finish::<C, N>(cipher, &mut packet);
    if tag::matches(packet.tag(), tag) {
        return Ok(());
    }
    Err(tag::refuse(buffer, |plaintext| {
        packet.apply_keystream(cipher, plaintext);
    }))
}

/// Applies the key stream, and makes no tag.
pub(super) fn apply_keystream<C: Engine<BlockSize = U16>, N: ArraySize>(
    cipher: &C,
    nonce: &Array<u8, N>,
    buffer: InOutBuf<'_, '_, u8>,
) -> Result<()> {
    check_length::<N>(buffer.len() as Length)?;
    start::<C, N>(nonce, 0, 0, buffer.len()).apply_keystream(cipher, buffer);
    Ok(())
}
