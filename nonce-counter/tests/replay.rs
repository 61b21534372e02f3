//! The replay window against a receiver that remembers everything.

use std::collections::BTreeSet;

use nonce_counter::{Rejected, ReplayWindow};
use proptest::prelude::*;

proptest! {
    #![proptest_config(cipher16_vectors::seeded(256))]

    #[test]
    fn admits_what_is_new_genuine_and_recent(
        start in prop_oneof![Just(0), any::<u32>(), u32::MAX - 300..],
        packets in prop::collection::vec((-45..45, prop::bool::weighted(0.8)), 0..200),
    ) {
        let mut window = ReplayWindow::resume(start);
        let mut accepted = BTreeSet::new();
        for (step, genuine) in packets {
            let horizon = accepted.last().map_or(start, |highest| highest + 1);
            prop_assert_eq!(window.horizon(), horizon);
            let count = horizon.saturating_add_signed(step);
            let fresh = count >= start && count >= horizon.saturating_sub(32) && count != u32::MAX && !accepted.contains(&count);
            let opened = if genuine { Ok(()) } else { Err("forged") };
            let expected = if fresh { opened.map_err(Rejected::Invalid) } else { Err(Rejected::Replayed) };
            prop_assert_eq!(window.admit(count, || opened), expected);
            accepted.extend(expected.ok().map(|()| count));
        }
    }
}
