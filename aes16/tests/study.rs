//! Every strategy against FIPS 197 and RustCrypto's `aes`.
#![cfg(feature = "study")]

use aes16::Block;
use cipher::{BlockCipherEncrypt, Key, KeyInit, consts::U16};
use hex_literal::hex;
use proptest::prelude::*;

/// Encrypts in place and apart.
fn encrypted<C>(key: &[u8], block: [u8; 16]) -> [u8; 16]
where
    C: KeyInit + BlockCipherEncrypt<BlockSize = U16>,
{
    let aes = C::new_from_slice(&key[..size_of::<Key<C>>()]).unwrap();
    let (mut in_place, mut apart) = (Block::from(block), Block::default());
    aes.encrypt_block_b2b(&in_place, &mut apart);
    aes.encrypt_block(&mut in_place);
    assert_eq!(in_place, apart);
    apart.0
}

/// The ciphertexts under the first 16 and 24 bytes of a key, and under all of it.
macro_rules! ciphertexts {
    ($($module:ident)::+, $key:expr, $block:expr) => {[
        encrypted::<$($module)::+::Aes128Enc>(&$key, $block),
        encrypted::<$($module)::+::Aes192Enc>(&$key, $block),
        encrypted::<$($module)::+::Aes256Enc>(&$key, $block),
    ]};
}

macro_rules! suites {
    ($($strategy:ident)+) => {$(
        mod $strategy {
            use super::*;

            #[test]
            fn gives_the_answers_of_fips_197() {
                let key: Vec<u8> = (0..32).collect();
                assert_eq!(
                    ciphertexts!(aes16::study::$strategy, key, hex!("00112233445566778899aabbccddeeff")),
                    [
                        hex!("69c4e0d86a7b0430d8cdb78070b4c55a"),
                        hex!("dda97ca4864cdfe06eaf70a0ec0d7191"),
                        hex!("8ea2b7ca516745bfeafc49904b496089"),
                    ]
                );
            }

            proptest! {
                #![proptest_config(cipher16_vectors::seeded(32))]

                #[test]
                fn agrees_with_rustcrypto(key: [u8; 32], block: [u8; 16]) {
                    prop_assert_eq!(ciphertexts!(aes16::study::$strategy, key, block), ciphertexts!(aes, key, block));
                }
            }
        }
    )+};
}

suites!(unrolled looped doubling_table doubled_sbox four_tables_32 one_table_32 four_tables_16 four_tables_16_asm);

#[test]
fn debug_shows_no_key() {
    let aes = aes16::study::looped::Aes128Enc::new(&[0x5a; 16].into());
    assert_eq!(format!("{aes:?}"), "Aes128Enc { .. }");
}

#[cfg(feature = "zeroize")]
#[test]
#[allow(unsafe_code)]
fn the_shared_round_keys_are_wiped_on_drop() {
    let mut slot =
        core::mem::MaybeUninit::new(aes16::study::looped::Aes256Enc::new(&[0x5a; 32].into()));
    // SAFETY: the type is 15 round keys without padding. It is dropped once, and then only read as bytes.
    let (before, after) = unsafe {
        let before: [u8; 240] = core::mem::transmute_copy(&slot);
        slot.assume_init_drop();
        (before, core::mem::transmute_copy::<_, [u8; 240]>(&slot))
    };
    assert_eq!(before[..32], [0x5a; 32]);
    assert_eq!(after, [0; 240]);
}
