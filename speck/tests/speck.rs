//! Every type against published answers and against the `speck-cipher` crate.

use cipher::typenum::Unsigned;
use cipher::{Block, BlockCipherDecrypt, BlockCipherEncrypt, InOutBuf, KeyInit};
use hex_literal::hex;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::TestRunner;

trait Cipher: KeyInit + BlockCipherEncrypt + BlockCipherDecrypt {}
impl<C: KeyInit + BlockCipherEncrypt + BlockCipherDecrypt> Cipher for C {}

/// Both directions, in place and apart.
fn check<C: Cipher>(key: &[u8], plaintext: &[u8], ciphertext: &[u8], origin: &str) {
    let cipher = C::new_from_slice(key).unwrap();
    let mut block = Block::<C>::try_from(plaintext).unwrap();
    let mut apart = Block::<C>::default();

    cipher.encrypt_block_b2b(&block, &mut apart);
    cipher.encrypt_block(&mut block);
    assert_eq!([&block[..], &apart[..]], [ciphertext; 2], "{origin}");

    cipher.decrypt_block_b2b(&block, &mut apart);
    cipher.decrypt_block(&mut block);
    assert_eq!([&block[..], &apart[..]], [plaintext; 2], "{origin}");
}

fn check_shared_vectors<C: Cipher>() {
    let mut records = cipher16_vectors::load("speck.txt");
    let file_is_absent = records.is_empty();
    records.retain(|record| {
        record.bytes("Key").len() == C::KeySize::USIZE
            && record.bytes("Plaintext").len() == C::BlockSize::USIZE
    });
    assert!(file_is_absent || !records.is_empty());
    for record in records {
        let [key, plaintext, ciphertext] =
            ["Key", "Plaintext", "Ciphertext"].map(|field| record.bytes(field));
        check::<C>(&key, &plaintext, &ciphertext, &record.origin);
    }
}

fn check_against_big_endian<C: Cipher, Peer: Cipher>() {
    let reversed = |bytes: &[u8]| bytes.iter().rev().copied().collect::<Vec<_>>();
    // Runs of zeros and ones make long carries.
    let bytes = |length| vec(prop_oneof![Just(0), Just(0xff), any::<u8>()], length);
    let inputs = (bytes(C::KeySize::USIZE), bytes(C::BlockSize::USIZE));
    TestRunner::new(cipher16_vectors::seeded(64))
        .run(&inputs, |(key, plaintext)| {
            let mut block = Block::<Peer>::try_from(&reversed(&plaintext)[..]).unwrap();
            let peer = Peer::new_from_slice(&reversed(&key)).unwrap();
            peer.encrypt_block(&mut block);
            check::<C>(&key, &plaintext, &reversed(&block), "speck-cipher");
            Ok(())
        })
        .unwrap();
}

/// Each set with the plaintext and ciphertext of its designers' example.
macro_rules! test_sets {
    ($($module:ident $name:ident $key:literal $plaintext:literal $ciphertext:literal)+) => {$(
        mod $module {
            use speck16::{$name as Unrolled, balanced::$name as Balanced, looped::$name as Looped};

            use super::*;

            #[test]
            fn matches_the_designers_example() {
                check::<Unrolled>(&hex!($key), $plaintext, &hex!($ciphertext), "unrolled");
                check::<Balanced>(&hex!($key), $plaintext, &hex!($ciphertext), "balanced");
                check::<Looped>(&hex!($key), $plaintext, &hex!($ciphertext), "looped");
            }

            #[test]
            fn matches_the_shared_vectors() {
                check_shared_vectors::<Unrolled>();
                check_shared_vectors::<Looped>();
                check_shared_vectors::<speck16::portable::$name>();
            }

            #[test]
            fn matches_speck_cipher_reversed() {
                check_against_big_endian::<Unrolled, speck_cipher::$name>();
            }

            #[test]
            fn debug_shows_no_key() {
                let shown = format!("{:?}", Unrolled::new(&hex!($key).into()));
                assert_eq!(shown, concat!(stringify!($name), " { .. }"));
            }

            #[test]
            fn refuses_a_key_of_another_length() {
                assert!(Unrolled::new_from_slice(&hex!($key)[1..]).is_err());
            }

            #[cfg(feature = "zeroize")]
            #[test]
            fn wipes_its_keys_on_drop() {
                assert_wiped_on_drop(Unrolled::new(&hex!($key).into()));
                assert_wiped_on_drop(Looped::new(&hex!($key).into()));
            }
        }
    )+};
}

test_sets! {
    speck32_64 Speck32_64 "0001080910111819" b"Lite" "f24268a8"
    speck48_72 Speck48_72 "00010208090a101112" b"rally " "dc5a38a549c0"
    speck48_96 Speck48_96 "00010208090a10111218191a" b"this m" "5d44b6105e73"
    speck64_96 Speck64_96 "0001020308090a0b10111213" b"eans Fat" "6c947541ec52799f"
    speck64_128 Speck64_128 "0001020308090a0b1011121318191a1b" b"-Cutter;" "8b024e4548a56f8c"
    speck96_96 Speck96_96 "00010203040508090a0b0c0d" b" usage, howe" "aa798fdebd627871ab094d9e"
    speck96_144 Speck96_144 "00010203040508090a0b0c0d101112131415"
        b"ver, in time" "e62e2540e47a8a227210f32b"
    speck128_128 Speck128_128 "000102030405060708090a0b0c0d0e0f"
        b" made it equival" "180d575cdffe60786532787951985da6"
    speck128_192 Speck128_192 "000102030405060708090a0b0c0d0e0f1011121314151617"
        b"ent to Chief Har" "86183ce05d18bcf9665513133acfe41b"
    speck128_256 Speck128_256 "000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f"
        b"pooner. In those" "438f189c8db4ee4e3ef5c00504010941"
}

/// A counter stream's first block is the encryption of its counter.
fn check_engine<C: KeyInit + cipher16_engine::Engine>() {
    let cipher = C::new(&Default::default());
    let (mut stream, mut expected) = (Block::<C>::default(), Block::<C>::default());
    cipher.ctr(&mut Default::default(), InOutBuf::from_mut(&mut stream));
    cipher.encrypt_block(&mut expected);
    assert_eq!(stream, expected);
}

#[test]
fn blocks_of_64_and_128_bits_drive_the_modes() {
    check_engine::<speck16::Speck64_96>();
    check_engine::<speck16::looped::Speck64_128>();
    check_engine::<speck16::Speck128_128>();
    check_engine::<speck16::looped::Speck128_192>();
    check_engine::<speck16::portable::Speck128_256>();
}

#[cfg(feature = "zeroize")]
#[expect(unsafe_code, reason = "only unsafe code can look at a dropped value")]
fn assert_wiped_on_drop<C: Cipher + zeroize::ZeroizeOnDrop>(cipher: C) {
    let word = C::BlockSize::USIZE / 2;
    let length = size_of::<C>() / word * word;
    let mut storage = std::mem::MaybeUninit::new(cipher);
    let start = storage.as_mut_ptr();
    // SAFETY: a cipher's whole words are round keys, not padding, and `storage` outlives the drop.
    let remains = unsafe {
        start.drop_in_place();
        std::slice::from_raw_parts(start.cast::<u8>(), length)
    };
    assert_eq!(remains, vec![0; length]);
}
