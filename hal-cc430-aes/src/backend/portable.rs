//! Blocks through the module one at a time, with `Engine`'s own bulk operations.

use cipher::{Array, array::ArraySize, consts::U16};
use cipher16_engine::{Block, Engine, block};

use crate::{
    Access, Aes, KeySize,
    registers::{Register, Registers},
};

/// Resets the module, writes its control register, and gives it a key.
///
/// # Safety
///
/// The part must have the module, and nothing else may use it meanwhile.
#[inline(always)]
pub(crate) unsafe fn load_key<K: ArraySize>(control: u16, key: &Block<K>) {
    // SAFETY: the caller's promise.
    unsafe { load_bytes(control, &key.0) }
}

/// The same from any address. It returns the key's only other copy.
///
/// # Safety
///
/// As for [`load_key`].
#[inline(always)]
pub(crate) unsafe fn keep_key<K: ArraySize>(control: u16, key: &Array<u8, K>) -> Block<K> {
    // SAFETY: the caller's promise.
    unsafe { load_bytes(control, key) };
    block::load(key)
}

#[inline(never)]
unsafe fn load_bytes(control: u16, key: &[u8]) {
    // SAFETY: the caller's promise. Every module takes 16-byte keys.
    let registers = unsafe { Registers::new(16) };
    registers.reset();
    registers.write(Register::Control, control);
    for &word in key.as_chunks().0 {
        registers.write(Register::Key, u16::from_le_bytes(word));
    }
}

/// The module, idle and with a key, for one operation.
pub(crate) struct Idle(Registers);

/// The module, with a block in it.
pub(crate) struct Started(Registers);

impl Idle {
    /// # Safety
    ///
    /// The part must have the module, idle and with a whole key, and nothing else may use it until
    /// the operation ends.
    #[inline(always)]
    pub(crate) unsafe fn assume() -> Self {
        // SAFETY: the caller's promise. Every module takes 16-byte keys.
        Self(unsafe { Registers::new(16) })
    }

    pub(crate) fn start(self, input: &Array<u8, U16>) -> Started {
        for &word in input.as_chunks().0 {
            self.0.write(Register::Input, u16::from_le_bytes(word));
        }
        Started(self.0)
    }
}

impl Started {
    pub(crate) fn finish(self, output: &mut Array<u8, U16>) {
        self.0.wait();
        for word in output.as_chunks_mut().0 {
            *word = self.0.read(Register::Output).to_le_bytes();
        }
    }
}

impl<K: KeySize, A: Access> Engine for Aes<K, A> {
    const CACHE_SAFE: bool = true;
}
