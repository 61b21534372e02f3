//! AES from stored round keys. One schedule serves both directions.

use cipher::InOut;
use cipher16_asm::filled;
use cipher16_engine::wiping;

use super::round::{self, Forward, Inverse, Sbox, State, add_key};
use super::schedule::Window;
pub(crate) use super::{flash, stack};
use crate::Block;

pub(crate) type EncryptKeys<const K: usize, const N: usize> = BothKeys<K, N>;
pub(crate) type DecryptKeys<const K: usize, const N: usize> = BothKeys<K, N>;

/// The `N` round keys of a key of `K` bytes.
pub(crate) struct BothKeys<const K: usize, const N: usize>(pub(crate) [State; N]);

impl<const K: usize, const N: usize> BothKeys<K, N> {
    #[inline(always)]
    pub(crate) fn new(key: &[u8; K]) -> Self {
        filled(
            || Self([[0; 16]; N]),
            move |keys| expand(&mut keys.0, key, Forward),
        )
    }

    #[inline(always)]
    pub(crate) fn expand<const LENGTH: usize, const SHARED: bool>(key: &[u8; K]) -> Self {
        Self::new(key)
    }

    #[inline(always)]
    pub(crate) fn from_encrypt_keys(keys: &Self) -> Self {
        keys.clone()
    }

    #[inline(always)]
    pub(crate) fn forwards(&self) -> Walk<'_, Forward> {
        Walk(&self.0, Forward)
    }

    #[inline(always)]
    pub(crate) fn backwards(&self) -> Walk<'_, Inverse> {
        Walk(&self.0, Inverse)
    }

    #[cfg(feature = "zeroize")]
    pub(crate) fn wipe(&mut self) {
        zeroize::Zeroize::zeroize(&mut self.0);
    }
}

/// Adds the schedule of `key` to `round_keys`, which start as zeros.
#[inline(never)]
pub(super) fn expand<const K: usize, const N: usize>(
    round_keys: &mut [State; N],
    key: &[u8; K],
    sbox: impl Sbox,
) {
    wiping!({
        let mut window = Window::with_sbox(key, sbox);
        for round_key in round_keys {
            window.add_next(round_key);
        }
    });
}

/// Round keys of any number, and the S-box of one direction.
pub(crate) struct Walk<'a, S>(pub(super) &'a [State], pub(super) S);

impl<S: Sbox> Walk<'_, S> {
    #[inline(never)]
    pub(crate) fn encrypt(self, block: InOut<'_, '_, Block>) {
        wiping!({
            let mut keys = self.0.iter();
            round::encrypt(
                &mut block.into_out_with_copied_in().0,
                keys.len() - 1,
                self.1,
                |state| {
                    if let Some(key) = keys.next() {
                        add_key(state, key);
                    }
                },
            );
        });
    }

    #[inline(never)]
    pub(crate) fn decrypt(self, block: InOut<'_, '_, Block>) {
        wiping!({
            let mut keys = self.0.iter();
            round::decrypt(
                &mut block.into_out_with_copied_in().0,
                keys.len() - 1,
                self.1,
                |state| {
                    if let Some(key) = keys.next_back() {
                        add_key(state, key);
                    }
                },
            );
        });
    }
}

super::clone_in_place!(BothKeys(0));

macro_rules! engine {
    ($aes:ty, |$this:ident| $($walk:expr),+ $(; keying: $keying:path)?) => {
        impl cipher16_engine::Engine for $aes {
            $($crate::key_length::several_key_sizes!($keying);)?
        }
    };
}

pub(crate) use engine;
