//! The gateway against the Arduino library's `TwoWay`.

use super::arduino::{UNO, build, example};
use crate::fleet::Site;

#[test]
fn a_sketch_is_provisioned_by_cable_and_obeys_replies_and_commands() {
    let site = Site::new();
    for name in ["Provision", "TwoWay"] {
        site.link(&format!("{name}.elf"), &build(&example(name), UNO));
    }
    for (sketch, options, address) in [("TwoWay", "", "0001"), ("Provision", "--listens", "0002")] {
        let chip = site.power_up(
            &format!("{sketch}.elf --memory chip.bin --reply-wait 0s"),
            "cable",
        );
        let provision = format!("cipher16 provision uno --port cable --no-flash {options}");
        assert_eq!(site.sh(&provision), format!("provisioned {address}\n"));
        drop(chip);

        // A reply must be queued before the reading, and a listener must be awake before its command.
        let send = format!("cipher16-gateway send {address} 07");
        let (before, after) = if options.is_empty() {
            (&*send, "")
        } else {
            ("", &*send)
        };
        site.sh(&format!("rm -f cable; {before}"));
        let _node = site.power_up(
            "TwoWay.elf --memory chip.bin --fast --reply-wait 5m",
            address,
        );
        let mut gateway = site.start(&format!("cipher16-gateway listen {address}"));
        let (count, reading) = gateway.frame();
        assert_eq!(reading, "00d700");
        site.sh(after);
        assert_eq!(gateway.frame(), (count + 1, "00d707".into()));
    }
}
