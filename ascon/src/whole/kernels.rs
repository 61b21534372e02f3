//! The kernels, which take whole packets.

use aead::{Error, Result};
use cipher::array::ArraySize;
use cipher::{Array, InOutBuf};
use cipher16_asm::native::ascon::{Packet, STACK};
use cipher16_engine::wipe_stack;

use crate::{Bytes, Key};

#[inline(always)]
pub(crate) fn seal<T: ArraySize>(
    key: &Key,
    nonce: &Bytes,
    header: &[u8],
    message: InOutBuf<'_, '_, u8>,
) -> Array<u8, T> {
    let tag = Packet {
        key,
        nonce,
        header,
        message,
    }
    .seal();
    wipe_stack::<STACK>();
    tag
}

#[inline(always)]
pub(crate) fn open(
    key: &Key,
    nonce: &Bytes,
    header: &[u8],
    message: InOutBuf<'_, '_, u8>,
    tag: &[u8],
) -> Result<()> {
    let is_genuine = Packet {
        key,
        nonce,
        header,
        message,
    }
    .open(tag);
    wipe_stack::<STACK>();
    is_genuine.then_some(()).ok_or(Error)
}

#[inline(always)]
pub(crate) fn seal_into(
    key: &Key,
    nonce: &Bytes,
    header: &[u8],
    message: InOutBuf<'_, '_, u8>,
    tag: &mut [u8],
) {
    Packet {
        key,
        nonce,
        header,
        message,
    }
    .seal_into(tag);
    wipe_stack::<STACK>();
}
