//! The one assembly file of the Arduino library, on each kind of AVR.

use super::arduino::{build, sketch};
use xtask::firmware::Elf;
use xtask::machine::from_reset::Start;

/// What Python's `cryptography` makes of the sketch's packet.
const SEALED: &str = "0f56ca34658e9e1c8b2eae40f4bb84acb9a901a3bbb3039add40685a";

#[test]
fn small_and_large_boards_seal_with_a_stored_count() {
    let sketch = sketch("OtherBoard", include_str!("other_board.ino"));
    for board in [
        "nano:cpu=atmega168",
        "mega:cpu=atmega1280",
        "gemma",
        "atmegang:cpu=atmega8",
    ] {
        let start = Start {
            cycles: Some(4_000_000),
            cycle_limit: u64::MAX,
            ..Start::default()
        };
        let outcome = start
            .run(&Elf::read(&build(&sketch, board)).unwrap())
            .unwrap();
        outcome
            .result
            .unwrap_or_else(|error| panic!("{board}: {error:#}"));
        assert_eq!(hex::encode(&outcome.memory[..28]), SEALED, "{board}");
    }
}
