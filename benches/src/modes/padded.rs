//! The subject for CBC with padding.

use core::marker::PhantomData;

use cbc::cipher::block_padding::Pkcs7;
use cipher::consts::U16;
use cipher::typenum::Unsigned;
use cipher::{
    BlockCipherDecrypt, BlockCipherEncrypt, BlockModeDecrypt, BlockModeEncrypt, InnerIvInit,
};
use cipher16_engine::block;

use crate::adapters::keyed;
use crate::{Keyed, Length, Packet, Shape, Subject, array};

/// The `cbc` crate with PKCS#7, there and back, as a message has no room to grow otherwise.
///
/// The message is all but the buffer's last 16 bytes. The tag is the last block of ciphertext, with the
/// length that decryption gives added to its first byte.
pub struct PaddedCbc<K>(PhantomData<K>);

impl<K: Keyed<Algorithm: BlockCipherEncrypt<BlockSize = U16> + BlockCipherDecrypt>> Subject
    for PaddedCbc<K>
{
    keyed!(Shape {
        header: Length::Exactly(0),
        decrypts: false,
        ..Shape::aead(K::KeySize::USIZE, 16, 16)
    });

    #[inline(always)]
    fn encrypt(cipher: &mut Self::State, packet: Packet<'_>) -> bool {
        let (buffer, iv) = (
            packet.message.into_out_with_copied_in(),
            array(packet.nonce),
        );
        let Some(length) = buffer.len().checked_sub(16) else {
            block::clear(packet.tag);
            return true;
        };
        let Ok(ciphertext) =
            cbc::Encryptor::inner_iv_init(&*cipher, iv).encrypt_padded::<Pkcs7>(buffer, length)
        else {
            return false;
        };
        let padded_length = ciphertext.len();
        block::copy(
            packet.tag,
            ciphertext.last_chunk::<16>().map_or(&[], |last| last),
        );
        let ciphertext = buffer.get_mut(..padded_length).unwrap_or_default();
        let plaintext =
            cbc::Decryptor::inner_iv_init(&*cipher, iv).decrypt_padded::<Pkcs7>(ciphertext);
        plaintext
            .map(|plaintext| packet.tag[0] ^= plaintext.len() as u8)
            .is_ok()
    }
}
