//! AES that makes each round key as it needs it.

use cipher::InOut;
use cipher16_engine::wiping;

pub(crate) use super::stack;

use super::round::{self, Forward, Inverse};
use super::schedule::Window;
use crate::Block;

/// The start of the key schedule.
pub(crate) struct EncryptKeys<const K: usize, const N: usize>(pub(crate) [u8; K]);

impl<const K: usize, const N: usize> EncryptKeys<K, N> {
    #[inline(never)]
    pub(crate) fn new(key: &[u8; K]) -> Self {
        wiping!(Self(*key))
    }

    #[inline(never)]
    pub(crate) fn encrypt(&self, block: InOut<'_, '_, Block>) {
        wiping!({
            let mut window = Window::at_start(&self.0);
            let state = &mut block.into_out_with_copied_in().0;
            round::encrypt(state, N - 1, Forward, |state| window.add_next(state));
        });
    }

    #[cfg(feature = "zeroize")]
    pub(crate) fn wipe(&mut self) {
        zeroize::Zeroize::zeroize(&mut self.0);
    }
}

/// The end of the key schedule.
pub(crate) struct DecryptKeys<const K: usize, const N: usize>([u8; K]);

impl<const K: usize, const N: usize> DecryptKeys<K, N> {
    #[inline(never)]
    pub(crate) fn new(key: &[u8; K]) -> Self {
        wiping!({
            let mut window = Window::at_start(key);
            for _ in 0..N {
                window.add_next(&mut [0; 16]);
            }
            Self(window.ring)
        })
    }

    pub(crate) fn from_encrypt_keys(keys: &EncryptKeys<K, N>) -> Self {
        Self::new(&keys.0)
    }

    #[inline(never)]
    pub(crate) fn decrypt(&self, block: InOut<'_, '_, Block>) {
        wiping!({
            let mut window = Window::at_end(&self.0);
            let state = &mut block.into_out_with_copied_in().0;
            round::decrypt(state, N - 1, Inverse, |state| window.add_previous(state));
        });
    }

    #[cfg(feature = "zeroize")]
    pub(crate) fn wipe(&mut self) {
        zeroize::Zeroize::zeroize(&mut self.0);
    }
}

/// Both ends of the key schedule.
pub(crate) struct BothKeys<const K: usize, const N: usize>(EncryptKeys<K, N>, DecryptKeys<K, N>);

impl<const K: usize, const N: usize> BothKeys<K, N> {
    #[inline(never)]
    pub(crate) fn new(key: &[u8; K]) -> Self {
        wiping!(Self(EncryptKeys(*key), DecryptKeys::new(key)))
    }

    #[inline(always)]
    pub(crate) fn from_encrypt_keys(keys: &EncryptKeys<K, N>) -> Self {
        Self::new(&keys.0)
    }

    #[inline(always)]
    pub(crate) fn encrypt(&self, block: InOut<'_, '_, Block>) {
        self.0.encrypt(block);
    }

    #[inline(always)]
    pub(crate) fn decrypt(&self, block: InOut<'_, '_, Block>) {
        self.1.decrypt(block);
    }

    #[cfg(feature = "zeroize")]
    pub(crate) fn wipe(&mut self) {
        self.0.wipe();
        self.1.wipe();
    }
}

super::clone_in_place!(EncryptKeys(0), DecryptKeys(0), BothKeys(0, 1));

macro_rules! engine {
    ($aes:ty, $($keys:tt)+) => {
        impl cipher16_engine::Engine for $aes {
            const COMPACT: bool = true;
        }
    };
}

pub(crate) use engine;
