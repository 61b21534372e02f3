//! HKDF-SHA-256.

use core::fmt;

use cipher16_asm::{Secret, from_zeros};
use cipher16_engine::block;

use crate::hmac::Hmac;

/// HKDF with SHA-256 (RFC 5869): keys of any length and number, from one secret.
#[derive(Clone)]
pub struct HkdfSha256(Secret<Hmac>);

holds_secrets!(HkdfSha256);

impl HkdfSha256 {
    /// The most bytes that one call of [`expand`](Self::expand) gives.
    pub const LONGEST_OUTPUT: usize = 255 * 32;

    /// HKDF-Extract. An empty salt is the same as none.
    #[inline(always)]
    #[must_use]
    pub fn new(salt: &[u8], secret: &[u8]) -> Self {
        Self(from_zeros(move |Secret(hmac): &mut Secret<Hmac>| {
            extract(hmac, salt, secret);
        }))
    }

    /// [`new`](Self::new) in place. Assigning a new value would leave a copy on the stack.
    #[inline(always)]
    pub fn extract(&mut self, salt: &[u8], secret: &[u8]) {
        extract(&mut self.0.0, salt, secret);
    }

    /// Leaves out HKDF-Extract, for a secret that is already a uniformly random key.
    #[inline(always)]
    #[must_use]
    pub fn from_prk(key: &[u8; 32]) -> Self {
        Self(from_zeros(move |Secret(hmac): &mut Secret<Hmac>| {
            hmac.set_key(key);
        }))
    }

    /// HKDF-Expand: fills `output` with the key that `info` names. Its pieces are joined with nothing between them.
    ///
    /// # Errors
    ///
    /// If the output is longer than [`LONGEST_OUTPUT`](Self::LONGEST_OUTPUT). It is then unchanged.
    #[inline]
    pub fn expand(&mut self, info: &[&[u8]], mut output: &mut [u8]) -> Result<(), OutputTooLong> {
        if output.len() > Self::LONGEST_OUTPUT {
            return Err(OutputTooLong);
        }
        let hmac = &mut self.0.0;
        let mut count = 0;
        loop {
            for piece in info {
                hmac.hasher.update(piece);
            }
            count += 1;
            hmac.hasher.update(&[count]);
            block::copy(output, hmac.tag());
            let Some((previous, rest @ [_, ..])) = output.split_at_mut_checked(32) else {
                return Ok(());
            };
            hmac.hasher.update(previous);
            output = rest;
        }
    }
}

#[inline(always)]
fn extract(hmac: &mut Hmac, salt: &[u8], secret: &[u8]) {
    hmac.set_key(salt);
    hmac.hasher.update(secret);
    hmac.finish();
    hmac.absorb_key(None);
}

/// HKDF was asked for more than 8160 bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OutputTooLong;

impl fmt::Display for OutputTooLong {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("HKDF-SHA-256 gives at most 8160 bytes")
    }
}

impl core::error::Error for OutputTooLong {}
