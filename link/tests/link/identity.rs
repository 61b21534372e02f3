//! The stored identity, the provisioning line, and images of memory.

use aes16::{Aes128Enc, cipher::KeyInit};
use cipher16_link::host::{Memory, Peer, install_in_image, keys_in_image};
use cipher16_link::{Error, Flash, Identity, Rewritable, Role, STORED_BYTES};
use hex_literal::hex;

use crate::chip::{Chip, InEeprom, InFlash, Kind, in_each_memory};
use crate::{ADDRESS, Gateway, KEY, Listener, Node, count, refusal, sealed, with_each_bit_changed};

const RECORDS: [(Role, [u8; 21]); 3] = [
    (
        Role::Node,
        hex!("b0 da64 3004 000102030405060708090a0b0c0d0e0f"),
    ),
    (
        Role::Listener,
        hex!("b1 c5ba 3004 000102030405060708090a0b0c0d0e0f"),
    ),
    (
        Role::Gateway,
        hex!("b2 c5c8 3004 000102030405060708090a0b0c0d0e0f"),
    ),
];
const LINE: &[u8] = b"provision:b0da643004000102030405060708090a0b0c0d0e0f\n";

/// The EEPROM that release 0.1.0's `Sender.ino` left, once it had been given `KEY` and had sent a frame.
const RELEASED_SENDER: [u8; STORED_BYTES] = hex!(
    "4b 01 00 3004 000102030405060708090a0b0c0d0e0f"
    "4e4302fd ffffffff 00000000 e8030000 00000000 ffffffff 17fcffff"
    "4e4302fd ffffffff 00000000 e8030000 00000000 ffffffff 17fcffff"
);

in_each_memory!(
    the_record_is_as_documented_and_loads_only_in_its_role,
    every_changed_bit_is_noticed,
    an_identity_without_counts_is_refused_and_so_is_its_key,
    the_stored_key_never_gets_new_counts,
    a_return_to_an_old_key_repeats_no_count,
    the_last_two_keys_that_accepted_a_frame_cannot_come_back,
    a_key_whose_counts_were_lost_cannot_come_back,
    a_stuck_byte_fails_the_installation,
);

/// What loading gives in each role.
fn refusals<K: Kind>(chip: &mut Chip) -> [Option<Error>; 3] {
    let node = refusal(Node::load(K::medium(chip)));
    let listener = refusal(Listener::load(K::medium(chip)));
    [node, listener, refusal(Gateway::load(K::medium(chip)))]
}

fn install<K: Kind>(chip: &mut Chip, role: Role, key: &[u8; 16]) -> Result<(), Error> {
    Identity::new(role, ADDRESS, key).install(K::medium(chip))
}

fn next_count<K: Kind>(chip: &mut Chip) -> u32 {
    let mut node = Node::load(K::medium(chip)).unwrap();
    count(&sealed!(node.seal, &[]).unwrap())
}

fn the_record_is_as_documented_and_loads_only_in_its_role<K: Kind>() {
    for blank in [0xff, 0] {
        assert_eq!(
            refusals::<K>(&mut Chip::holding(&[blank; 192])),
            [Some(Error::Blank); 3]
        );
    }
    for (index, (role, record)) in RECORDS.into_iter().enumerate() {
        let mut chip = K::provisioned(role, &KEY);
        assert_eq!(chip.bytes[K::IDENTITY..][..21], record);
        let mut expected = [Some(Error::WrongRole); 3];
        expected[index] = None;
        assert_eq!(refusals::<K>(&mut chip), expected);
    }
}

fn every_changed_bit_is_noticed<K: Kind>() {
    for (role, record) in RECORDS {
        let mut chip = K::provisioned(role, &KEY);
        for changed in with_each_bit_changed(&record) {
            chip.bytes[K::IDENTITY..][..21].copy_from_slice(&changed);
            assert_eq!(refusals::<K>(&mut chip), [Some(Error::Damaged); 3]);
        }
    }

    // In the counts, the other copy makes up for it.
    let mut chip = K::provisioned(Role::Node, &KEY);
    next_count::<K>(&mut chip);
    for (bit, changed) in with_each_bit_changed(&chip.bytes).enumerate() {
        if !(K::IDENTITY..K::IDENTITY + 21).contains(&(bit / 8)) {
            assert_eq!(next_count::<K>(&mut Chip::holding(&changed)), 10_000);
        }
    }
}

fn an_identity_without_counts_is_refused_and_so_is_its_key<K: Kind>() {
    let mut chip = Chip::blank();
    chip.bytes[K::IDENTITY..][..21].copy_from_slice(&RECORDS[0].1);
    assert_eq!(refusals::<K>(&mut chip)[0], Some(Error::CountsLost));
    assert_eq!(
        install::<K>(&mut chip, Role::Node, &KEY),
        Err(Error::KeyInUse)
    );
    assert_eq!(chip.changes, 0);
}

fn the_stored_key_never_gets_new_counts<K: Kind>() {
    let mut chip = K::provisioned(Role::Node, &KEY);
    next_count::<K>(&mut chip);
    let changes = chip.changes;
    assert_eq!(install::<K>(&mut chip, Role::Node, &KEY), Ok(()));
    assert_eq!(
        install::<K>(&mut chip, Role::Listener, &KEY),
        Err(Error::KeyInUse)
    );
    let elsewhere = Identity::new(Role::Node, 1, &KEY);
    assert_eq!(
        elsewhere.install(K::medium(&mut chip)),
        Err(Error::KeyInUse)
    );
    chip.bytes[K::IDENTITY] ^= 0x40;
    assert_eq!(
        install::<K>(&mut chip, Role::Node, &KEY),
        Err(Error::KeyInUse)
    );
    assert_eq!(chip.changes, changes);
}

fn a_return_to_an_old_key_repeats_no_count<K: Kind>() {
    let mut chip = K::provisioned(Role::Node, &KEY);
    assert_eq!(next_count::<K>(&mut chip), 0);
    install::<K>(&mut chip, Role::Listener, &[7; 16]).unwrap();
    install::<K>(&mut chip, Role::Node, &KEY).unwrap();
    assert_eq!(next_count::<K>(&mut chip), 10_000);
}

fn accept_a_frame<K: Kind>(chip: &mut Chip, key: &[u8; 16]) {
    let mut frame = [0; 14];
    let peer = Peer::new(ADDRESS, Aes128Enc::new(key.into()));
    peer.seal(0, &mut frame, |_| {}).unwrap();
    let mut listener = Listener::load(K::medium(chip)).unwrap();
    listener.open(&mut frame, 0).unwrap();
}

fn the_last_two_keys_that_accepted_a_frame_cannot_come_back<K: Kind>() {
    let mut chip = Chip::blank();
    for (byte, is_used) in [(1, true), (2, false), (3, true), (4, false), (5, false)] {
        install::<K>(&mut chip, Role::Listener, &[byte; 16]).unwrap();
        if is_used {
            accept_a_frame::<K>(&mut chip, &[byte; 16]);
        }
    }
    let attempt = |byte| install::<K>(&mut chip.clone(), Role::Listener, &[byte; 16]);
    assert_eq!([1, 3].map(attempt), [Err(Error::KeyInUse); 2]);
    assert_eq!([2, 4, 5].map(attempt), [Ok(()); 3]);
}

fn a_key_whose_counts_were_lost_cannot_come_back<K: Kind>() {
    let mut chip = Chip::blank();
    chip.bytes[K::IDENTITY..][..21].copy_from_slice(&RECORDS[1].1);
    // The key is overwritten too, but its check is left.
    chip.bytes[K::IDENTITY + 10] = 0;
    let attempt = |chip: &mut Chip, key| install::<K>(chip, Role::Listener, key);
    assert_eq!(attempt(&mut chip, &KEY), Err(Error::KeyInUse));
    attempt(&mut chip, &[7; 16]).unwrap();
    assert_eq!(attempt(&mut chip, &KEY), Err(Error::KeyInUse));
}

#[test]
fn a_key_at_another_offset_serves_only_the_other_end_or_another_address() {
    let chip = InEeprom::provisioned(Role::Listener, &KEY);
    for offset in [10, 100] {
        for (role, address, expected) in [
            (Role::Listener, ADDRESS, Err(Error::KeyInUse)),
            (Role::Node, ADDRESS, Err(Error::KeyInUse)),
            (Role::Gateway, ADDRESS, Ok(())),
            (Role::Listener, 1, Ok(())),
        ] {
            let identity = Identity::new(role, address, &KEY);
            assert_eq!(
                identity.install(Rewritable::new(&mut chip.clone(), offset)),
                expected
            );
        }
    }
}

fn a_stuck_byte_fails_the_installation<K: Kind>() {
    let before = K::provisioned(Role::Listener, &[0x55; 16]);
    let mut after = before.clone();
    install::<K>(&mut after, Role::Node, &KEY).unwrap();
    for at in (0..before.bytes.len()).filter(|&at| before.bytes[at] != after.bytes[at]) {
        let mut chip = Chip {
            stuck: Some(at),
            ..before.clone()
        };
        assert_eq!(
            install::<K>(&mut chip, Role::Node, &KEY),
            Err(Error::Storage),
            "byte {at}"
        );
    }
}

#[test]
fn a_key_runs_out_and_the_next_starts_afresh() {
    let mut chip = InEeprom::provisioned(Role::Node, &KEY);
    let limit_one_below_the_end = hex!("4e4301fe feffffff 01000000");
    chip.bytes[21..33].copy_from_slice(&limit_one_below_the_end);
    let mut node = Node::load(InEeprom::medium(&mut chip)).unwrap();
    assert_eq!(count(&sealed!(node.seal, &[]).unwrap()), u32::MAX - 1);
    assert_eq!(sealed!(node.seal, &[]), Err(Error::Exhausted));
    drop(node);
    install::<InEeprom>(&mut chip, Role::Node, &[7; 16]).unwrap();
    assert_eq!(next_count::<InEeprom>(&mut chip), 0);
}

#[test]
fn a_link_keeps_to_its_bytes_or_says_that_they_do_not_fit() {
    let identity = || Identity::new(Role::Listener, ADDRESS, &KEY);
    let mut chip = Chip::holding(&[0x33; 5 + STORED_BYTES + 1]);
    assert_eq!(
        identity().install(Rewritable::new(&mut chip, 7)),
        Err(Error::NoRoom)
    );
    identity().install(Rewritable::new(&mut chip, 5)).unwrap();
    assert_eq!(refusal(Listener::load(Rewritable::new(&mut chip, 5))), None);
    assert_eq!([chip.bytes[4], chip.bytes[5 + STORED_BYTES]], [0x33; 2]);

    let mut chip = Chip::holding(&[0xff; 256]);
    for offset in [4, 128, u32::MAX] {
        assert_eq!(
            identity().install(Flash::new(&mut chip, offset)),
            Err(Error::NoRoom)
        );
        assert_eq!(
            refusal(Node::load(Flash::new(&mut chip, offset))),
            Some(Error::NoRoom)
        );
    }
    assert_eq!(chip.changes, 0);
}

#[test]
fn a_released_arduino_record_opens_and_counts_on() {
    let mut chip = Chip::holding(&RELEASED_SENDER);
    let mut listener = Listener::load(InEeprom::medium(&mut chip)).unwrap();
    assert_eq!(
        sealed!(listener.seal, &[0x00, 0xd7]).unwrap(),
        hex!("0430 000003e8 ca1b 9ab45bec52f97690")
    );
    drop(listener);
    assert_eq!(install::<InEeprom>(&mut chip, Role::Listener, &KEY), Ok(()));
    assert_eq!(chip.bytes[..21], RELEASED_SENDER[..21]);

    // Its check has joined its counts.
    for changed in with_each_bit_changed(&RELEASED_SENDER[3..21]) {
        let mut chip = chip.clone();
        chip.bytes[3..21].copy_from_slice(&changed);
        assert_eq!(refusals::<InEeprom>(&mut chip)[1], Some(Error::Damaged));
    }

    // Its third byte is the role.
    let mut chip = Chip::holding(&RELEASED_SENDER);
    chip.bytes[2] = 1;
    let wrong = Some(Error::WrongRole);
    assert_eq!(refusals::<InEeprom>(&mut chip), [wrong, wrong, None]);
}

#[test]
fn a_line_carries_an_identity_through_noise() {
    assert_eq!(Identity::new(Role::Node, ADDRESS, &KEY).to_line(), LINE);
    for before in [
        &b""[..],
        b"\0\xff",
        b"p",
        b"provi",
        b"04300000000048b96fb510ae840e4e4f\r\n",
    ] {
        let identity = Identity::from_line([before, LINE].concat()).unwrap();
        assert_eq!(identity.to_line(), LINE);
    }
    assert_eq!(
        format!("{:?}", Identity::from_line(LINE.to_vec())),
        "Ok(Identity { address: 1072, .. })"
    );
}

#[test]
fn nothing_but_a_whole_line_is_an_identity() {
    let digits = LINE.trim_ascii_end();
    let changed = with_each_bit_changed(digits).filter(|line| !line.eq_ignore_ascii_case(digits));
    let short = (0..digits.len()).map(|length| [&digits[..length], b"\n"].concat());
    // Without its first word the line could be a frame.
    for line in changed.chain(short).chain([LINE[10..].to_vec()]) {
        assert_eq!(refusal(Identity::from_line(line)), Some(Error::BadLine));
    }
}

#[test]
fn an_image_gets_what_a_chip_gets_and_shows_where_its_keys_are() {
    let image = |memory, length| {
        let mut image = vec![0xff; length];
        install_in_image(Identity::new(Role::Node, ADDRESS, &KEY), memory, &mut image)
            .map(|()| image)
    };
    let keys = |image: &[u8]| Vec::from_iter(keys_in_image(image).map(|key| (key.start, key.end)));
    assert_eq!(
        image(Memory::Flash2xx, 192),
        Ok(InFlash::provisioned(Role::Node, &KEY).bytes)
    );
    assert_eq!(
        image(Memory::Rewritable, 192),
        Ok(InEeprom::provisioned(Role::Node, &KEY).bytes)
    );
    assert_eq!(image(Memory::Flash5xx, 256), Err(Error::NoRoom));
    assert_eq!(keys(&image(Memory::Flash5xx, 512).unwrap()), [(261, 277)]);

    let side_by_side = [
        &RELEASED_SENDER[..],
        &image(Memory::Rewritable, 100).unwrap(),
    ]
    .concat();
    assert_eq!(keys(&side_by_side), [(5, 21), (82, 98)]);
    assert_eq!(keys(&[0xff; 512]), []);
}
