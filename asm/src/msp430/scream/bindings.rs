//! The choice among the eight kernels. The AVR kernels use this file too.

use super::{Entry, TWEAKEY_SLOT};

/// One direction of one variant. Make it in a constant, so that only its own code is linked.
#[derive(Clone, Copy)]
pub struct Kernel {
    pub(super) entry: Entry,
    /// The constant of the round after the last.
    pub(super) end_constant: u16,
    /// Where among the three tweakeys decryption starts, in bytes. Encryption needs none.
    pub(super) first_tweakey: Option<u8>,
}

impl Kernel {
    /// The kernel of `version` 2 or 3 for 1 to 127 `steps`.
    ///
    /// # Panics
    ///
    /// On any other version or count. A kernel finds its end by the round constant, whose low byte
    /// repeats after 128 steps.
    pub const fn new(version: u8, steps: usize, precomputed: bool, decrypt: bool) -> Self {
        assert!(matches!(steps, 1..=127), "SCREAM takes 1 to 127 steps");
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
            first_tweakey: match decrypt {
                true => Some((steps % 3) as u8 * TWEAKEY_SLOT),
                false => None,
            },
        }
    }
}
