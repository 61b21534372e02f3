//! What each role seals, takes and refuses.

use aes16::{Aes128Enc, cipher::KeyInit};
use cipher16_link::host::Peer;
use cipher16_link::{Error, OVERHEAD, Role, address_of};
use hex_literal::hex;

use crate::chip::{InEeprom, Kind, Progress, in_each_memory};
use crate::{
    ADDRESS, Endpoint, Gateway, KEY, Listener, Node, count, sealed, with_each_bit_changed,
};

const READING: &[u8] = &[0x00, 0xd7];
const FRAME_0: [u8; 16] = hex!("0430 00000000 48b9 6fb510ae840e4e4f");
const FRAME_7: [u8; 16] = hex!("0430 00000007 6f2a 1a17491782af3efa");
const COMMAND: [u8; 15] = hex!("0430 6b49d200 b6 2f3b83de64292ad0");
const REPLY_TO_7: [u8; 15] = hex!("0430 5eed1e55 63 c23ea785db03ead0");

in_each_memory!(
    a_node_seals_the_known_answers,
    a_node_takes_one_reply_to_its_latest_frame_and_writes_nothing,
    a_listener_takes_a_command_once_across_resets,
    a_gateway_replies_once_to_the_newest_frame,
    an_endpoint_acts_in_its_stored_role,
    counts_rise_across_resets,
    a_failed_write_leaves_no_plaintext_and_can_be_tried_again,
);

fn a_node_seals_the_known_answers<K: Kind>() {
    let mut chip = K::provisioned(Role::Node, &KEY);
    let mut node = Node::load(K::medium(&mut chip)).unwrap();
    assert_eq!(node.address(), ADDRESS);
    assert_eq!(sealed!(node.seal, READING).unwrap(), FRAME_0);
    assert_eq!(
        sealed!(node.seal, &[]).unwrap(),
        hex!("0430 00000001 4b634bdec297012e")
    );
    let for_a_radio: [u8; 32] =
        hex!("0430 00000002 fcc45efad6b644a0fd4b3557835028646ee6 73af69f53b34d8f3");
    assert_eq!(
        sealed!(node.seal, &Vec::from_iter(0..18)).unwrap(),
        for_a_radio
    );
}

fn a_node_takes_one_reply_to_its_latest_frame_and_writes_nothing<K: Kind>() {
    let mut chip = K::provisioned(Role::Node, &KEY);
    let mut without_replies = chip.clone();
    let mut node = Node::load(K::medium(&mut without_replies)).unwrap();
    sealed!(node.seal, READING).unwrap();
    drop(node);

    let mut node = Node::load(K::medium(&mut chip)).unwrap();
    assert_eq!(node.open(&mut { REPLY_TO_7 }), Err(Error::NoReplyDue));
    for _ in 0..7 {
        sealed!(node.seal, READING).unwrap();
        assert_eq!(node.open(&mut { REPLY_TO_7 }), Err(Error::Forged));
    }
    assert_eq!(sealed!(node.seal, READING).unwrap(), FRAME_7);
    for (bit, mut changed) in with_each_bit_changed(&REPLY_TO_7).enumerate() {
        let error = if bit < 16 {
            Error::WrongAddress
        } else {
            Error::Forged
        };
        assert_eq!(node.open(&mut changed), Err(error));
    }
    assert_eq!(node.open(&mut { FRAME_7 }), Err(Error::Forged));
    assert_eq!(node.open(&mut { COMMAND }), Err(Error::Forged));
    assert_eq!(node.open(&mut { REPLY_TO_7 }), Ok(&[1][..]));
    assert_eq!(node.open(&mut { REPLY_TO_7 }), Err(Error::NoReplyDue));
    sealed!(node.seal, READING).unwrap();
    assert_eq!(node.open(&mut { REPLY_TO_7 }), Err(Error::Forged));
    drop(node);
    assert_eq!(chip.changes, without_replies.changes);
}

fn a_listener_takes_a_command_once_across_resets<K: Kind>() {
    let mut chip = K::provisioned(Role::Listener, &KEY);
    let mut listener = Listener::load(K::medium(&mut chip)).unwrap();
    assert_eq!(sealed!(listener.seal, READING).unwrap(), FRAME_0);
    for mut changed in with_each_bit_changed(&COMMAND) {
        assert!(listener.open(&mut changed, 0).is_err());
    }
    assert_eq!(listener.open(&mut { FRAME_0 }, 0), Err(Error::Forged));
    assert_eq!(listener.open(&mut { REPLY_TO_7 }, 0), Err(Error::Forged));
    assert_eq!(listener.open(&mut { COMMAND }, 0), Ok(&[1][..]));
    assert_eq!(listener.open(&mut { COMMAND }, 0), Err(Error::Replayed));
    drop(listener);
    let mut listener = Listener::load(K::medium(&mut chip)).unwrap();
    assert_eq!(listener.open(&mut { COMMAND }, 0), Err(Error::Replayed));
}

fn a_gateway_replies_once_to_the_newest_frame<K: Kind>() {
    let mut chip = K::provisioned(Role::Gateway, &KEY);
    let mut gateway = Gateway::load(K::medium(&mut chip)).unwrap();
    assert_eq!(
        sealed!(gateway.seal, &[1]).unwrap(),
        hex!("0430 00000000 9b b2655f05bcbcc1a8")
    );
    assert_eq!(sealed!(gateway.reply, &[1]), Err(Error::NoReplyDue));
    assert_eq!(gateway.open(&mut { FRAME_7 }, 0), Ok(READING));
    assert_eq!(gateway.open(&mut { FRAME_0 }, 0), Ok(READING));
    assert_eq!(
        sealed!(gateway.reply, &[1]).unwrap(),
        hex!("0430 00000001 d7 bf9ca2fa0a771f80")
    );
    assert_eq!(sealed!(gateway.reply, &[1]), Err(Error::NoReplyDue));
    assert_eq!(gateway.open(&mut { FRAME_7 }, 0), Err(Error::Replayed));
}

fn an_endpoint_acts_in_its_stored_role<K: Kind>() {
    for (role, taken) in [(Role::Node, 0), (Role::Listener, 1), (Role::Gateway, 2)] {
        let mut chip = K::provisioned(role, &KEY);
        let mut end = Endpoint::load(K::medium(&mut chip)).unwrap();
        assert_eq!((end.role(), end.address()), (role, ADDRESS));
        let latest = (0..8).map(|_| sealed!(end.seal, READING).unwrap()).last();
        assert_eq!(latest.unwrap() == FRAME_7, role != Role::Gateway);
        assert_eq!(sealed!(end.reply, &[1]), Err(Error::NoReplyDue));
        for is_first_time in [true, false] {
            for (index, frame) in [&REPLY_TO_7[..], &COMMAND, &FRAME_7].iter().enumerate() {
                let opens = end.open(&mut frame.to_vec(), 0).is_ok();
                assert_eq!(opens, is_first_time && index == taken, "{role:?}");
            }
        }
        assert_eq!(sealed!(end.reply, &[1]).is_ok(), role == Role::Gateway);
    }
}

fn counts_rise_across_resets<K: Kind>() {
    let mut chip = K::provisioned(Role::Node, &KEY);
    let counts = [(); 3].map(|()| {
        let mut node = Node::load(K::medium(&mut chip)).unwrap();
        count(&sealed!(node.seal, READING).unwrap())
    });
    assert_eq!(counts, [0, 10_000, 20_000]);
}

fn a_failed_write_leaves_no_plaintext_and_can_be_tried_again<K: Kind>() {
    let mut chip = K::provisioned(Role::Node, &KEY);
    chip.cut = Some((chip.changes, Progress::Partly(128)));
    let mut node = Node::load(K::medium(&mut chip)).unwrap();
    for _ in 0..2 {
        assert_eq!(
            node.seal(&mut [0; 16], |_| panic!("no count, so no message")),
            Err(Error::Storage)
        );
    }
    drop(node);
    chip.cut = None;
    let mut node = Node::load(K::medium(&mut chip)).unwrap();
    assert_eq!(sealed!(node.seal, READING).unwrap(), FRAME_0);
}

#[test]
fn lengths_that_no_frame_has_are_refused() {
    let mut chip = InEeprom::provisioned(Role::Node, &KEY);
    let mut node = Node::load(InEeprom::medium(&mut chip)).unwrap();
    for length in (0..OVERHEAD).chain([OVERHEAD + 65_536]) {
        let mut buffer = vec![0; length];
        assert_eq!(node.seal(&mut buffer, |_| panic!()), Err(Error::BadLength));
        assert_eq!(node.open(&mut buffer), Err(Error::BadLength));
    }
    assert_eq!(count(&sealed!(node.seal, &[0; 65_535]).unwrap()), 0);
    assert_eq!(address_of(&FRAME_0[..OVERHEAD]), Some(ADDRESS));
    assert_eq!(address_of(&FRAME_0[..OVERHEAD - 1]), None);
}

#[test]
fn a_host_makes_and_opens_the_known_answers() {
    let peer = Peer::new(ADDRESS, Aes128Enc::new(&KEY.into()));
    assert_eq!(peer.open(&mut { FRAME_7 }), Ok((7, READING)));
    assert_eq!(peer.open(&mut { COMMAND }), Err(Error::Forged));
    let mut frame = [0; 15];
    peer.seal(1_800_000_000, &mut frame, |message| message.fill(1))
        .unwrap();
    assert_eq!(frame, COMMAND);
    peer.reply(7, 0x5eed_1e55, &mut frame, |message| message.fill(1))
        .unwrap();
    assert_eq!(frame, REPLY_TO_7);
    let mut frame = [0; 16];
    peer.reply(0x0102_0304, 0x5eed_1e55, &mut frame, |message| {
        message.copy_from_slice(b"on");
    })
    .unwrap();
    assert_eq!(frame, hex!("0430 5eed1e55 7ce7 ec81385c9b4f1059"));
}
