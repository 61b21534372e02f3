//! Small kernels for the ciphers of Eisenbarth et al.'s study of the ATtiny45, under its rules: both
//! directions, round keys on the fly, the block overwritten, and no multiplier.
//!
//! As in the study, a kernel saves no register: the function around it does.

mod kasumi_tables;

use crate::{aes_field, table::Paged};

crate::flash_static! {
    static AES_SBOXES: Paged<[[u8; 256]; 2]> = Paged([aes_field::sbox(), aes_field::inverse_sbox()]);
}

/// Which way a kernel runs.
#[derive(Clone, Copy)]
#[repr(u8)]
pub enum Direction {
    /// From plaintext to ciphertext.
    Encrypt = 0,
    /// From ciphertext to plaintext.
    Decrypt = 1,
}

kernels!(
    files: [
        "common.s", "aes128.s", "desxl.s", "hight.s", "idea.s", "kasumi.s", "katan64.s", "klein80.s",
        "mcrypton96.s", "noekeon.s", "present80.s", "sea96.s", "tea.s"
    ],
    AES_SBOXES = sym AES_SBOXES,
    KASUMI_TABLES = sym kasumi_tables::TABLES,
);

/// Wraps the kernel in `NAME.s`.
macro_rules! wrap {
    ($name:ident, key: $key:literal, block: $block:literal) => {
        #[doc = concat!("Encrypts or decrypts one block with the kernel in `", stringify!($name), ".s`.")]
        #[inline(always)]
        pub fn $name(key: &[u8; $key], block: &mut [u8; $block], direction: Direction) {
            unsafe extern "C" {
                #[link_name = concat!("call_cipher16_light_", stringify!($name))]
                fn kernel(key: &[u8; $key], block: &mut [u8; $block], direction: Direction);
            }
            link();
            // SAFETY: the kernel reads the key and overwrites the block, whose lengths are its cipher's.
            unsafe { kernel(key, block, direction) }
        }
    };
}

wrap!(aes128, key: 16, block: 16);
wrap!(desxl, key: 24, block: 8);
wrap!(hight, key: 16, block: 8);
wrap!(idea, key: 16, block: 8);
wrap!(kasumi, key: 16, block: 8);
wrap!(katan64, key: 10, block: 8);
wrap!(klein80, key: 10, block: 8);
wrap!(mcrypton96, key: 12, block: 8);
wrap!(noekeon, key: 16, block: 16);
wrap!(present80, key: 10, block: 8);
wrap!(sea96, key: 12, block: 12);
wrap!(tea, key: 16, block: 8);
