//! SGCM against a model in big integers.

use ae_modes::{Engine, KeyInit, Sgcm, SgcmMpy32, consts::*};
use num_bigint::BigUint;
use proptest::{collection::vec, prelude::*, sample::Index};

use crate::{Aes128, Packet, packets};

/// `E(x) = x ^ key`, which lets a test choose H.
struct Xor(cipher::Key<Self>);

cipher16_engine::block_cipher!([] Xor, "Xor", key: U16, block: U16);
cipher16_engine::block_encrypt!([] Xor, |xor, mut block| block.xor_in2out(&xor.0));

impl KeyInit for Xor {
    fn new(key: &cipher::Key<Self>) -> Self {
        Self(*key)
    }
}

impl Engine for Xor {}

fn model<C: Engine<BlockSize = U16> + KeyInit>(
    packet: &Packet,
    nonce: &[u8],
) -> (Vec<u8>, [u8; 16]) {
    let cipher = packet.keyed::<C>();
    let encrypt = |block: u128| {
        let mut block = block.to_be_bytes().into();
        cipher.encrypt_block(&mut block);
        <[u8; 16]>::from(block)
    };
    let prime = (BigUint::from(1_u8) << 128) + 12451_u16;
    let h = BigUint::from_bytes_le(&encrypt(0)) + 2_u8;
    let hash = |first: &[u8], second: &[u8]| {
        let lengths = [first, second].map(|data| (8 * data.len() as u64).to_be_bytes());
        let blocks = [first, second, lengths.as_flattened()]
            .into_iter()
            .flat_map(|data| data.chunks(16));
        let sum = blocks.fold(BigUint::ZERO, |sum, block| {
            (sum + BigUint::from_bytes_le(block)) * &h % &prime
        });
        u128::try_from(sum % (BigUint::from(1_u8) << 128))
            .unwrap()
            .to_le_bytes()
    };

    let j0 = u128::from_be_bytes(match nonce.len() {
        12 => [nonce, &[0, 0, 0, 1]].concat().try_into().unwrap(),
        _ => hash(&[], nonce),
    });
    let keystream =
        (1..).flat_map(|i| encrypt((j0 >> 32 << 32) | u128::from((j0 as u32).wrapping_add(i))));
    let ciphertext: Vec<u8> = packet
        .message
        .iter()
        .zip(keystream)
        .map(|(a, b)| a ^ b)
        .collect();
    let tag =
        u128::from_le_bytes(hash(&packet.header, &ciphertext)) ^ u128::from_le_bytes(encrypt(j0));
    (ciphertext, tag.to_le_bytes())
}

proptest! {
    #![proptest_config(cipher16_vectors::seeded(32))]

    #[test]
    fn equals_the_model(packet in packets()) {
        let (ciphertext, tag) = model::<Aes128>(&packet, &packet.nonce[..12]);
        packet.assert_sealed_as::<Sgcm<Aes128>>(&ciphertext, &tag, "Sgcm");
        packet.assert_sealed_as::<SgcmMpy32<Aes128>>(&ciphertext, &tag, "SgcmMpy32");
        let (ciphertext, tag) = model::<Aes128>(&packet, &packet.nonce[..20]);
        packet.assert_sealed_as::<Sgcm<Aes128, U20, U12>>(&ciphertext, &tag[..12], "long nonce");
    }

    #[test]
    fn has_the_habits_of_gcm(packet in packets(), lengths in vec(0..40_usize, 0..4), place in any::<Index>()) {
        crate::pieces::online::<Sgcm<Aes128>>(&packet, &lengths);
        crate::refusals::refuses_a_flipped_bit::<Sgcm<Aes128>>(&packet, place);
    }
}

#[test]
fn equals_the_model_where_numbers_have_129_bits() {
    let edges = [0, 1, 2, 12450, 12451, 1 << 127, !12451, !2, !1, !0].map(u128::to_le_bytes);
    for key in edges {
        for first in edges {
            for second in [[0; 16], [0xFF; 16]] {
                let packet = Packet {
                    key: key.into(),
                    nonce: vec![0; 12],
                    header: [first, second].concat(),
                    message: vec![],
                };
                let (ciphertext, tag) = model::<Xor>(&packet, &packet.nonce);
                packet.assert_sealed_as::<Sgcm<Xor>>(&ciphertext, &tag, &format!("{packet:?}"));
            }
        }
    }
}
