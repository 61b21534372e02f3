//! Hummingbird-2: known answers, and what its interface refuses.

mod common;

use cipher::InOutBuf;
use cipher16_vectors::{Record, load, parse, seeded};
use lightweight_ciphers::hummingbird2::{Error, Hummingbird2, Layout};
use proptest::prelude::*;

/// From the test bench of G. Ntakos's VHDL design.
const PUBLISHED: &str = "
    Key = 0123456789abcdeffedcba9876543210
    IV = 123456789abcdef0
    AD =
    PT = 00112233445566778899aabbccddeeff
    CT = 5bd1f8ad231420f4bab154c245293d38
    Tag = c4f674c0f64b21e73724dc76a66c3919

    Key = 00000000000000000000000000000000
    IV = 0000000000000000
    AD =
    PT = 0000
    CT = c4ef
    Tag = 78bf
";

const KEY: [u8; 16] = [common::KEY_BYTE; 16];
const IV: [u8; 8] = [1; 8];

/// Encrypts, and gives the tag.
fn seal<'i, 'o, const TAG: usize>(
    cipher: &Hummingbird2<TAG>,
    iv: &[u8; 8],
    header: &[u8],
    message: impl Into<InOutBuf<'i, 'o, u8>>,
) -> Result<[u8; TAG], Error> {
    let mut tag = [0; TAG];
    cipher.encrypt(iv, header, message, &mut tag).map(|()| tag)
}

fn check_with_tag<const TAG: usize>(record: &Record) {
    let [key, iv, mut plaintext, mut ciphertext, tag] =
        ["Key", "IV", "PT", "CT", "Tag"].map(|name| record.bytes(name));
    let (key, iv) = (key.try_into().unwrap(), iv.try_into().unwrap());
    let origin = &record.origin;

    let (layout, header) = if let Some(bits) = record.text("Bits") {
        let bits: usize = bits.parse().unwrap();
        plaintext.truncate(bits.div_ceil(8));
        ciphertext.truncate(bits.div_ceil(8));
        (Layout::bits(bits, 0), Vec::new())
    } else {
        let header = record.bytes("AD");
        (Layout::bytes(plaintext.len(), header.len()), header)
    };
    let cipher = Hummingbird2::<TAG>::with_layout(&key, layout.unwrap());

    let mut buffer = plaintext.clone();
    let computed = seal(&cipher, &iv, &header, &mut buffer[..]).unwrap();
    assert_eq!(buffer, ciphertext, "{origin}");
    if record.text("Authenticated") == Some("0") {
        // Such a tag says nothing of the field, which we always authenticate. It is the tag of the
        // `E(0)` that made the keystream.
        assert_ne!(computed[..], tag, "{origin}");
        let one_word = Hummingbird2::<TAG>::with_layout(&key, Layout::bytes(2, 0).unwrap());
        assert_eq!(
            seal(&one_word, &iv, &[], &mut [0; 2][..]).unwrap()[..],
            tag,
            "{origin}"
        );
    } else {
        assert_eq!(computed[..], tag, "{origin}");
    }
    assert_eq!(
        cipher.decrypt(&iv, &header, &mut buffer[..], &computed),
        Ok(()),
        "{origin}"
    );
    assert_eq!(buffer, plaintext, "{origin}");
}

fn check(record: &Record) {
    let by_tag_words = [
        check_with_tag::<2>,
        check_with_tag::<4>,
        check_with_tag::<6>,
        check_with_tag::<8>,
        check_with_tag::<10>,
        check_with_tag::<12>,
        check_with_tag::<14>,
        check_with_tag::<16>,
    ];
    by_tag_words[record.bytes("Tag").len() / 2 - 1](record);
}

fn cipher(layout: Result<Layout, Error>) -> Hummingbird2 {
    Hummingbird2::with_layout(&KEY, layout.unwrap())
}

#[test]
fn gives_the_published_answers() {
    parse("PUBLISHED", PUBLISHED).iter().for_each(check);
}

#[test]
fn passes_the_vector_file() {
    load("hummingbird2.txt").iter().for_each(check);
}

#[test]
fn refuses_odd_associated_data() {
    assert_eq!(Layout::bytes(4, 3), Err(Error::OddAssociatedData));
    assert_eq!(Layout::bits(4, 1), Err(Error::OddAssociatedData));
}

/// The forgery that a free choice of lengths would allow.
#[test]
fn refuses_a_moved_boundary() {
    let mut cipher = cipher(Layout::bytes(4, 2));
    let mut message = *b"aabb";
    let tag = seal(&cipher, &IV, b"cc", &mut message[..]).unwrap();
    let ciphertext = message;

    assert_eq!(
        cipher.decrypt(&IV, b"bbcc", &mut message[..2], &tag),
        Err(Error::WrongLength)
    );
    assert_eq!(
        seal(&cipher, &IV, b"cc", &mut message[..3]),
        Err(Error::WrongLength)
    );
    assert_eq!(
        seal(&cipher, &IV, b"", &mut message[..]),
        Err(Error::WrongLength)
    );
    assert_eq!(message, ciphertext);

    cipher.set_layout(Layout::bytes(2, 4).unwrap());
    assert_eq!(
        cipher.decrypt(&IV, b"bbcc", &mut message[..2], &tag),
        Ok(())
    );
}

#[test]
fn leaves_spare_bits_alone() {
    let cipher = cipher(Layout::bits(16 + 11, 0));
    let (mut clean, mut dirty) = ([1, 2, 3, 0x04], [1, 2, 3, 0xfc]);
    assert_eq!(
        seal(&cipher, &IV, &[], &mut clean[..]),
        seal(&cipher, &IV, &[], &mut dirty[..])
    );
    assert_eq!((clean[3] & 0xf8, clean[3] | 0xf8), (0, dirty[3]));
}

#[test]
fn keeps_its_key_to_itself() {
    common::assert_key_stays_hidden(cipher(Layout::bytes(4, 2)), KEY.len());
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn releases_only_genuine_plaintext(bits in 1..100_usize, flipped in 0..100_usize, bytes: [u8; 13], header: [u8; 4]) {
        let cipher = cipher(Layout::bits(bits, header.len()));
        let plaintext = &bytes[..bits.div_ceil(8)];
        let mut ciphertext = vec![0; plaintext.len()];
        let apart = InOutBuf::new(plaintext, &mut ciphertext).unwrap();
        let tag = seal(&cipher, &IV, &header, apart).unwrap();

        let mut output = vec![0xff; plaintext.len()];
        let apart = InOutBuf::new(&ciphertext, &mut output).unwrap();
        prop_assert_eq!(cipher.decrypt(&IV, &header, apart, &tag), Ok(()));
        prop_assert_eq!(&output, plaintext);

        ciphertext[flipped % bits / 8] ^= 1 << (flipped % bits % 8);
        let apart = InOutBuf::new(&ciphertext, &mut output).unwrap();
        prop_assert_eq!(cipher.decrypt(&IV, &header, apart, &tag), Err(Error::WrongTag));
        prop_assert!(output.iter().all(|&byte| byte == 0));

        let mut buffer = ciphertext.clone();
        prop_assert_eq!(cipher.decrypt(&IV, &header, &mut buffer[..], &tag), Err(Error::WrongTag));
        prop_assert_eq!(buffer, ciphertext);
    }
}
