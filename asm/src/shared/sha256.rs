//! What SHA-256's kernels share with their twin in `sha256-16`, which is the specification.

use crate::Aligned;

/// The words a to h as one little-endian number, with h lowest. It is the digest backwards.
pub type State = Aligned<[u8; 32]>;

/// Room for a block, which compressing overwrites with the message schedule.
pub type Buffer = Aligned<[u8; 64]>;

/// FIPS 180-4, section 4.2.2.
#[rustfmt::skip]
pub const ROUND_CONSTANTS: [u32; 64] = [
    0x428A2F98, 0x71374491, 0xB5C0FBCF, 0xE9B5DBA5, 0x3956C25B, 0x59F111F1, 0x923F82A4, 0xAB1C5ED5,
    0xD807AA98, 0x12835B01, 0x243185BE, 0x550C7DC3, 0x72BE5D74, 0x80DEB1FE, 0x9BDC06A7, 0xC19BF174,
    0xE49B69C1, 0xEFBE4786, 0x0FC19DC6, 0x240CA1CC, 0x2DE92C6F, 0x4A7484AA, 0x5CB0A9DC, 0x76F988DA,
    0x983E5152, 0xA831C66D, 0xB00327C8, 0xBF597FC7, 0xC6E00BF3, 0xD5A79147, 0x06CA6351, 0x14292967,
    0x27B70A85, 0x2E1B2138, 0x4D2C6DFC, 0x53380D13, 0x650A7354, 0x766A0ABB, 0x81C2C92E, 0x92722C85,
    0xA2BFE8A1, 0xA81A664B, 0xC24B8B70, 0xC76C51A3, 0xD192E819, 0xD6990624, 0xF40E3585, 0x106AA070,
    0x19A4C116, 0x1E376C08, 0x2748774C, 0x34B0BCB5, 0x391C0CB3, 0x4ED8AA4A, 0x5B9CCA4F, 0x682E6FF3,
    0x748F82EE, 0x78A5636F, 0x84C87814, 0x8CC70208, 0x90BEFFFA, 0xA4506CEB, 0xBEF9A3F7, 0xC67178F2,
];

by_cpu! {
    if all();
    msp430 | avr => {
        use crate::native::sha256::{STACK, link_kernel};

        unsafe extern "C" {
            fn cipher16_sha256_compress(state: &mut State, buffer: *mut u8, block: *const u8);
        }

        /// Compresses `block` into the state, or with `None` the block that is in the buffer.
        #[inline(always)]
        pub fn compress(state: &mut State, buffer: &mut Buffer, block: Option<&[u8; 64]>) {
            let buffer = buffer.0.as_mut_ptr();
            let block = match block {
                Some(block) => block.as_ptr(),
                None => buffer.cast_const(),
            };
            link_kernel();
            // SAFETY: both pointers are to 64 bytes, and may be equal. The buffer is aligned, and
            // the block is read by words only after a test of its address.
            unsafe { cipher16_sha256_compress(state, buffer, block) };
            super::stack::forget::<STACK>();
        }
    }
    _ => {}
}
