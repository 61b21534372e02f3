//! The FRAM parts' controller, clocks and write protection.

use cipher16_simulators::msp430::{Cause, Device};

use crate::support::{FRAM_PARTS, LIMIT, Program, assert_misuse, cause};

const FR2355: Device = Device::FR2355;
const FR2433: Device = Device::FR2433;

/// TI's steps to bring an FR2xx to `multiplier` times 32768 Hz.
fn fll(wait_states: u16, range: u16, multiplier: u16) -> String {
    format!(
        "mov #0x5A80, &0x01CC | mov #0xA500+16*{wait_states}, &0x01A0 | bis #0x40, r2
        mov #0x10, &0x0186 | clr &0x0180 | mov #2*{range}, &0x0182 | mov #{multiplier}-1, &0x0184
        bic #0x40, r2 | 1: bit #0x0300, &0x018E | jnz 1b"
    )
}

fn too_few(khz: u32, needed: u8, set: u8) -> Cause {
    Cause::TooFewWaitStates { khz, needed, set }
}

#[test]
fn the_controller_wants_its_password() {
    for (device, frctl0) in FRAM_PARTS {
        let (high, gcctl0) = (frctl0 + 1, frctl0 + 4);
        let source = format!(
            "mov.b #0xA5, &{high} | mov.b #0x10, &{frctl0} | mov #6, &{gcctl0} | mov &{frctl0}, r5"
        );
        assert_eq!(Program::finished(&device, &source).registers([5]), [0x9610]);
        for source in [
            format!("bis #0x10, &{frctl0}"),
            format!("mov.b #0x10, &{frctl0}"),
            format!("mov #0xA510, &{frctl0} | clr.b &{high} | mov #6, &{gcctl0}"),
        ] {
            let cause = cause(&device, &source);
            assert!(matches!(cause, Cause::Reset(why) if why.contains("password")));
        }
    }
}

#[test]
fn the_fll_may_go_as_fast_as_the_wait_states_allow() {
    for (wait_states, range, multiplier) in [(0, 3, 244), (1, 5, 488), (2, 7, 732)] {
        let program = Program::finished(&FR2355, &fll(wait_states, range, multiplier));
        assert_eq!(program.machine.frequency(), u32::from(multiplier) * 32_768);
    }
    assert_eq!(cause(&FR2355, &fll(0, 3, 245)), too_few(8028, 1, 0));
    assert_eq!(cause(&FR2355, &fll(1, 7, 732)), too_few(23_986, 2, 1));
    let lowered_early = format!("{} | mov #0xA500, &0x01A0", fll(1, 5, 488));
    assert_eq!(cause(&FR2433, &lowered_early), too_few(15_990, 1, 0));
    // MCLK divided by 4.
    Program::finished(&FR2355, &format!("mov #2, &0x018A | {}", fll(0, 7, 732)));

    // msp430-hal's 16 MHz.
    Program::finished(&FR2433, &fll(2, 5, 490));
    assert_misuse(&FR2433, &fll(2, 7, 732), "top speed");
    assert_misuse(&FR2355, &fll(2, 1, 732), "cannot lock");
}

#[test]
fn an_fr5xx_needs_a_wait_state_at_16_mhz() {
    let to_16_mhz = "mov.b #0xA5, &0x0161 | mov #0x48, &0x0162 | clr &0x0166";
    for device in [Device::FR5969, Device::FR5994] {
        assert_eq!(cause(&device, to_16_mhz), too_few(16_000, 1, 0));
        Program::finished(&device, &format!("mov #0xA510, &0x0140 | {to_16_mhz}"));
    }
}

#[test]
fn trimming_moves_the_tap_past_its_middle() {
    let source = "mov #0xB3, &0x0182 | mov &0x0180, r5 | add #0x10, &0x0182 | mov &0x0180, r6";
    let [before, after] = Program::finished(&FR2355, source).registers([5, 6]);
    assert!(before > 256 && after < 256);
}

#[test]
fn an_fr2xx_keeps_real_time_at_any_clock() {
    let at_24_mhz = fll(2, 7, 732);
    // The watchdog on ACLK for 2¹⁵ ticks, and on the VLO for 2¹³.
    for (control, seconds) in [(0x5A2C, 1.0), (0x5A4D, 0.8192)] {
        let sleep = "mov #0x10, &0x0382 | mov #0x01E4, &0x0380 | bis #0x18, r2";
        let source = format!("{at_24_mhz} | mov #{control}, &0x01CC | {sleep}");
        let mut machine = Program::new(&FR2355, &source).machine;
        let fault = machine.run(100 * LIMIT).unwrap_err();
        assert_eq!(fault.cause, Cause::Reset("the watchdog expired"));
        let elapsed = machine.cycles() as f64 / f64::from(machine.frequency());
        assert!((elapsed - seconds).abs() < 0.001, "{elapsed}");
    }

    // SMCLK is MCLK ÷ 4, and TB0EX0 divides it by 3.
    let source = format!(
        "{at_24_mhz} | mov #0x20, &0x018A | mov #2, &0x03A0 | mov #0x0224, &0x0380
        mov #4000, r5 | 1: dec r5 | jnz 1b | mov &0x0390, r5"
    );
    assert_eq!(Program::finished(&FR2355, &source).registers([5]), [1000]);
}

#[test]
fn fram_is_written_only_while_syscfg0_allows() {
    let (information, main) = ("mov #7, &0x1800", "mov #7, &0xE000");
    for device in [FR2355, FR2433] {
        let source = format!(
            "mov &0x0160, r5 | mov #0xA501, &0x0160 | {information} | mov #0xA502, &0x0160 | {main}"
        );
        let mut machine = Program::finished(&device, &source).machine;
        assert_eq!(machine.register(5), 0x9603);
        machine.reset();
        assert_eq!([0x1800, 0xE000].map(|at| machine.read(at, 1)[0]), [7, 7]);

        for (source, address) in [
            (information.into(), 0x1800),
            (format!("mov #0xA502, &0x0160 | {information}"), 0x1800),
            (format!("mov #0xA501, &0x0160 | {main}"), 0xE000),
        ] {
            assert_eq!(cause(&device, &source), Cause::ProtectedWrite(address));
        }
        for source in ["bic #2, &0x0160", "mov.b #1, &0x0160"] {
            assert_misuse(&device, source, "password");
        }
    }
}

#[test]
fn only_the_fr2355_can_leave_its_first_kib_writable() {
    let one_kib = "mov #0xA507, &0x0160";
    let source = format!("{one_kib} | clr &0x83FE | clr &0x8400");
    assert_eq!(cause(&FR2355, &source), Cause::ProtectedWrite(0x8400));
    let source = format!("{one_kib} | clr &0xC400");
    assert_eq!(cause(&FR2433, &source), Cause::ProtectedWrite(0xC400));
}
