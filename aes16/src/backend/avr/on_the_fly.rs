//! Small kernels, each of which uses up a copy of the key state.

use cipher::InOut;
use cipher16_asm::avr::aes::on_the_fly as kernels;

use crate::Block;
pub(crate) use crate::portable::on_the_fly::engine;

/// The start of the key schedule.
#[derive(Clone)]
pub(crate) struct EncryptKeys<const K: usize, const N: usize>([u8; K]);

impl<const K: usize, const N: usize> EncryptKeys<K, N> {
    #[inline(always)]
    pub(crate) fn new(key: &[u8; K]) -> Self {
        Self(*key)
    }

    pub(crate) fn encrypt(&self, block: InOut<'_, '_, Block>) {
        let mut window = self.clone();
        kernels::encrypt(&mut window.0, block);
        #[cfg(feature = "zeroize")]
        window.wipe();
    }

    #[cfg(feature = "zeroize")]
    pub(crate) fn wipe(&mut self) {
        zeroize::Zeroize::zeroize(&mut self.0);
    }
}

/// The end of the key schedule.
#[derive(Clone)]
pub(crate) struct DecryptKeys<const K: usize, const N: usize>([u8; K]);

impl<const K: usize, const N: usize> DecryptKeys<K, N> {
    #[inline(always)]
    pub(crate) fn new(key: &[u8; K]) -> Self {
        let mut window = Self(*key);
        kernels::wind(&mut window.0);
        window
    }

    #[inline(always)]
    pub(crate) fn from_encrypt_keys(keys: &EncryptKeys<K, N>) -> Self {
        Self::new(&keys.0)
    }

    pub(crate) fn decrypt(&self, block: InOut<'_, '_, Block>) {
        let mut window = self.clone();
        kernels::decrypt(&mut window.0, block);
        #[cfg(feature = "zeroize")]
        window.wipe();
    }

    #[cfg(feature = "zeroize")]
    pub(crate) fn wipe(&mut self) {
        zeroize::Zeroize::zeroize(&mut self.0);
    }
}

crate::backend::both_keys!();
