//! Agreement with RustCrypto's AEADs.

use ae_modes::{AeadInOut, Ccm, Eax, Foreign, Gcm, KeyInit, Ocb3, SmallGcm, consts::*};
use aes_gcm::AesGcm;
use cipher::{BlockCipherDecrypt, BlockCipherEncrypt, KeyIvInit, StreamCipher};
use cmac::Mac;
use proptest::prelude::*;

use crate::{Aes128, Aes256, Compact, Packet, Speck64, packets};

type Theirs = aes::Aes128;

fn agree<Ours: AeadInOut + KeyInit, Peer: AeadInOut + KeyInit>(packet: &Packet) {
    let (ciphertext, tag) = packet.seal::<Peer>();
    packet.assert_sealed_as::<Ours>(&ciphertext, &tag, std::any::type_name::<Ours>());
}

proptest! {
    #![proptest_config(cipher16_vectors::seeded(96))]

    #[test]
    fn ccm(packet in packets()) {
        macro_rules! sizes {
            ($($tag:ty, $nonce:ty;)+) => {$(
                agree::<Ccm<Aes128, $tag, $nonce>, ccm::Ccm<Theirs, $tag, $nonce>>(&packet);
            )+};
        }
        sizes!(U4, U13; U6, U12; U8, U11; U10, U10; U12, U9; U14, U8; U16, U7;);
        agree::<Ccm<Compact, U8, U13>, ccm::Ccm<Theirs, U8, U13>>(&packet);
        agree::<Ccm<Aes256, U8, U13>, ccm::Ccm<aes::Aes256, U8, U13>>(&packet);
    }

    #[test]
    fn gcm(packet in packets()) {
        agree::<Gcm<Aes128>, AesGcm<Theirs, U12>>(&packet);
        agree::<SmallGcm<Aes128>, AesGcm<Theirs, U12>>(&packet);
        agree::<Gcm<Foreign<aes::Aes192>, U7, U12>, AesGcm<aes::Aes192, U7, U12>>(&packet);
        agree::<Gcm<Aes256, U33, U15>, AesGcm<aes::Aes256, U33, U15>>(&packet);
    }

    #[test]
    fn ocb3(packet in packets()) {
        agree::<Ocb3<Aes128>, ocb3::Ocb3<Theirs>>(&packet);
        agree::<Ocb3<Aes128, U15, U8>, ocb3::Ocb3<Theirs, U15, U8>>(&packet);
        agree::<Ocb3<Aes256, U6, U13>, ocb3::Ocb3<aes::Aes256, U6, U13>>(&packet);
    }

    #[test]
    fn eax(packet in packets()) {
        agree::<Eax<Aes128>, eax::Eax<Theirs>>(&packet);
        agree::<Eax<Aes256, U16, U5>, eax::Eax<aes::Aes256, U5>>(&packet);
    }

    /// The `eax` crate takes neither 8-byte blocks nor this nonce, so EAX is built from its parts.
    #[test]
    fn eax_over_short_blocks(packet in packets()) {
        type Speck = speck_cipher::Speck64_128;
        let omac = |domain: u64, data: &[u8]| {
            let cmac = packet.keyed::<cmac::Cmac<Speck>>().chain_update(domain.to_be_bytes());
            u64::from_be_bytes(cmac.chain_update(data).finalize().into_bytes().into())
        };
        let counter = omac(0, &packet.nonce[..11]);
        let mut ciphertext = packet.message.clone();
        ctr::Ctr64BE::<Speck>::new_from_slices(&packet.key[..16], &counter.to_be_bytes())
            .unwrap()
            .apply_keystream(&mut ciphertext);
        let tag = counter ^ omac(1, &packet.header) ^ omac(2, &ciphertext);
        packet.assert_sealed_as::<Eax<Speck64, U11>>(&ciphertext, &tag.to_be_bytes(), "Speck");
    }
}

#[test]
fn ccm_at_the_edges_of_its_length_fields() {
    for (header, message) in [(0xFEFF, 0xFFFF), (0xFF00, 0), (0x1_0000, 1)] {
        let packet = Packet::with_lengths(header, message);
        agree::<Ccm<Aes128, U8, U13>, ccm::Ccm<Theirs, U8, U13>>(&packet);
    }
    agree::<Ccm<Aes128, U8, U12>, ccm::Ccm<Theirs, U8, U12>>(&Packet::with_lengths(0, 0x1_0001));
}

#[test]
fn ocb3_beyond_its_table() {
    let packet = Packet::with_lengths(16 * 4097, 16 * 8193 + 5);
    agree::<Ocb3<Aes128>, ocb3::Ocb3<Theirs>>(&packet);
}

#[test]
fn gcm_wraps_a_hashed_counter_in_32_bits() {
    // Solves J0 = nonce·H² + 128·H for a counter that is about to wrap.
    fn multiply(mut a: u128, b: u128) -> u128 {
        (0..128).rev().fold(0, |product, bit| {
            let term = a * (b >> bit & 1);
            a = (a >> 1) ^ ((a & 1) * (0xE1 << 120));
            product ^ term
        })
    }
    let mut packet = Packet::with_lengths(0, 80);
    let aes = packet.keyed::<Theirs>();
    let mut h = [0; 16].into();
    aes.encrypt_block(&mut h);
    let h = u128::from_be_bytes(h.into());
    let inverse = (0..127).fold(1 << 127, |power, _| {
        let odd = multiply(power, h);
        multiply(odd, odd)
    });
    let j0 = 0x1234_FFFF_FFFD;
    packet.nonce = multiply(multiply(j0, inverse) ^ 128, inverse)
        .to_be_bytes()
        .into();
    agree::<Gcm<Aes128, U16>, AesGcm<Theirs, U16>>(&packet);

    let (ciphertext, _) = packet.seal::<Gcm<Aes128, U16>>();
    let mut third = aes::Block::from_fn(|i| ciphertext[32 + i] ^ packet.message[32 + i]);
    aes.decrypt_block(&mut third);
    assert_eq!(u128::from_be_bytes(third.into()), 0x1234_0000_0000);
}
