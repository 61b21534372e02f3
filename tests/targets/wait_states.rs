//! What FRAM's cache does to the time of AES.

use xtask::entry;
use xtask::firmware::{Archive, Calls, Config};
use xtask::measure::wait_states::cycles;
use xtask::target::MSP430;

#[test]
fn the_fast_aes_takes_longer_with_one_key_than_another_only_under_wait_states() {
    xtask::setup::targets([MSP430]).unwrap();
    let aes = entry!("aes-behind-cache", BlockEnc<aes16::Aes128Enc>);
    let archive = Archive::of(&[&aes], MSP430, Config::MEASURED, Calls::All).unwrap();
    let elf = archive.link(0, aes.directions(), &aes.name).unwrap();
    let spreads = [0, 1, 2].map(|wait_states| {
        let cycles = cycles(&aes, MSP430, &elf, wait_states).unwrap();
        cycles.end() - cycles.start()
    });
    assert!(spreads[1] >= 3, "{spreads:?}");
    assert_eq!(spreads, [0, spreads[1], 2 * spreads[1]]);
}
