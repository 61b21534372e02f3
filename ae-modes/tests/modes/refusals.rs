//! What a failed call leaves in the buffer.

use ae_modes::{AeadInOut, Ccm, Eax, Gcm, KeyInit, Ocb3, SmallGcm, consts::*};
use cipher::InOutBuf;
use proptest::{prelude::*, sample::Index};

use crate::{Aes128, Compact, Packet, Speck64, packets};

pub(crate) fn refuses_a_flipped_bit<A: AeadInOut + KeyInit>(packet: &Packet, place: Index) {
    let aead = packet.keyed::<A>();
    for field in 0..4 {
        let (mut ciphertext, mut tag) = packet.seal::<A>();
        let (mut nonce, mut header) = (packet.nonce::<A>(), packet.header.clone());
        let target = &mut [&mut nonce[..], &mut header, &mut ciphertext, &mut tag][field];
        if target.is_empty() {
            continue;
        }
        let bit = place.index(8 * target.len());
        target[bit / 8] ^= 1 << (bit % 8);

        let mut buffer = ciphertext.clone();
        assert!(
            aead.decrypt_inout_detached(&nonce, &header, (&mut buffer[..]).into(), &tag)
                .is_err()
        );
        assert_eq!(buffer, ciphertext);

        buffer.fill(0xEE);
        let apart = InOutBuf::new(&ciphertext, &mut buffer).unwrap();
        assert!(
            aead.decrypt_inout_detached(&nonce, &header, apart, &tag)
                .is_err()
        );
        assert_eq!(buffer, vec![0; ciphertext.len()]);
    }
}

proptest! {
    #![proptest_config(cipher16_vectors::seeded(64))]

    #[test]
    fn a_flipped_bit_leaves_no_plaintext(packet in packets(), place in any::<Index>()) {
        refuses_a_flipped_bit::<Ccm<Aes128, U8, U13>>(&packet, place);
        refuses_a_flipped_bit::<Ccm<Compact, U16, U7>>(&packet, place);
        refuses_a_flipped_bit::<Gcm<Aes128>>(&packet, place);
        refuses_a_flipped_bit::<SmallGcm<Aes128, U8, U12>>(&packet, place);
        refuses_a_flipped_bit::<Ocb3<Aes128>>(&packet, place);
        refuses_a_flipped_bit::<Eax<Aes128>>(&packet, place);
        refuses_a_flipped_bit::<Eax<Speck64>>(&packet, place);
    }
}

#[test]
fn ccm_refuses_a_long_message_before_it_writes() {
    let ccm = Ccm::<Aes128, U8, U13>::new(&[1; 16].into());
    let (nonce, input, mut output) = ([2; 13].into(), vec![3; 0x1_0000], vec![4; 0x1_0000]);
    assert!(
        ccm.encrypt_inout_detached(&nonce, b"", (&mut output[..]).into())
            .is_err()
    );
    let apart = InOutBuf::new(&input, &mut output).unwrap();
    assert!(
        ccm.decrypt_inout_detached(&nonce, b"", apart, &[5; 8].into())
            .is_err()
    );
    assert!(output.iter().all(|&byte| byte == 4));
    assert!(ccm.start(&nonce, 0, 0x1_0000).is_err());
}
