//! CBC with the padding of PKCS#7.

use core::ffi::c_int;

use ae_modes::consts::U16;
use cipher::{Array, BlockCipherDecrypt, BlockModeDecrypt, BlockModeEncrypt, InnerIvInit};
use cipher16_engine::{Block, block};

use crate::arguments::{array, blocks, bytes_mut};
use crate::ciphers::*;
use crate::context::Context;
use crate::status::{C16_FORGED, C16_OK};

macro_rules! padded {
    ($kind:tt $cipher:ident $inverse:ident $($others:tt)+) => {
        functions! {
            $kind
            /// CBC with PKCS#7, as OpenSSL's aes-128-cbc and Java's AES/CBC/PKCS5Padding: pads the first len bytes of data and
            /// encrypts them. data has capacity bytes, and needs C16_PKCS7_LEN(len), which it writes to padded_len.
            /// iv must be unpredictable. IT AUTHENTICATES NOTHING.
            ["[[iv;16]]"]
            fn cbc_encrypt_pkcs7(
                aes: *const $cipher, iv: *const u8, data: *mut u8, len: usize, capacity: usize, padded_len: *mut usize,
            ) {
                // SAFETY: the header's rules for pointers.
                let (aes, iv, data, padded_len) = unsafe {
                    (checked!($cipher::ready(aes)), checked!(array(iv)), checked!(bytes_mut(data, capacity)), checked!(padded_len.as_mut()))
                };
                let blocks = checked!(pad(data, len));
                *padded_len = size_of_val(blocks);
                cbc::Encryptor::inner_iv_init(aes, iv).encrypt_blocks(blocks);
                C16_OK
            }

            /// Decrypts it, and writes the length without the padding to plain_len. Returns C16_FORGED if the padding is wrong,
            /// which it checks in constant time. WHOEVER LEARNS THAT VERDICT ON THEIR OWN MESSAGES CAN DECRYPT YOURS, so first
            /// verify a MAC over iv and data, under another key.
            ["[[iv;16]]"]
            fn cbc_decrypt_pkcs7(aes: *const $inverse, iv: *const u8, data: *mut u8, len: usize, plain_len: *mut usize) {
                // SAFETY: the header's rules for pointers.
                unsafe {
                    let aes = checked!($inverse::ready_to_decrypt(aes));
                    decrypt(aes, checked!(array(iv)), checked!(blocks(data, len)), checked!(plain_len.as_mut()))
                }
            }
        }
    };
}

for_each_cipher!(padded);

/// The blocks of a message with its padding, if the buffer has room for them.
#[inline(always)]
fn pad(buffer: &mut [u8], length: usize) -> Option<&mut [Array<u8, U16>]> {
    let padded = buffer.get_mut(..=length | 15)?;
    let padding = padded.get_mut(length..)?;
    padding.fill(padding.len() as u8);
    Some(Array::slice_as_chunks_mut(padded).0)
}

/// The last block goes first, in a copy, so that wrong padding leaves the ciphertext.
#[inline(always)]
fn decrypt(
    aes: &impl BlockCipherDecrypt<BlockSize = U16>,
    iv: &Array<u8, U16>,
    blocks: &mut [Array<u8, U16>],
    plain_length: &mut usize,
) -> c_int {
    let length = size_of_val(blocks);
    let (last, others) = checked!(blocks.split_last_mut());
    let mut plain = block::load(last);
    aes.decrypt_block(&mut plain.0);
    block::xor(&mut plain.0, others.last().unwrap_or(iv));
    let Some(padding) = padding_length(&plain) else {
        return C16_FORGED;
    };
    *plain_length = length - padding;
    block::copy(last, &plain.0);
    cbc::Decryptor::inner_iv_init(aes, iv).decrypt_blocks(others);
    C16_OK
}

/// Pads a copy of the block by its last byte, and compares the two as tags are. No branch depends on a byte.
#[inline(never)]
fn padding_length(last: &Block<U16>) -> Option<usize> {
    // A byte that is not 1 to 16 differs from this.
    let length = (last.0[15].wrapping_sub(1) & 15) + 1;
    let mut padded = block::duplicate(last);
    for (bytes_after, byte) in (0_u16..).zip(padded.0.iter_mut().rev()) {
        // Hidden, or the compiler would make a branch of the mask.
        let [is_padding, _] =
            core::hint::black_box(bytes_after.wrapping_sub(length.into())).to_be_bytes();
        *byte ^= (*byte ^ length) & is_padding;
    }
    block::equal(&padded.0, &last.0).then_some(length.into())
}
