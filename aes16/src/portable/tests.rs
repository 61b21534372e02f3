//! The twins against RustCrypto's `aes`. On a host no public type runs them.

use cipher::{BlockCipherEncrypt, InOut, KeyInit};
use cipher16_asm::{Table, flash_table};
use proptest::prelude::*;

use super::{cache_safe, flash, on_the_fly, stored};
use crate::Block;
use crate::in_flash::round_keys::{expand, words};

fn after(input: Block, work: impl FnOnce(InOut<'_, '_, Block>)) -> Block {
    let mut output = Block::default();
    work((&input, &mut output).into());
    output
}

macro_rules! suite {
    ($suite:ident, $peer:ident, $key_bytes:literal, $round_keys:literal) => {
        mod $suite {
            use super::*;

            const K: usize = $key_bytes;
            const N: usize = $round_keys;

            fn expected(key: [u8; K], plaintext: Block) -> Block {
                after(plaintext, |block| aes::$peer::new(&key.into()).encrypt_block_inout(block))
            }

            proptest! {
                #![proptest_config(cipher16_vectors::seeded(64))]

                #[test]
                fn stored_keys(key: [u8; K], plaintext: [u8; 16]) {
                    let (plaintext, keys) = (plaintext.into(), stored::BothKeys::<K, N>::new(&key));
                    let ciphertext = expected(key, plaintext);
                    assert_eq!(after(plaintext, |block| keys.forwards().encrypt(block)), ciphertext);
                    assert_eq!(after(ciphertext, |block| keys.backwards().decrypt(block)), plaintext);
                }

                #[test]
                fn keys_with_their_tables(key: [u8; K], plaintext: [u8; 16]) {
                    let (plaintext, enc) = (plaintext.into(), cache_safe::EncryptKeys::<K, N>::new(&key));
                    let ciphertext = expected(key, plaintext);
                    assert_eq!(after(plaintext, |block| enc.forwards().encrypt(block)), ciphertext);
                    let both = cache_safe::BothKeys::from_encrypt_keys(&enc);
                    assert_eq!(after(ciphertext, |block| both.backwards().decrypt(block)), plaintext);
                }

                #[test]
                fn keys_on_the_fly(key: [u8; K], plaintext: [u8; 16]) {
                    let (plaintext, keys) = (plaintext.into(), on_the_fly::BothKeys::<K, N>::new(&key));
                    let ciphertext = expected(key, plaintext);
                    assert_eq!(after(plaintext, |block| keys.encrypt(block)), ciphertext);
                    assert_eq!(after(ciphertext, |block| keys.decrypt(block)), plaintext);
                }

                #[test]
                fn keys_in_flash(plaintext: [u8; 16]) {
                    const KEY: [u8; K] = *b"Any thirty-two bytes make a key.".first_chunk().unwrap();
                    flash_table! {
                        static KEYS: [u16; 16 * N] = {
                            let plain = expand::<K, N>(KEY);
                            words(&[flash::encrypt_form(plain, plain), flash::decrypt_form(plain, plain)])
                        };
                    }
                    let (plaintext, keys): (Block, &Table<_, _>) = (plaintext.into(), &KEYS);
                    let ciphertext = expected(KEY, plaintext);
                    assert_eq!(after(plaintext, |block| flash::forwards::<N, _>(keys).encrypt(block)), ciphertext);
                    assert_eq!(after(ciphertext, |block| flash::backwards::<N, _>(keys).decrypt(block)), plaintext);
                }
            }
        }
    };
}

suite!(aes128, Aes128, 16, 11);
suite!(aes192, Aes192, 24, 13);
suite!(aes256, Aes256, 32, 15);
