//! The gateway against `peer.py`, which shares no code with it, and against a node of the last release.

use super::Site;
use xtask::setup;

/// The `key.hex` of the released examples, and what their `two-way-node` sent on a G2553, before and after a reset.
const RELEASED_KEY: &str = "2b7e151628aed2a6abf7158809cf4f3c";
const RELEASED_FRAMES: &str = "\
04300000000045be310a2be22f0182b2d6045ec8c1d2c98308a9541ff14580ac5542b950d3573ae2a6eede548586
04300000271070136db78235abbe90da0f053efcc0d26b9220a27b98a2964a7ea367e6fc6dcb36ea0d51dac7500e
";

/// The step that CHANGELOG.md gives.
const JOIN: &str = r#"printf 'address,key,listens\n0430,%s,yes\n' "$(cat key.hex)" > node.csv
cipher16-gateway import node.csv && rm node.csv"#;

/// Has the peer send two frames and take two commands. Returns the commands' counts and messages.
fn converse(site: &Site, identity: &str) -> [(u32, String); 2] {
    setup::packages(&[setup::CRYPTOGRAPHY]).unwrap();
    let mut peer = site.start(&format!(
        "env PYTHONPATH=\"$CHECKOUT/link/other-end\" {} -B \"$CHECKOUT/tests/fleet/peer.py\" {identity} 2",
        setup::PYTHON
    ));
    let mut gateway = site.start(&format!("cipher16-gateway listen {}", peer.line()));
    [0x0102_0304, 0x0102_0305].map(|count| {
        assert_eq!(gateway.frame(), (count, hex::encode("hello")));
        let command = peer.line();
        let (count, message) = command.split_once(' ').unwrap();
        (count.parse().unwrap(), message.into())
    })
}

#[test]
fn a_peer_that_sleeps_gets_its_replies_in_order() {
    let site = Site::new();
    site.sh("cipher16 provision uno --memory chip.bin --address 1a2b
        cipher16-gateway send 1a2b 07
        cipher16-gateway send 1a2b 00ff00");
    let key = site.sh("cipher16-gateway export | tail -n 1 | cut -d, -f2");
    let replies = converse(&site, &format!("{} 1a2b sleeps", key.trim()));
    assert_eq!(replies.map(|(_, message)| message), ["07", "00ff00"]);
}

#[test]
fn a_released_node_joins_and_commands_given_at_once_share_no_nonce() {
    let site = Site::new();
    std::fs::write(site.path("key.hex"), format!("{RELEASED_KEY}\n")).unwrap();
    std::fs::write(site.path("log"), RELEASED_FRAMES).unwrap();
    site.sh(JOIN);
    let mut gateway = site.start("cipher16-gateway listen log");
    for count in [0, 10_000] {
        assert_eq!(gateway.frame(), (count, format!("{:0<64}", "00d7")));
    }

    site.sh("cipher16-gateway send 0430 0007 & cipher16-gateway send 0430 0000; wait $!");
    let [first, second] = converse(&site, &format!("{RELEASED_KEY} 0430 listens"));
    assert!(first.0 < second.0, "{first:?}, {second:?}");
    let mut messages = [first.1, second.1];
    messages.sort();
    assert_eq!(messages, ["0000", "0007"]);
}
