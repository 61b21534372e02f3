//! The block ciphers against FIPS 197 and RustCrypto's `aes`.

use aes16::{Block, InFlash, in_flash};
use cipher::{BlockCipherDecrypt, BlockCipherEncrypt, KeyInit};
use hex_literal::hex;
use proptest::prelude::*;

/// FIPS 197, appendix C: the key counts up from zero.
const PLAINTEXT: [u8; 16] = hex!("00112233445566778899aabbccddeeff");
const CIPHERTEXT_128: [u8; 16] = hex!("69c4e0d86a7b0430d8cdb78070b4c55a");
const CIPHERTEXT_192: [u8; 16] = hex!("dda97ca4864cdfe06eaf70a0ec0d7191");
const CIPHERTEXT_256: [u8; 16] = hex!("8ea2b7ca516745bfeafc49904b496089");

fn encrypted(
    aes: &impl BlockCipherEncrypt<BlockSize = cipher::consts::U16>,
    block: [u8; 16],
) -> [u8; 16] {
    let (mut in_place, mut apart) = (Block::from(block), Block::default());
    aes.encrypt_block_b2b(&in_place, &mut apart);
    aes.encrypt_block(&mut in_place);
    assert_eq!(in_place, apart);
    apart.0
}

fn decrypted(
    aes: &impl BlockCipherDecrypt<BlockSize = cipher::consts::U16>,
    block: [u8; 16],
) -> [u8; 16] {
    let (mut in_place, mut apart) = (Block::from(block), Block::default());
    aes.decrypt_block_b2b(&in_place, &mut apart);
    aes.decrypt_block(&mut in_place);
    assert_eq!(in_place, apart);
    apart.0
}

macro_rules! suite {
    ($suite:ident, $($module:ident)::+, $both:ident, $enc:ident, $dec:ident, $key_bytes:literal, $ciphertext:ident) => {
        mod $suite {
            use super::*;
            use $($module)::+::{$both, $dec, $enc};

            /// Checks each type, built in each way.
            fn check(key: [u8; $key_bytes], plaintext: [u8; 16], ciphertext: [u8; 16]) {
                let enc = $enc::new(&key.into());
                assert_eq!(encrypted(&enc, plaintext), ciphertext);
                for both in [$both::new(&key.into()), (&enc).into(), enc.clone().into()] {
                    assert_eq!(encrypted(&both, plaintext), ciphertext);
                    assert_eq!(decrypted(&both, ciphertext), plaintext);
                }
                for dec in [$dec::new(&key.into()), (&enc).into(), enc.into()] {
                    assert_eq!(decrypted(&dec, ciphertext), plaintext);
                }
            }

            #[test]
            fn gives_the_answer_of_fips_197() {
                check(core::array::from_fn(|i| i as u8), PLAINTEXT, $ciphertext);
            }

            proptest! {
                #![proptest_config(cipher16_vectors::seeded(64))]

                #[test]
                fn agrees_with_rustcrypto(key: [u8; $key_bytes], block: [u8; 16]) {
                    check(key, block, encrypted(&aes::$both::new(&key.into()), block));
                }
            }

            #[test]
            fn refuses_a_key_of_another_length() {
                assert!($both::new_from_slice(&[0; $key_bytes - 1]).is_err());
                assert!($both::new_from_slice(&[0; $key_bytes + 8]).is_err());
            }

            #[test]
            fn debug_shows_no_key() {
                let key = [0x5a; $key_bytes].into();
                let shown = format!("{:?}", ($both::new(&key), $enc::new(&key), $dec::new(&key)));
                let names = [stringify!($both), stringify!($enc), stringify!($dec)];
                assert_eq!(shown, format!("({} {{ .. }})", names.join(" { .. }, ")));
            }

            #[cfg(feature = "zeroize")]
            #[test]
            fn wipes_its_keys_on_drop() {
                assert_wiped::<$both>();
                assert_wiped::<$enc>();
                assert_wiped::<$dec>();
            }
        }
    };
}

macro_rules! suites {
    ($($group:ident: $($module:ident)::+;)+) => {$(
        mod $group {
            use super::*;

            suite!(aes128, $($module)::+, Aes128, Aes128Enc, Aes128Dec, 16, CIPHERTEXT_128);
            suite!(aes192, $($module)::+, Aes192, Aes192Enc, Aes192Dec, 24, CIPHERTEXT_192);
            suite!(aes256, $($module)::+, Aes256, Aes256Enc, Aes256Dec, 32, CIPHERTEXT_256);
        }
    )+};
}

suites! {
    fast: aes16;
    balanced: aes16::balanced;
    cache_safe: aes16::cache_safe;
    compact: aes16::compact;
}

/// Checks the three types of each key size in flash, under the key of FIPS 197.
macro_rules! check_in_flash {
    ($($module:ident)::+) => {{
        use $($module)::+ as types;
        check_in_flash!(Aes128, Aes128Enc, Aes128Dec, CIPHERTEXT_128);
        check_in_flash!(Aes192, Aes192Enc, Aes192Dec, CIPHERTEXT_192);
        check_in_flash!(Aes256, Aes256Enc, Aes256Dec, CIPHERTEXT_256);
    }};
    ($both:ident, $enc:ident, $dec:ident, $ciphertext:ident) => {
        let both = in_flash!(types::$both, counting());
        assert_eq!(encrypted(&both, PLAINTEXT), $ciphertext);
        assert_eq!(decrypted(&both, $ciphertext), PLAINTEXT);
        assert_eq!(encrypted(&in_flash!(types::$enc, counting()), PLAINTEXT), $ciphertext);
        assert_eq!(decrypted(&in_flash!(types::$dec, counting()), $ciphertext), PLAINTEXT);
    };
}

const fn counting<const K: usize>() -> [u8; K] {
    let bytes = hex!("000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f");
    *bytes.first_chunk().unwrap()
}

#[test]
fn keys_in_flash_give_the_answers_of_fips_197() {
    check_in_flash!(aes16);
    check_in_flash!(aes16::balanced);
}

#[test]
fn a_key_in_flash_may_be_a_static_that_debug_does_not_show() {
    // FIPS 197, appendix B.
    static AES: InFlash<aes16::Aes128Enc> =
        in_flash!(aes16::Aes128Enc, hex!("2b7e151628aed2a6abf7158809cf4f3c"));
    assert_eq!(
        encrypted(&AES, hex!("3243f6a8885a308d313198a2e0370734")),
        hex!("3925841d02dc09fbdc118597196a0b32")
    );
    assert_eq!(format!("{AES:?}"), "Aes128Enc { .. }");
}

#[test]
fn a_cipher_in_flash_is_one_pointer() {
    assert_eq!(size_of::<InFlash<aes16::Aes256>>(), size_of::<usize>());
}

#[cfg(feature = "zeroize")]
#[allow(unsafe_code)]
fn assert_wiped<C: KeyInit + zeroize::ZeroizeOnDrop>() {
    let mut key = cipher::Key::<C>::default();
    key.fill(0x5a);
    let mut slot = core::mem::MaybeUninit::new(C::new(&key));
    // SAFETY: the slot is initialised, and is only read as bytes from here on.
    unsafe { slot.assume_init_drop() };
    // SAFETY: these bytes lie among the round keys of every type, which its drop has just written.
    let middle = unsafe { slot.as_ptr().cast::<[u8; 64]>().add(1).read() };
    assert_eq!(middle, [0; 64]);
}

#[cfg(feature = "zeroize")]
#[test]
fn a_key_of_any_length_is_wiped_on_drop() {
    assert_wiped::<aes16::AnyAes>();
    assert_wiped::<aes16::AnyAesEnc>();
    assert_wiped::<aes16::AnyAesDec>();
}

#[test]
fn one_type_takes_a_key_of_each_length() {
    use aes16::{AnyAes, AnyAesDec, AnyAesEnc};

    // FIPS 197, appendix C.
    let plaintext = hex!("00112233445566778899aabbccddeeff");
    for length in 0..=40 {
        let key = Vec::from_iter(0..length);
        let ciphertext = match length {
            16 => hex!("69c4e0d86a7b0430d8cdb78070b4c55a"),
            24 => hex!("dda97ca4864cdfe06eaf70a0ec0d7191"),
            32 => hex!("8ea2b7ca516745bfeafc49904b496089"),
            _ => {
                assert!(AnyAes::new_from_slice(&key).is_err());
                continue;
            }
        };
        let (both, mut block) = (AnyAes::new_from_slice(&key).unwrap(), plaintext.into());
        AnyAesEnc::new_from_slice(&key)
            .unwrap()
            .encrypt_block(&mut block);
        assert_eq!(block, ciphertext);
        both.decrypt_block(&mut block);
        assert_eq!(block, plaintext);
        both.encrypt_block(&mut block);
        AnyAesDec::new_from_slice(&key)
            .unwrap()
            .decrypt_block(&mut block);
        assert_eq!(block, plaintext);
    }
}
