//! Each check fails on the fault that it is there to find.

use xtask::catalog::Entry;
use xtask::checks::{run, timing};
use xtask::firmware::{Archive, Calls, Config};
use xtask::target::{AVR, CORTEX_M0, MSP430, Target};
use xtask::{entry, measure};

fn assert_toys_fail(
    target: &'static Target,
    leak: Option<&str>,
    overrun: &str,
    breaks_convention: bool,
) {
    let toys = [
        (entry!("toy-sound", faulty::Toy<{ faulty::SOUND }>), None),
        (
            entry!("toy-wrong", faulty::Toy<{ faulty::WRONG_ANSWER }>),
            Some("wrong answer"),
        ),
        (
            entry!("toy-overrun", faulty::Toy<{ faulty::OVERRUN }>),
            Some(overrun),
        ),
        (entry!("toy-leak", faulty::Toy<{ faulty::LEAK }>), leak),
        (
            entry!("toy-clobber", faulty::Toy<{ faulty::CLOBBER }>),
            breaks_convention.then_some("callee-saved register"),
        ),
        (
            entry!("toy-below-stack", faulty::Toy<{ faulty::BELOW_STACK }>),
            breaks_convention.then_some("wrong answer"),
        ),
        (
            entry!("toy-gullible", faulty::Toy<{ faulty::GULLIBLE }>),
            Some("accepted a packet with a flipped bit"),
        ),
        (
            entry!("toy-panic", faulty::Toy<{ faulty::PANIC }>),
            Some("panic"),
        ),
    ];
    assert_outcomes(target, &toys);
}

/// Runs the target tests on every toy, and compares each failure with the expected words.
fn assert_outcomes(target: &'static Target, toys: &[(Entry, Option<&str>)]) {
    xtask::setup::targets([target]).unwrap();
    let pairs: Vec<_> = toys.iter().map(|(entry, _)| (entry, target)).collect();
    let results = run(&pairs, |config| config == Config::MEASURED);
    assert_eq!(results.len(), toys.len(), "{results:?}");
    for ((name, result), (_, expected)) in results.iter().zip(toys) {
        match (result, expected) {
            (Ok(()), None) => {}
            (Err(error), Some(words)) if format!("{error:#}").contains(words) => {}
            _ => panic!("{name} gave {result:?}, expected {expected:?}"),
        }
    }
}

#[test]
fn faults_are_found_on_the_msp430() {
    assert_toys_fail(
        MSP430,
        Some("a branch depends on a secret"),
        "probe2_encrypt",
        true,
    );
}

#[test]
fn faults_are_found_on_avr() {
    assert_toys_fail(
        AVR,
        Some("the time depends on a secret"),
        "wrote outside its buffers",
        true,
    );
}

#[test]
fn faults_are_found_on_the_cortex_m0() {
    assert_toys_fail(CORTEX_M0, None, "wrote outside its buffers", false);
}

#[test]
fn a_look_up_fails_only_outside_ram_and_against_a_claim_to_be_safe_behind_a_cache() {
    let in_rom = |name| entry!(name, faulty::Toy<{ faulty::ROM_LOOK_UP }>);
    let in_ram = entry!("toy-ram-table", faulty::Toy<{ faulty::RAM_LOOK_UP }>);
    let toys = [
        (in_rom("toy-rom-table"), None),
        (in_ram.cache_safe(), None),
        (
            in_rom("toy-false-claim").cache_safe(),
            Some("an address outside RAM depends on a secret"),
        ),
    ];
    assert_outcomes(MSP430, &toys);
}

#[test]
fn one_bit_of_a_key_left_on_the_stack_is_found_and_traced() {
    xtask::setup::targets([MSP430, AVR]).unwrap();
    let sound = entry!("toy-wiping", faulty::Wiping<false>);
    let forgetful = entry!("toy-forgetful", faulty::Wiping<true>);
    for target in [MSP430, AVR] {
        let pairs = [(&sound, target), (&forgetful, target)];
        let results = run(&pairs, |config| config == Config::ZEROIZING);
        let [(_, Ok(())), (_, Err(error))] = &results[..] else {
            panic!("{results:?}");
        };
        let message = error.to_string();
        assert!(
            message.starts_with("1 bytes that depend on the key"),
            "{message}"
        );
        assert!(
            message.contains("written by cipher16_benches::faulty::spill"),
            "{message}"
        );
    }
}

#[test]
fn the_tracker_alone_finds_a_leak_on_avr() {
    xtask::setup::targets([AVR]).unwrap();
    let toy = entry!("toy-tracked", faulty::Toy<{ faulty::LEAK }>);
    let archive = Archive::of(&[&toy], AVR, Config::MEASURED, Calls::All).unwrap();
    let elf = archive.link(0, toy.directions(), &toy.name).unwrap();
    let cases = timing::tracked_cases(&toy, Config::MEASURED, 4096);
    let error = format!(
        "{:#}",
        timing::track_secrets(&toy, &cases, AVR, &elf).unwrap_err()
    );
    assert!(error.contains("a branch depends on a secret"), "{error}");
}

#[test]
fn ram_holds_a_copy_that_only_key_set_up_makes() {
    for target in [MSP430, AVR] {
        let entry = Box::leak(Box::new(entry!("toy-copying", faulty::Copying)));
        let figures = &measure::all(&[(entry, target)]).unwrap()[0].figures;
        assert!(figures["state"] + figures["stack"] < 120.0, "{figures:?}");
        assert!((200.0..280.0).contains(&figures["ram"]), "{figures:?}");
    }
}

#[test]
fn a_kernel_is_found_in_a_build_that_should_have_none() {
    xtask::setup::targets([MSP430]).unwrap();
    let aes = entry!("kernel-unasked", BlockEnc<aes16::compact::Aes128Enc>);
    let archive = Archive::of(&[&aes], MSP430, Config::MEASURED, Calls::All).unwrap();
    let elf = archive.link(0, aes.directions(), &aes.name).unwrap();
    let error = xtask::checks::check(&aes, MSP430, Config::PORTABLE, &elf).unwrap_err();
    assert!(error.to_string().contains("holds cipher16_aes"), "{error}");
}
