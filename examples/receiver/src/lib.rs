//! Opens the packets of the `sensor-node` example. It uses RustCrypto's `ccm`, and no cipher of ours.

use std::collections::HashMap;

use ccm::consts::{U8, U13};
use ccm::{AeadInOut, Ccm, KeyInit};
use hex_literal::hex;
use nonce_counter::{Rejected, ReplayWindow};

/// The example's public key. Real nodes each have their own.
const KEY: [u8; 16] = hex!("2b7e151628aed2a6abf7158809cf4f3c");

/// What an accepted packet says.
#[derive(Debug, PartialEq, Eq)]
pub struct Reading {
    /// The sender's address.
    pub node: u16,
    /// The packet's count.
    pub count: u32,
    /// The measured value.
    pub value: u16,
}

/// Remembers each node's counts.
#[derive(Default)]
pub struct Receiver {
    windows: HashMap<u16, ReplayWindow>,
}

impl Receiver {
    /// Opens a packet that is written in hexadecimal.
    ///
    /// # Errors
    ///
    /// Says why the packet is refused.
    pub fn open(&mut self, line: &str) -> Result<Reading, &'static str> {
        let mut packet = [0; 16];
        hex::decode_to_slice(line, &mut packet)
            .map_err(|_| "not a packet of 32 hexadecimal digits")?;
        let [a, b, c, d, e, f, high, low, tag @ ..] = packet;
        let (node, count) = (u16::from_be_bytes([a, b]), u32::from_be_bytes([c, d, e, f]));
        let nonce = [0, 0, 0, 0, 0, 0, 0, a, b, c, d, e, f];
        let mut value = [high, low];

        let ccm = Ccm::<aes::Aes128, U8, U13>::new(&KEY.into());
        let decrypt = || {
            ccm.decrypt_inout_detached(
                &nonce.into(),
                &packet[..6],
                (&mut value[..]).into(),
                &tag.into(),
            )
        };
        match self.windows.entry(node).or_default().admit(count, decrypt) {
            Ok(()) => Ok(Reading {
                node,
                count,
                value: u16::from_be_bytes(value),
            }),
            Err(Rejected::Replayed) => Err("replayed"),
            Err(Rejected::Invalid(_)) => Err("forged or damaged"),
        }
    }
}
