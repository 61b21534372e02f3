//! CTR, CBC and single blocks.

use ae_modes::{Ctr, consts::U16};
use cipher::{
    BlockCipherDecrypt, BlockCipherEncrypt, BlockModeDecrypt, BlockModeEncrypt, InnerIvInit,
    StreamCipher,
};

use crate::arguments::{array, array_mut, blocks, bytes_mut};
use crate::ciphers::*;
use crate::context::Context;
use crate::status::C16_OK;

macro_rules! modes {
    ($kind:tt $cipher:ident $inverse:ident $($others:tt)+) => {
        functions! {
            $kind
            /// CTR (SP 800-38A): encrypts or decrypts data. iv is the first counter block, all of which counts, as in
            /// OpenSSL. No counter block may repeat under a key. IT AUTHENTICATES NOTHING.
            /// EACH CALL STARTS AT iv AGAIN, so for a message in pieces take c16_ctr_start.
            ["[[iv;16]]"]
            fn ctr(aes: *const $cipher, iv: *const u8, data: *mut u8, len: usize) {
                // SAFETY: the header's rules for pointers.
                let (aes, iv, data) = unsafe { (checked!($cipher::ready(aes)), checked!(array(iv)), checked!(bytes_mut(data, len))) };
                Ctr::<_, U16>::inner_iv_init(aes, iv).unchecked_apply_keystream(data);
                C16_OK
            }

            /// CBC (SP 800-38A): encrypts data, whose length is a multiple of 16. No padding is added. iv must be
            /// unpredictable. IT AUTHENTICATES NOTHING. To go on with a message, give a copy of its last 16 encrypted bytes as iv.
            ["[[iv;16]]"]
            fn cbc_encrypt(aes: *const $cipher, iv: *const u8, data: *mut u8, len: usize) {
                // SAFETY: the header's rules for pointers.
                let (aes, iv, blocks) = unsafe { (checked!($cipher::ready(aes)), checked!(array(iv)), checked!(blocks(data, len))) };
                cbc::Encryptor::inner_iv_init(aes, iv).encrypt_blocks(blocks);
                C16_OK
            }

            /// Decrypts it. No padding is removed.
            ["[[iv;16]]"]
            fn cbc_decrypt(aes: *const $inverse, iv: *const u8, data: *mut u8, len: usize) {
                // SAFETY: the header's rules for pointers.
                let (aes, iv, blocks) = unsafe { (checked!($inverse::ready_to_decrypt(aes)), checked!(array(iv)), checked!(blocks(data, len))) };
                cbc::Decryptor::inner_iv_init(aes, iv).decrypt_blocks(blocks);
                C16_OK
            }

            /// Encrypts one block. By itself that protects no message.
            ["[[block;16]]"]
            fn encrypt_block(aes: *const $cipher, block: *mut u8) {
                // SAFETY: the header's rules for pointers.
                unsafe { checked!($cipher::ready(aes)).encrypt_block(checked!(array_mut(block))) };
                C16_OK
            }

            /// Decrypts one block.
            ["[[block;16]]"]
            fn decrypt_block(aes: *const $inverse, block: *mut u8) {
                // SAFETY: the header's rules for pointers.
                unsafe { checked!($inverse::ready_to_decrypt(aes)).decrypt_block(checked!(array_mut(block))) };
                C16_OK
            }
        }
    };
}

for_each_cipher!(modes);
