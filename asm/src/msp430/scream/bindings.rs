//! The safe way into the eight kernels. The AVR kernels use this file too.

use cipher::{Array, InOut, consts::U16};

use super::{Key, TWEAKEY_SLOT};

type Bytes = Array<u8, U16>;

type Entry = unsafe extern "C" fn(&Key, &Bytes, *const Bytes, *mut Bytes, u16, usize);

macro_rules! entry {
    ($name:ident) => {{
        unsafe extern "C" {
            fn $name(
                key: &Key,
                tweak: &Bytes,
                input: *const Bytes,
                output: *mut Bytes,
                end_constant: u16,
                last_tweakey: usize,
            );
        }
        $name
    }};
}

/// One direction of one variant. Make it in a constant, so that only its own code is linked.
#[derive(Clone, Copy)]
pub struct Kernel {
    entry: Entry,
    end_constant: u16,
    last_tweakey: usize,
}

impl Kernel {
    /// The kernel of `version` 2 or 3 for 1 to 127 `steps`.
    ///
    /// # Panics
    ///
    /// On any other version or count. A kernel finds its end by the round constant, which in
    /// version 2 repeats after 128 steps.
    pub const fn new(version: u8, steps: usize, precomputed: bool, decrypt: bool) -> Self {
        assert!(matches!(steps, 1..=127));
        let entry: Entry = match (version, precomputed, decrypt) {
            (2, true, false) => entry!(cipher16_scream_v2_precomputed_encrypt),
            (2, true, true) => entry!(cipher16_scream_v2_precomputed_decrypt),
            (2, false, false) => entry!(cipher16_scream_v2_on_the_fly_encrypt),
            (2, false, true) => entry!(cipher16_scream_v2_on_the_fly_decrypt),
            (3, true, false) => entry!(cipher16_scream_v3_precomputed_encrypt),
            (3, true, true) => entry!(cipher16_scream_v3_precomputed_decrypt),
            (3, false, false) => entry!(cipher16_scream_v3_on_the_fly_encrypt),
            (3, false, true) => entry!(cipher16_scream_v3_on_the_fly_decrypt),
            _ => panic!("no such version"),
        };
        let rounds = 2 * steps as u16;
        Self {
            entry,
            end_constant: match version {
                2 => rounds * 27 % 256,
                _ => rounds.wrapping_mul(2199),
            },
            last_tweakey: steps % 3 * TWEAKEY_SLOT,
        }
    }

    /// Transforms one block. It and the tweak may be at any address.
    #[inline(always)]
    pub fn run(self, key: &Key, tweak: &Bytes, block: InOut<'_, '_, Bytes>) {
        let (input, output) = block.into_raw();
        // SAFETY: the README's rules. `new` keeps the last tweakey among the three on the stack.
        unsafe {
            (self.entry)(
                key,
                tweak,
                input,
                output,
                self.end_constant,
                self.last_tweakey,
            )
        }
    }
}
