//! AES from stored round keys, and from copies of the S-boxes that are kept beside them.

use core::hint::black_box;

use cipher16_asm::filled;

use super::round::{Forward, Inverse, Sbox, State};
pub(crate) use super::stack;
use super::stored::{Walk, expand};

pub(crate) type EncryptKeys<const K: usize, const N: usize> = Keys<K, N, 1>;
pub(crate) type DecryptKeys<const K: usize, const N: usize> = BothKeys<K, N>;
pub(crate) type BothKeys<const K: usize, const N: usize> = Keys<K, N, 2>;

type Table = [u8; 256];

impl Sbox for &Table {
    #[inline(always)]
    fn substitute(self, byte: u8) -> u8 {
        self[usize::from(byte)]
    }
}

/// The `N` round keys of a key of `K` bytes, the S-box and, if there are two `TABLES`, its inverse.
pub(crate) struct Keys<const K: usize, const N: usize, const TABLES: usize> {
    round_keys: [State; N],
    tables: [Table; TABLES],
}

impl<const K: usize, const N: usize, const TABLES: usize> Keys<K, N, TABLES> {
    /// Copies the tables, and has `finish` write the round keys.
    #[inline(always)]
    fn with_tables(finish: impl FnOnce(&mut [State; N], &Table)) -> Self {
        filled(
            || Self {
                round_keys: [[0; 16]; N],
                tables: [[0; 256]; TABLES],
            },
            move |keys| {
                copy(&mut keys.tables[0], Forward);
                if let Some(table) = keys.tables.get_mut(1) {
                    copy(table, Inverse);
                }
                finish(&mut keys.round_keys, &keys.tables[0]);
            },
        )
    }

    #[inline(always)]
    pub(crate) fn new(key: &[u8; K]) -> Self {
        Self::with_tables(move |round_keys, sbox| expand(round_keys, key, sbox))
    }

    #[inline(always)]
    pub(crate) fn from_encrypt_keys<const OTHER: usize>(keys: &Keys<K, N, OTHER>) -> Self {
        Self::with_tables(move |round_keys, _| *round_keys = keys.round_keys)
    }

    #[inline(always)]
    pub(crate) fn forwards(&self) -> Walk<'_, &Table> {
        Walk(&self.round_keys, &self.tables[0])
    }

    #[cfg(feature = "zeroize")]
    pub(crate) fn wipe(&mut self) {
        zeroize::Zeroize::zeroize(&mut self.round_keys);
    }
}

impl<const K: usize, const N: usize> BothKeys<K, N> {
    #[inline(always)]
    pub(crate) fn backwards(&self) -> Walk<'_, &Table> {
        Walk(&self.round_keys, &self.tables[1])
    }
}

impl<const K: usize, const N: usize, const TABLES: usize> Clone for Keys<K, N, TABLES> {
    #[inline(always)]
    fn clone(&self) -> Self {
        Self::from_encrypt_keys(self)
    }
}

fn copy(table: &mut Table, sbox: impl Sbox) {
    for (index, entry) in table.iter_mut().enumerate() {
        *entry = sbox.substitute(index as u8);
    }
    // A compiler that knew the copy for one could read the original in its place.
    black_box(table);
}

macro_rules! engine {
    ($aes:ty, $($keys:tt)+) => {
        impl cipher16_engine::Engine for $aes {
            const CACHE_SAFE: bool = true;

            // Inlined, the loop would have a kernel's step save every register for a single block too.
            #[inline(never)]
            fn cbc_mac(
                &self,
                mac: &mut cipher16_engine::Block<Self::BlockSize>,
                blocks: &[$crate::Block],
            ) {
                for data in blocks {
                    cipher16_engine::block::xor_from(mac, data);
                    self.encrypt_aligned(mac);
                }
            }
        }
    };
}

pub(crate) use engine;
