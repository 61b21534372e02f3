//! Published answers, and seeded comparisons with RustCrypto's `sha2`, `hmac` and `hkdf`.

use cipher16_vectors::seeded;
use hex_literal::hex;
use proptest::collection::vec;
use proptest::prelude::*;
use sha256_16::{Digest, HkdfSha256, HmacSha256, KeyInit, Mac, OutputTooLong, Sha256};

fn bytes(longest: usize) -> impl Strategy<Value = Vec<u8>> {
    vec(any::<u8>(), 0..=longest)
}

fn tag<M: KeyInit + Mac>(key: &[u8], message: &[u8]) -> Vec<u8> {
    let mac = M::new_from_slice(key).unwrap().chain_update(message);
    mac.finalize().into_bytes().to_vec()
}

#[test]
fn nists_examples() {
    let abc = hex!("ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
    assert_eq!(Sha256::digest("abc"), abc);
    let million = hex!("cdc76e5c9914fb9281a1c7e284d73e67f1809a48a497200e046d39ccc7112cd0");
    assert_eq!(Sha256::digest(vec![b'a'; 1_000_000]), million);
}

/// The length carries into its third byte at 8 KiB, and into its fourth at 2 MiB.
#[test]
fn every_short_length_and_each_carry_of_the_length() {
    let data = Vec::from_iter((0..(2 << 20) + 60).map(|index| (index % 251) as u8));
    for length in (0..=200).chain(8120..=8260).chain([data.len()]) {
        let data = &data[..length];
        assert_eq!(Sha256::digest(data), sha2::Sha256::digest(data), "{length}");
    }
}

#[test]
fn hmac_takes_a_key_of_every_length() {
    let (key, mut reused) = (Vec::from_iter(1..=130), HmacSha256::with_key(b"old"));
    for key in (0..=key.len()).map(|length| &key[..length]) {
        let expected = tag::<hmac::Hmac<sha2::Sha256>>(key, b"message");
        assert_eq!(tag::<HmacSha256>(key, b"message"), expected);
        reused.update(b"forgotten");
        reused.rekey(key);
        reused.update(b"message");
        assert_eq!(reused.tag_and_reset()[..], expected);
    }
}

#[test]
fn a_tag_has_four_to_32_bytes_and_every_bit_counts() {
    let mut genuine = tag::<HmacSha256>(b"key", b"message");
    genuine.push(0);
    let mut hmac = HmacSha256::with_key(b"key");
    let mut accepts = |tag: &[u8]| {
        hmac.update(b"message");
        hmac.verify_and_reset(tag).is_ok()
    };
    for length in 0..=33 {
        assert_eq!(accepts(&genuine[..length]), (4..=32).contains(&length));
    }
    for bit in 0..256 {
        let mut forged = genuine[..32].to_vec();
        forged[bit / 8] ^= 1 << (bit % 8);
        assert!(!accepts(&forged));
    }
}

#[test]
fn hkdf_gives_its_longest_output_and_refuses_more() {
    let mut ours = HkdfSha256::new(b"salt", b"secret");
    let mut output = vec![7; HkdfSha256::LONGEST_OUTPUT + 1];
    assert_eq!(ours.expand(&[], &mut output), Err(OutputTooLong));
    assert!(output.iter().all(|&byte| byte == 7));

    output.pop();
    let mut expected = output.clone();
    let theirs = hkdf::Hkdf::<sha2::Sha256>::new(Some(b"salt"), b"secret");
    theirs.expand(&[], &mut expected).unwrap();
    ours.expand(&[], &mut output).unwrap();
    assert_eq!(output, expected);
}

#[test]
fn debug_shows_no_secret() {
    let sha = Sha256::new_with_prefix(b"secret");
    let (hmac, hkdf) = (HmacSha256::with_key(b"key"), HkdfSha256::from_prk(&[1; 32]));
    assert_eq!(
        format!("{sha:?} {hmac:?} {hkdf:?}"),
        "Sha256 { .. } HmacSha256 { .. } HkdfSha256 { .. }"
    );
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn messages_in_pieces_agree_with_sha2(messages in vec(vec(bytes(150), 0..5), 3)) {
        let mut sha = Sha256::new_with_prefix(b"forgotten");
        Digest::reset(&mut sha);
        for pieces in messages {
            pieces.iter().for_each(|piece| Digest::update(&mut sha, piece));
            let expected = sha2::Sha256::digest(pieces.concat());
            assert_eq!(sha.clone().finalize(), expected);
            assert_eq!(sha.finalize_reset(), expected);
        }
    }

    #[test]
    fn hmac_agrees_with_its_crate(key in bytes(140), messages in vec(bytes(200), 2)) {
        let mut ours = HmacSha256::with_key(&key).chain_update(b"forgotten");
        Mac::reset(&mut ours);
        for message in messages {
            let expected = tag::<hmac::Hmac<sha2::Sha256>>(&key, &message);
            ours.update(&message);
            assert_eq!(ours.finalize_reset().into_bytes()[..], expected);
            assert_eq!(tag::<hmac::Hmac<Sha256>>(&key, &message), expected);
            assert_eq!(tag::<hmac::SimpleHmac<Sha256>>(&key, &message), expected);
        }
    }

    #[test]
    fn hkdf_agrees_with_its_crate(
        (salt, secret) in (bytes(80), bytes(80)),
        info in vec(bytes(40), 0..4),
        length in 0..100_usize,
    ) {
        let (mut expected, mut output) = (vec![0; length], vec![0; length]);
        let (key, theirs) = hkdf::Hkdf::<sha2::Sha256>::extract(Some(&salt), &secret);
        theirs.expand(&info.concat(), &mut expected).unwrap();

        let over_ours = hkdf::Hkdf::<Sha256>::new(Some(&salt), &secret);
        over_ours.expand(&info.concat(), &mut output).unwrap();
        assert_eq!(output, expected);

        let info = Vec::from_iter(info.iter().map(Vec::as_slice));
        let mut reused = HkdfSha256::new(b"old", b"old");
        reused.extract(&salt, &secret);
        for mut ours in [HkdfSha256::new(&salt, &secret), HkdfSha256::from_prk(&key.0), reused] {
            ours.expand(&[b"another key"], &mut output).unwrap();
            ours.expand(&info, &mut output).unwrap();
            assert_eq!(output, expected);
        }
    }
}
