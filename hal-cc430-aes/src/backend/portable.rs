//! Blocks through the module one at a time, with `Engine`'s own bulk operations.

use cipher::{Array, consts::U16};
use cipher16_engine::Engine;

use crate::{
    Access, Aes, KeySize,
    registers::{Register, Registers},
};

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

impl<K: KeySize, A: Access> Engine for Aes<K, A> {}
