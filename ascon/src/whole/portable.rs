//! The kernels' twins.

use aead::{Error, Result};
use cipher::array::ArraySize;
use cipher::{Array, InOutBuf};
use cipher16_engine::{wiping, withhold_plaintext};

use crate::duplex::{Direction, Duplex};
use crate::{Bytes, Key};

pub(crate) fn seal<T: ArraySize>(
    key: &Key,
    nonce: &Bytes,
    header: &[u8],
    message: InOutBuf<'_, '_, u8>,
) -> Array<u8, T> {
    wiping!({
        let duplex = &mut Duplex::new(nonce);
        process(duplex, key, header, message, Direction::Encrypt);
        duplex.tag(key)
    })
}

pub(crate) fn open(
    key: &Key,
    nonce: &Bytes,
    header: &[u8],
    mut message: InOutBuf<'_, '_, u8>,
    tag: &[u8],
) -> Result<()> {
    wiping!({
        let duplex = &mut Duplex::new(nonce);
        process(duplex, key, header, message.reborrow(), Direction::Decrypt);
        if duplex.ends_with(key, tag) {
            return Ok(());
        }
        withhold_plaintext(message, |message| {
            *duplex = Duplex::new(nonce);
            process(duplex, key, header, message, Direction::Encrypt);
        });
        Err(Error)
    })
}

#[inline(always)]
fn process(
    duplex: &mut Duplex,
    key: &Key,
    header: &[u8],
    message: InOutBuf<'_, '_, u8>,
    direction: Direction,
) {
    duplex.add_header(key, header);
    duplex.begin_message(key);
    duplex.transform(message, direction);
}

#[inline(always)]
pub(crate) fn seal_into(
    key: &Key,
    nonce: &Bytes,
    header: &[u8],
    message: InOutBuf<'_, '_, u8>,
    tag: &mut [u8],
) {
    cipher16_engine::block::copy(
        tag,
        &seal::<cipher::consts::U16>(key, nonce, header, message),
    );
}
