//! Published vectors: a few carried here, and all of `../shared/vectors`.

use ae_modes::{Ccm, Cmac, Eax, Gcm, KeyInit, Mac, Ocb3, SmallGcm, consts::*};
use cipher16_vectors::{Record, load, parse};

use crate::{Aes128, Aes256, Compact, Packet};

/// The records of a shared file, after one that is carried here.
fn records(file: &str, carried: &str) -> impl Iterator<Item = Record> {
    parse("carried", carried).into_iter().chain(load(file))
}

fn check<A: ae_modes::AeadInOut + KeyInit>(record: &Record) {
    let [key, nonce, header, message] = ["Key", "Nonce", "AD", "PT"].map(|name| record.bytes(name));
    let packet = Packet {
        key,
        nonce,
        header,
        message,
    };
    packet.assert_sealed_as::<A>(&record.bytes("CT"), &record.bytes("Tag"), &record.origin);
}

fn sizes(record: &Record) -> [usize; 3] {
    ["Key", "Nonce", "Tag"].map(|name| record.bytes(name).len())
}

#[test]
fn ccm() {
    let sp_800_38c = "Key = 404142434445464748494a4b4c4d4e4f
        Nonce = 10111213141516
        AD = 0001020304050607
        PT = 20212223
        CT = 7162015b
        Tag = 4dac255d";
    macro_rules! both {
        ($record:expr, $tag:ty, $nonce:ty) => {{
            check::<Ccm<Aes128, $tag, $nonce>>($record);
            check::<Ccm<Compact, $tag, $nonce>>($record);
        }};
    }
    for record in records("aes-ccm.txt", sp_800_38c) {
        match sizes(&record) {
            [16, 7, 4] => both!(&record, U4, U7),
            [16, 8, 6] => both!(&record, U6, U8),
            [16, 12, 8] => both!(&record, U8, U12),
            [16, 13, 8] => both!(&record, U8, U13),
            [16, 13, 10] => both!(&record, U10, U13),
            [16, 13, 14] => both!(&record, U14, U13),
            [32, 12, 16] => check::<Ccm<Aes256, U16, U12>>(&record),
            other => panic!("{}: no type for sizes {other:?}", record.origin),
        }
    }
}

fn check_gcm<N, T>(record: &Record)
where
    N: cipher::array::ArraySize + cipher::typenum::NonZero,
    T: ae_modes::sizes::GcmTagSize,
{
    check::<Gcm<Aes128, N, T>>(record);
    check::<SmallGcm<Compact, N, T>>(record);
    if record.bytes("PT").is_empty() {
        let gcm = Gcm::<Aes128, N, T>::new_from_slice(&record.bytes("Key")).unwrap();
        let nonce = record.bytes("Nonce")[..].try_into().unwrap();
        let mut tag = gcm.gmac(&nonce, &record.bytes("AD"));
        assert_eq!(tag[..], record.bytes("Tag"), "{}", record.origin);
        assert!(gcm.verify_gmac(&nonce, &record.bytes("AD"), &tag).is_ok());
        tag[3] ^= 1;
        assert!(gcm.verify_gmac(&nonce, &record.bytes("AD"), &tag).is_err());
    }
}

#[test]
fn gcm_and_gmac() {
    let test_case_2 = "Key = 00000000000000000000000000000000
        Nonce = 000000000000000000000000
        AD =
        PT = 00000000000000000000000000000000
        CT = 0388dace60b6a392f328c2b971b2fe78
        Tag = ab6e47d42cec13bdf53a67b21257bddf";
    macro_rules! by_size {
        ($record:expr, $($bytes:literal $tag:ty),+) => {
            match sizes($record) {
                $(
                    [16, 1, $bytes] => check_gcm::<U1, $tag>($record),
                    [16, 12, $bytes] => check_gcm::<U12, $tag>($record),
                    [16, 128, $bytes] => check_gcm::<U128, $tag>($record),
                )+
                other => panic!("{}: no type for sizes {other:?}", $record.origin),
            }
        };
    }
    for record in records("aes-gcm.txt", test_case_2) {
        by_size!(&record, 4 U4, 8 U8, 12 U12, 13 U13, 14 U14, 15 U15, 16 U16);
    }
}

#[test]
fn ocb3() {
    let rfc_7253 = "Key = 000102030405060708090a0b0c0d0e0f
        Nonce = bbaa99887766554433221101
        AD = 0001020304050607
        PT = 0001020304050607
        CT = 6820b3657b6f615a
        Tag = 5725bda0d3b4eb3a257c9af1f8f03009";
    records("aes-ocb3.txt", rfc_7253).for_each(|record| check::<Ocb3<Aes128>>(&record));
}

#[test]
fn eax() {
    let eax_paper = "Key = 91945d3f4dcbee0bf45ef52255f095a4
        Nonce = becaf043b0a23d843194ba972c66debd
        AD = fa3bfd4806eb53fa
        PT = f7fb
        CT = 19dd
        Tag = 5c4c9331049d0bdab0277408f67967e5";
    for record in records("aes-eax.txt", eax_paper) {
        check::<Eax<Aes128>>(&record);
        check::<Eax<Compact>>(&record);
    }
}

#[test]
fn cmac() {
    let rfc_4493 = "Key = 2b7e151628aed2a6abf7158809cf4f3c
        Message =
        Tag = bb1d6929e95937287fa37d129b756746";
    for record in records("aes-cmac.txt", rfc_4493) {
        let cmac = Cmac::<Aes128>::new_from_slice(&record.bytes("Key")).unwrap();
        let tag = cmac.chain_update(record.bytes("Message")).finalize();
        assert_eq!(tag.as_bytes()[..], record.bytes("Tag"), "{}", record.origin);
    }
}
