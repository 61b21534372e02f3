//! The block cipher and the mode against the designers' reference code, and their promises.

use aead::{AeadInOut, Error, KeyInit};
use cipher::consts::U16;
use cipher::{InOutBuf, TweakBlockCipherDecrypt, TweakBlockCipherEncrypt};
use cipher16_vectors::Record;
use proptest::collection::vec;
use proptest::prelude::*;
use scream16::{OnTheFly, Scream, Scream12, ScreamCipher, ScreamV2, Tae, V2, V3};

fn check_block<C>(record: &Record)
where
    C: KeyInit
        + TweakBlockCipherEncrypt<BlockSize = U16, TweakSize = U16>
        + TweakBlockCipherDecrypt,
{
    let cipher = C::new_from_slice(&record.bytes("Key")).unwrap();
    let [tweak, plaintext, ciphertext] =
        ["Tweak", "PT", "CT"].map(|field| record.bytes(field)[..].try_into().unwrap());
    let mut block = Default::default();
    cipher.encrypt_block_b2b(&tweak, &plaintext, &mut block);
    assert_eq!(block, ciphertext, "{}", record.origin);
    cipher.decrypt_block(&tweak, &mut block);
    assert_eq!(block, plaintext, "{}", record.origin);
}

fn check_mode<A: KeyInit + AeadInOut>(record: &Record) {
    let [key, nonce, header, plaintext, ciphertext, tag] =
        ["Key", "Nonce", "AD", "PT", "CT", "Tag"].map(|field| record.bytes(field));
    let (mode, origin) = (A::new_from_slice(&key).unwrap(), &record.origin);
    let (nonce, tag) = (nonce[..].try_into().unwrap(), tag[..].try_into().unwrap());

    let mut buffer = plaintext.clone();
    let sealed = mode.encrypt_inout_detached(nonce, &header, buffer[..].as_mut().into());
    assert_eq!(
        (sealed.as_ref(), &buffer),
        (Ok(tag), &ciphertext),
        "{origin}"
    );
    let opened = mode.decrypt_inout_detached(nonce, &header, buffer[..].as_mut().into(), tag);
    assert_eq!((opened, &buffer), (Ok(()), &plaintext), "{origin}");

    buffer.fill(0xee);
    let sealed = mode.encrypt_inout_detached(nonce, &header, apart(&plaintext, &mut buffer));
    assert_eq!(
        (sealed.as_ref(), &buffer),
        (Ok(tag), &ciphertext),
        "{origin}"
    );
    buffer.fill(0xee);
    let opened = mode.decrypt_inout_detached(nonce, &header, apart(&ciphertext, &mut buffer), tag);
    assert_eq!((opened, &buffer), (Ok(()), &plaintext), "{origin}");
}

fn apart<'a>(input: &'a [u8], output: &'a mut [u8]) -> InOutBuf<'a, 'a, u8> {
    InOutBuf::new(input, output).unwrap()
}

fn check_variant<V: scream16::Version, const STEPS: usize>(record: &Record) {
    if record.text("Kind") == Some("block") {
        check_block::<ScreamCipher<V, STEPS>>(record);
        check_block::<ScreamCipher<V, STEPS, OnTheFly>>(record);
    } else {
        check_mode::<Tae<ScreamCipher<V, STEPS>>>(record);
    }
}

fn check(record: &Record) {
    macro_rules! for_steps {
        ($($steps:literal)+) => {
            match (record.text("Version").unwrap(), record.text("Steps").unwrap()) {
                $(
                    ("2", stringify!($steps)) => check_variant::<V2, $steps>(record),
                    ("3", stringify!($steps)) => check_variant::<V3, $steps>(record),
                )+
                other => panic!("{}: no type for {other:?}", record.origin),
            }
        };
    }
    for_steps!(1 2 3 4 5 6 7 8 9 10 11 12 13 14);
}

#[test]
fn matches_the_shared_vectors() {
    cipher16_vectors::load("scream.txt").iter().for_each(check);
}

#[test]
fn matches_the_reference_code() {
    let records = cipher16_vectors::parse("reference.txt", include_str!("reference.txt"));
    records.iter().for_each(check);

    let [_, _, v3, v3_with_12_steps, v2] = &records[..] else {
        panic!("expected two blocks and three packets");
    };
    check_mode::<Scream>(v3);
    check_mode::<Scream12>(v3_with_12_steps);
    check_mode::<ScreamV2>(v2);
}

proptest! {
    #![proptest_config(cipher16_vectors::seeded(128))]

    #[test]
    fn any_flipped_bit_is_refused_and_no_plaintext_is_left(
        key: [u8; 16],
        mut nonce: [u8; 11],
        mut header in vec(any::<u8>(), 0..40),
        mut message in vec(any::<u8>(), 0..56),
        victim: prop::sample::Index,
        bit in 0..8,
    ) {
        let mode = Scream::new(&key.into());
        let mut tag = mode
            .encrypt_inout_detached(&nonce.into(), &header, message[..].as_mut().into())
            .unwrap();
        let parts: [&mut [u8]; 4] = [&mut nonce, &mut header, &mut message, &mut tag];
        let mut bytes: Vec<_> = parts.into_iter().flatten().collect();
        **victim.get_mut(&mut bytes) ^= 1_u8 << bit;

        let open = |buffer: InOutBuf<'_, '_, u8>| {
            mode.decrypt_inout_detached(&nonce.into(), &header, buffer, &tag)
        };
        let mut buffer = message.clone();
        prop_assert_eq!(open(buffer[..].as_mut().into()), Err(Error));
        prop_assert_eq!(&buffer, &message);
        prop_assert_eq!(open(apart(&message, &mut buffer)), Err(Error));
        prop_assert_eq!(buffer, vec![0; message.len()]);
    }
}

#[test]
fn debug_shows_no_key() {
    let cipher = ScreamCipher::<V3, 10>::new(&[0x5a; 16].into());
    assert_eq!(format!("{cipher:?}"), "ScreamCipher { .. }");
    assert_eq!(format!("{:?}", Scream::from(cipher)), "Tae { .. }");
}

#[cfg(feature = "zeroize")]
#[test]
#[expect(unsafe_code, reason = "only unsafe code can look at a dropped value")]
fn wipes_its_key_on_drop() {
    let mut storage = std::mem::MaybeUninit::new(Scream::new(&[0x5a; 16].into()));
    assert_eq!(size_of_val(&storage), 16);
    let key = storage.as_mut_ptr();
    // SAFETY: the mode is its 16 key bytes, and `storage` outlives the drop.
    unsafe {
        assert_eq!(key.cast::<[u8; 16]>().read(), [0x5a; 16]);
        key.drop_in_place();
        assert_eq!(key.cast::<[u8; 16]>().read(), [0; 16]);
    }
}
