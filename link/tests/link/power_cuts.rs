//! Cuts the power in every write and erase of an installation.

use aes16::{Aes128Enc, cipher::KeyInit};
use cipher16_link::host::Peer;
use cipher16_link::{Error, Identity, Role};

use crate::chip::{Chip, Kind, Progress, in_each_memory};
use crate::{ADDRESS, KEY, Listener, Node, sealed};

const NEW_KEY: [u8; 16] = *b"a new random key";
const PROGRESSES: [Progress; 7] = [
    Progress::Nowhere,
    Progress::Partly(1),
    Progress::Partly(16),
    // As a byte of EEPROM, this is the mark of version 1.
    Progress::Partly(b'K'),
    Progress::Partly(Role::Listener as u8),
    Progress::Partly(0xff),
    Progress::AllTheWay,
];

in_each_memory!(a_cut_leaves_the_old_identity_with_its_counts_or_none_or_the_new);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Left {
    Old,
    None,
    New,
}

fn peer(key: &[u8; 16]) -> Peer<Aes128Enc> {
    Peer::new(ADDRESS, Aes128Enc::new(key.into()))
}

fn command(key: &[u8; 16], count: u32) -> [u8; 14] {
    let mut frame = [0; 14];
    peer(key).seal(count, &mut frame, |_| {}).unwrap();
    frame
}

/// A listener that has sent count 0, and accepted count 500.
fn used_chip<K: Kind>() -> Chip {
    let mut chip = K::provisioned(Role::Listener, &KEY);
    let mut listener = Listener::load(K::medium(&mut chip)).unwrap();
    sealed!(listener.seal, &[]).unwrap();
    listener.open(&mut command(&KEY, 500), 0).unwrap();
    drop(listener);
    chip
}

/// Finds out whose frames a chip seals, and checks that its counts are that key's.
fn examine<K: Kind>(mut chip: Chip) -> Left {
    if let Ok(mut node) = Node::load(K::medium(&mut chip)) {
        peer(&NEW_KEY)
            .open(&mut sealed!(node.seal, &[]).unwrap())
            .unwrap();
        return Left::New;
    }
    let mut listener = match Listener::load(K::medium(&mut chip)) {
        Ok(listener) => listener,
        Err(Error::Blank | Error::Damaged) => return Left::None,
        Err(error) => panic!("{error}"),
    };
    let mut frame = sealed!(listener.seal, &[]).unwrap();
    if let Ok((count, _)) = peer(&KEY).open(&mut frame) {
        assert_eq!(count, 10_000);
        assert_eq!(
            listener.open(&mut command(&KEY, 500), 0),
            Err(Error::Replayed)
        );
        return Left::Old;
    }
    peer(&NEW_KEY).open(&mut frame).unwrap();
    listener.open(&mut command(&NEW_KEY, 0), 0).unwrap();
    Left::New
}

fn a_cut_leaves_the_old_identity_with_its_counts_or_none_or_the_new<K: Kind>() {
    let used = used_chip::<K>();
    for role in [Role::Node, Role::Listener] {
        let install =
            |chip: &mut Chip, key| Identity::new(role, ADDRESS, key).install(K::medium(chip));
        let mut whole = used.clone();
        install(&mut whole, &NEW_KEY).unwrap();

        let mut outcomes = Vec::new();
        for at in used.changes..whole.changes {
            for progress in PROGRESSES {
                let mut chip = Chip {
                    cut: Some((at, progress)),
                    ..used.clone()
                };
                assert_eq!(install(&mut chip, b"another new key."), Err(Error::Storage));
                chip.cut = None;
                install(&mut chip, &NEW_KEY).unwrap();
                assert_eq!(examine::<K>(chip), Left::New);

                let mut chip = Chip {
                    cut: Some((at, progress)),
                    ..used.clone()
                };
                assert_eq!(install(&mut chip, &NEW_KEY), Err(Error::Storage));
                outcomes.push(examine::<K>(Chip { cut: None, ..chip }));
            }
        }
        for left in [Left::Old, Left::None, Left::New] {
            assert!(outcomes.contains(&left), "no cut left {left:?}");
        }
    }
}
