//! The link on the host. The known answers come from Python's `cryptography` and `binascii.crc_hqx`.

mod chip;
mod frames;
mod identity;
mod power_cuts;
mod wear;

use aes16::compact::Aes128Enc;
use cipher16_link::{Error, OVERHEAD};
use hex_literal::hex;

type Node<M> = cipher16_link::Node<Aes128Enc, M>;
type Endpoint<M> = cipher16_link::Endpoint<Aes128Enc, M>;
type Listener<M> = cipher16_link::Listener<Aes128Enc, M>;
type Gateway<M> = cipher16_link::Gateway<Aes128Enc, M>;

const ADDRESS: u16 = 0x0430;
const KEY: [u8; 16] = hex!("000102030405060708090a0b0c0d0e0f");

/// The frame that a method such as `node.seal` makes of a message.
macro_rules! sealed {
    ($end:ident.$method:ident, $message:expr) => {{
        let message: &[u8] = $message;
        $end.$method(&mut vec![0; message.len() + crate::OVERHEAD], |room| {
            room.copy_from_slice(message)
        })
        .map(<[u8]>::to_vec)
    }};
}
use sealed;

/// Each copy of `bytes` that has one bit changed.
fn with_each_bit_changed(bytes: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    (0..8 * bytes.len()).map(|bit| {
        let mut changed = bytes.to_vec();
        changed[bit / 8] ^= 1 << (bit % 8);
        changed
    })
}

fn count(frame: &[u8]) -> u32 {
    u32::from_be_bytes(frame[2..6].try_into().unwrap())
}

fn refusal<T>(result: Result<T, Error>) -> Option<Error> {
    result.err()
}
