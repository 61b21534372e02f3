//! AES from stored round keys and one table of 1 KiB for each direction.

use super::Block;
use super::keys::{self, BlockKernel, RoundKey, Rounds, Walk, block_kernels};
use crate::aes_field::{INVERSE_SBOX, inverse_sbox, multiply, sbox};
use crate::shared::build::Builder;

/// For each byte in row 0, what it adds to rows 0 and 2 of its column; then to rows 1 and 3.
type Halves = [[u16; 256]; 2];

static ENCRYPT: Halves = halves(&sbox(), [2, 1, 1, 3]);
static DECRYPT: Halves = halves(&inverse_sbox(), [14, 9, 13, 11]);

/// The factors are the first column of the mixing matrix.
const fn halves(sbox: &[u8; 256], [a, b, c, d]: [u8; 4]) -> Halves {
    let mut table = [[0; 256]; 2];
    let mut index = 0;
    while index < 256 {
        let byte = sbox[index];
        table[0][index] = u16::from_le_bytes([multiply(byte, a), multiply(byte, c)]);
        table[1][index] = u16::from_le_bytes([multiply(byte, b), multiply(byte, d)]);
        index += 1;
    }
    table
}

kernels!(
    roles: "e0=r4, o0=r5, e1=r6, o1=r7, e2=r8, o2=r9, e3=r10, o3=r11, t=r12, u=r13, key=r14, v=r15",
    files: ["../both.s", "../expand.s", "rounds.s", "schedule.s"],
    ENCRYPT_TABLE = sym ENCRYPT,
    DECRYPT_TABLE = sym DECRYPT,
    INVERSE_SBOX = sym INVERSE_SBOX,
);

block_kernels! {
    fn cipher16_aes_balanced_encrypt();
    fn cipher16_aes_balanced_decrypt();
}

// Builders.
unsafe extern "C" {
    fn cipher16_aes_balanced_expand();
    fn cipher16_aes_balanced_invert();
    fn cipher16_aes_balanced_both();
}

/// The bytes of stack that set-up or one block uses, besides its return address.
pub const STACK: usize = 30;

/// Rounds on a state whose words each hold two rows that are two apart.
pub enum Alternating {}

impl Rounds for Alternating {
    const ENCRYPT: BlockKernel = cipher16_aes_balanced_encrypt;
    const DECRYPT: BlockKernel = cipher16_aes_balanced_decrypt;
    const EXPAND_128: Builder = cipher16_aes_balanced_expand;
    const EXPAND_LONG: Builder = cipher16_aes_balanced_expand;
    const INVERT: Builder = cipher16_aes_balanced_invert;
    const BOTH: Builder = cipher16_aes_balanced_both;

    #[inline(always)]
    fn link() {
        link();
    }
}

/// The `N` round keys of encryption.
pub type EncryptKeys<const N: usize> = keys::EncryptKeys<Alternating, N>;
/// The `N` round keys of decryption.
pub type DecryptKeys<const N: usize> = keys::DecryptKeys<Alternating, N>;
/// The round keys of both directions.
pub type BothKeys<const N: usize> = keys::BothKeys<Alternating, N>;

/// Encryption under round keys of any number.
pub type Forwards<'a> = Walk<'a, Alternating, false>;
/// Decryption, likewise.
pub type Backwards<'a> = Walk<'a, Alternating, true>;

/// What `EncryptKeys` holds, from the round keys of the cipher and of the equivalent inverse cipher.
pub const fn encrypt_form<const N: usize>(
    mut plain: [[u8; 16]; N],
    _: [[u8; 16]; N],
) -> [[u8; 16]; N] {
    let bytes = plain.as_flattened_mut();
    let mut column = 0;
    while column < bytes.len() {
        bytes.swap(column + 1, column + 2);
        column += 4;
    }
    plain
}

/// The same for `DecryptKeys`.
pub const fn decrypt_form<const N: usize>(
    _: [[u8; 16]; N],
    mut unmixed: [[u8; 16]; N],
) -> [[u8; 16]; N] {
    unmixed.as_flattened_mut().as_chunks_mut::<4>().0.reverse();
    encrypt_form(unmixed, unmixed)
}
