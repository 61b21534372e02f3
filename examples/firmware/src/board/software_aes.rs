//! The board's AES in software, behind the calls that an accelerator has on other boards.

use ae_modes::{Key, KeyInit};

use super::{Aes, Board};

/// Makes ciphers of the type [`Aes`].
pub struct SoftwareAes;

impl SoftwareAes {
    /// AES-128 under this key.
    #[inline(always)]
    pub fn aes128(&mut self, key: &Key<Aes>) -> Aes {
        Aes::new(key)
    }
}

impl Board {
    /// What makes the board's ciphers.
    pub fn aes(&self) -> SoftwareAes {
        SoftwareAes
    }
}
