//! CCM* against CCM.

use ae_modes::{AeadInOut, CcmStar, KeyInit, TagLength, consts::*};
use proptest::prelude::*;

use crate::{Aes128, Packet, packets};

/// Checks one tag length against a CCM whose tag is at least as long.
fn check<Peer: AeadInOut<NonceSize = U13> + KeyInit>(packet: &Packet, length: TagLength) {
    let (ciphertext, expected) = packet.seal::<Peer>();
    let (ccm, nonce) = (
        packet.keyed::<CcmStar<Aes128>>(),
        packet.nonce::<Peer>().into(),
    );
    let (mut data, mut tag) = (packet.message.clone(), vec![0; length.bytes()]);
    ccm.seal(
        length,
        &nonce,
        &packet.header,
        (&mut data[..]).into(),
        &mut tag,
    )
    .unwrap();
    assert_eq!((&data, &tag[..]), (&ciphertext, &expected[..tag.len()]));

    let other_header = ccm.open(
        length,
        &nonce,
        b"another header",
        (&mut data.clone()[..]).into(),
        &tag,
    );
    assert_eq!(other_header.is_ok(), length == TagLength::Unauthenticated);
    ccm.open(length, &nonce, &packet.header, (&mut data[..]).into(), &tag)
        .unwrap();
    assert_eq!(data, packet.message);
}

proptest! {
    #![proptest_config(cipher16_vectors::seeded(64))]

    #[test]
    fn equals_ccm(packet in packets()) {
        type Peer<T> = ccm::Ccm<aes::Aes128, T, U13>;
        check::<Peer<U4>>(&packet, TagLength::Unauthenticated);
        check::<Peer<U4>>(&packet, TagLength::Mic32);
        check::<Peer<U8>>(&packet, TagLength::Mic64);
        check::<Peer<U16>>(&packet, TagLength::Mic128);
    }
}

#[test]
fn refuses_wrong_lengths_and_changes_nothing() {
    let ccm = CcmStar::<Aes128>::new(&[1; 16].into());
    for (length, message, tag) in [
        (TagLength::Mic64, 5, 0),
        (TagLength::Mic64, 5, 4),
        (TagLength::Unauthenticated, 5, 4),
        (TagLength::Unauthenticated, 0x1_0000, 0),
        (TagLength::Mic32, 0x1_0000, 4),
    ] {
        let (mut data, mut tag) = (vec![9; message], vec![9; tag]);
        assert!(
            ccm.seal(length, &[2; 13], b"", (&mut data[..]).into(), &mut tag)
                .is_err()
        );
        assert!(
            ccm.open(length, &[2; 13], b"", (&mut data[..]).into(), &tag)
                .is_err()
        );
        assert!(data.iter().chain(&tag).all(|&byte| byte == 9));
    }
}
