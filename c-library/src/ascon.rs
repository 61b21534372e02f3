//! Ascon-AEAD128.

use ae_modes::aead::{Error, Result};
use ascon16::AsconAead128;
use cipher16_asm::packet::Job;

use crate::packet::Mode;

keyed! {
    /// A key for Ascon-AEAD128 (SP 800-232), which uses no tables.
    c16_ascon[8] = AsconAead128, 16;
}

packet_functions! {
    [documented "c16_"] ascon: c16_ascon, Ascon;
    /// Ascon-AEAD128: encrypts data, and writes a tag over it and over ad, which stays readable.
    /// nonce_len is 16, and tag_len is 4 to 16.
    fn ascon_seal;
    /// Checks the tag, and decrypts data. Returns C16_FORGED if the tag is wrong.
    fn ascon_open;
}

struct Ascon;

impl Mode<AsconAead128> for Ascon {
    #[inline(always)]
    fn allows(nonce_length: usize, tag_length: usize) -> bool {
        nonce_length == 16 && AsconAead128::allows_tag(tag_length)
    }

    #[inline(always)]
    fn process(
        ascon: &AsconAead128,
        nonce: &[u8],
        ad: &[u8],
        data: &mut [u8],
        job: Job<'_>,
    ) -> Result<()> {
        let nonce = nonce.try_into().or(Err(Error))?;
        match job {
            Job::Open(tag) => ascon.decrypt_truncated(nonce, ad, data.into(), tag),
            Job::SealInto(tag) => ascon.encrypt_truncated(nonce, ad, data.into(), tag),
            Job::Seal => Err(Error),
        }
    }
}
