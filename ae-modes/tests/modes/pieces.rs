//! The piecewise interface against the one-shot one.

use ae_modes::{
    AeadInOut, Ccm, Eax, Gcm, KeyInit, Ocb3,
    consts::*,
    pieces::{Piecewise, Prepared},
};
use proptest::{collection::vec, prelude::*};

use crate::{Aes128, Compact, Packet, Speck64, packets};

/// Pieces of these lengths, as far as the data goes, and then the rest.
pub(crate) fn cut<'a>(mut data: &'a [u8], lengths: &[usize]) -> impl Iterator<Item = &'a [u8]> {
    let lengths = lengths.iter().chain(&[usize::MAX]);
    lengths.map(move |&length| data.split_off(..length.min(data.len())).unwrap())
}

/// Checks the sealers and openers that two closures make.
macro_rules! assert_equals_one_shot {
    ($mode:ty, $packet:expr, $lengths:expr, |$output:ident| $sealer:expr, $opener:expr) => {{
        let (ciphertext, mut tag) = $packet.seal::<$mode>();
        let mut buffer = vec![0; 100];

        // Drained after every other piece, so that both ways are used.
        let (mut sent, $output) = (Vec::new(), &mut buffer[..]);
        let mut sealer = $sealer;
        for (index, piece) in cut(&$packet.message, $lengths).enumerate() {
            sealer.update(piece).unwrap();
            if index % 2 == 1 {
                sealer.drain(|bytes| sent.extend_from_slice(bytes));
            }
        }
        let (rest, our_tag) = sealer.finish().unwrap();
        assert_eq!(
            ([&sent, &*rest].concat(), &our_tag),
            (ciphertext.clone(), &tag)
        );

        for genuine in [true, false] {
            buffer.fill(0);
            let (mut stored, $output) = (Vec::new(), &mut buffer[..]);
            let mut opener = $opener;
            for (index, piece) in cut(&ciphertext, $lengths).enumerate() {
                opener.update(piece).unwrap();
                if index == 2 {
                    opener.drain_unverified(|bytes| stored.extend_from_slice(bytes));
                }
            }
            let opened = opener.finish(&tag).map(|rest| [&stored, &*rest].concat());
            assert_eq!(opened.ok().as_ref(), genuine.then_some(&$packet.message));
            assert!(genuine || buffer.iter().all(|&byte| byte == 0));
            tag[0] ^= 1;
        }
    }};
}

pub(crate) fn online<M: Piecewise + AeadInOut + KeyInit>(packet: &Packet, lengths: &[usize]) {
    let (mode, nonce) = (packet.keyed::<M>(), packet.nonce::<M>());
    let mut header = mode.header();
    cut(&packet.header, lengths).for_each(|piece| header.update(piece).unwrap());
    for prepared in [header.finish(), mode.prepare(&packet.header)] {
        assert_equals_one_shot!(
            M,
            packet,
            lengths,
            |output| prepared.sealer(&nonce, output),
            prepared.opener(&nonce, output)
        );
        whole_messages(&prepared, packet);
    }
}

fn whole_messages<M: Piecewise + AeadInOut + KeyInit>(prepared: &Prepared<'_, M>, packet: &Packet) {
    let (nonce, mut buffer) = (packet.nonce::<M>(), packet.message.clone());
    let tag = prepared
        .encrypt_inout_detached(&nonce, (&mut buffer[..]).into())
        .unwrap();
    assert_eq!((buffer.clone(), tag.clone()), packet.seal::<M>());
    let wrong = tag.clone().map(|byte| !byte);
    assert!(
        prepared
            .decrypt_inout_detached(&nonce, (&mut buffer[..]).into(), &wrong)
            .is_err()
    );
    prepared
        .decrypt_inout_detached(&nonce, (&mut buffer[..]).into(), &tag)
        .unwrap();
    assert_eq!(buffer, packet.message);
}

fn ccm<C: ae_modes::Engine<BlockSize = U16> + KeyInit>(packet: &Packet, lengths: &[usize]) {
    let ccm = packet.keyed::<Ccm<C, U8, U13>>();
    let start = || {
        let nonce = packet.nonce::<Ccm<C, U8, U13>>();
        let mut header = ccm
            .start(
                &nonce,
                packet.header.len() as u32,
                packet.message.len() as u32,
            )
            .unwrap();
        cut(&packet.header, lengths).for_each(|piece| header.update(piece).unwrap());
        header
    };
    assert_equals_one_shot!(Ccm<C, U8, U13>, packet, lengths, |output| start().sealer(output).unwrap(), start().opener(output).unwrap());
}

proptest! {
    #![proptest_config(cipher16_vectors::seeded(96))]

    #[test]
    fn any_pieces_equal_one_shot(packet in packets(), lengths in vec(0..40_usize, 0..7)) {
        ccm::<Aes128>(&packet, &lengths);
        ccm::<Compact>(&packet, &lengths);
        online::<Gcm<Aes128>>(&packet, &lengths);
        online::<Gcm<Compact, U5>>(&packet, &lengths);
        online::<Ocb3<Aes128>>(&packet, &lengths);
        online::<Eax<Aes128>>(&packet, &lengths);
        online::<Eax<Speck64>>(&packet, &lengths);
    }
}

#[test]
fn a_piece_that_does_not_fit_is_ignored() {
    let packet = Packet::with_lengths(0, 20);
    let (gcm, mut buffer) = (packet.keyed::<Gcm<Aes128>>(), [0; 20]);
    let mut sealer = gcm
        .prepare(b"")
        .sealer(&packet.nonce::<Gcm<Aes128>>(), &mut buffer);
    sealer.update(&packet.message[..7]).unwrap();
    assert!(sealer.update(&[0; 14]).is_err());
    sealer.update(&packet.message[7..]).unwrap();
    let (ciphertext, tag) = sealer.finish().unwrap();
    assert_eq!((ciphertext.to_vec(), tag), packet.seal::<Gcm<Aes128>>());
}

#[test]
fn an_abandoned_opener_clears_only_what_it_wrote() {
    let (ocb, mut buffer) = (Ocb3::<Aes128>::new(&[1; 16].into()), [7; 40]);
    ocb.prepare(b"")
        .opener(&[2; 12].into(), &mut buffer)
        .update(&[3; 37])
        .unwrap();
    assert_eq!((&buffer[..37], &buffer[37..]), (&[0; 37][..], &[7; 3][..]));
}

#[test]
fn nothing_that_was_drained_stays_in_the_buffer() {
    let packet = Packet::with_lengths(0, 75);
    let (gcm, mut buffer) = (packet.keyed::<Gcm<Aes128>>(), [7; 80]);
    let (ciphertext, tag) = packet.seal::<Gcm<Aes128>>();
    let mut opener = gcm
        .prepare(b"")
        .opener(&packet.nonce::<Gcm<Aes128>>(), &mut buffer);
    opener.update(&ciphertext[..70]).unwrap();
    opener.drain_unverified(|bytes| assert_eq!(bytes, &packet.message[..64]));
    opener.update(&ciphertext[70..]).unwrap();
    assert_eq!(opener.finish(&tag).unwrap(), &packet.message[64..]);
    assert_eq!(
        (&buffer[11..70], &buffer[70..]),
        (&[0; 59][..], &[7; 10][..])
    );
}

#[test]
fn ccm_holds_pieces_to_the_announced_lengths() {
    let (ccm, mut buffer) = (Ccm::<Aes128, U8, U13>::new(&[1; 16].into()), [0; 32]);
    let start = |piece: &[u8]| {
        let mut header = ccm.start(&[2; 13].into(), 3, 5).unwrap();
        assert!(header.update(b"long").is_err());
        header.update(piece).unwrap();
        header
    };
    assert!(start(b"ab").sealer(&mut buffer).is_err());
    assert!(start(b"ab").opener(&mut buffer).is_err());

    let mut sealer = start(b"abc").sealer(&mut buffer).unwrap();
    assert!(sealer.update(b"sixsix").is_err());
    sealer.update(b"four").unwrap();
    assert!(sealer.finish().is_err());
    assert_eq!(buffer, [0; 32]);
}
