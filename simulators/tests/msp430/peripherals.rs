//! The watchdog, the timer, the UART and the plain registers.

use cipher16_simulators::msp430::{Cause, Device};

use crate::support::{LIMIT, Program, assert_misuse, cause};

/// Each part, with the addresses of WDTCTL and TA0CTL, and the vector of TA0CCR0.
const TIMERS: [(Device, u16, u16, u16); 7] = [
    (Device::G2553, 0x0120, 0x0160, 0xFFF2),
    (Device::F5529, 0x015C, 0x0340, 0xFFEA),
    (Device::CC430F6137, 0x015C, 0x0340, 0xFFEE),
    (Device::FR5969, 0x015C, 0x0340, 0xFFEA),
    (Device::FR5994, 0x015C, 0x0340, 0xFFEA),
    (Device::FR2355, 0x01CC, 0x0380, 0xFFF8),
    (Device::FR2433, 0x01CC, 0x0380, 0xFFF8),
];

/// Each part, with the addresses of the UART's control, RXBUF, flags and enables, and its vector.
const UARTS: [(Device, [u16; 5]); 7] = [
    (Device::G2553, [0x0061, 0x0066, 0x0003, 0x0001, 0xFFEE]),
    (Device::F5529, [0x0600, 0x060C, 0x061D, 0x061C, 0xFFDC]),
    (Device::CC430F6137, [0x05C0, 0x05CC, 0x05DD, 0x05DC, 0xFFF4]),
    (Device::FR5969, [0x05C0, 0x05CC, 0x05DC, 0x05DA, 0xFFF0]),
    (Device::FR5994, [0x05C0, 0x05CC, 0x05DC, 0x05DA, 0xFFF0]),
    (Device::FR2355, [0x0580, 0x058C, 0x059C, 0x059A, 0xFFE2]),
    (Device::FR2433, [0x0500, 0x050C, 0x051C, 0x051A, 0xFFE4]),
];

/// 60 000 cycles.
const DELAY: &str = "mov #20000, r5 | 1: dec r5 | jnz 1b";

#[test]
fn the_watchdog_runs_from_reset_until_it_is_held() {
    for (device, watchdog, ..) in TIMERS {
        let mut machine = Program::new(&device, DELAY).machine;
        assert_eq!(
            machine.run(LIMIT).unwrap_err().cause,
            Cause::Reset("the watchdog expired")
        );
        assert!((32768..32770).contains(&machine.cycles()));

        let program = Program::finished(
            &device,
            &format!("mov #0x5A80, &{watchdog} | {DELAY} | mov &{watchdog}, r6"),
        );
        assert_eq!(program.machine.register(6), 0x6980);
    }
}

#[test]
fn the_watchdog_can_be_fed_and_wants_its_password() {
    Program::finished(
        &Device::G2553,
        "mov #20000, r5 | 1: mov #0x5A08, &0x0120 | dec r5 | jnz 1b",
    );
    for source in [
        "mov #0x0080, &0x0120",
        "mov.b #0x80, &0x0120",
        "bis #0x80, &0x0120",
    ] {
        assert!(
            matches!(cause(&Device::G2553, source), Cause::Reset(why) if why.contains("password"))
        );
    }
}

#[test]
fn the_watchdog_as_an_interval_timer_wakes_the_cpu() {
    let source = "mov #0x5A1A, &0x0120 | bis.b #1, &0 | bis #0x18, r2 | bis #0x18, r2 | dint | jmp end | wake: bic #0x10, 0(r1) | reti";
    let mut program = Program::new(&Device::G2553, source);
    program.install("wake", 0xFFF4);
    assert!(!program.machine.run(LIMIT).unwrap().is_asleep);
    assert_eq!(
        program.machine.cycles(),
        5 + 2 * 512 + 6 + 5 + 5 + 1 + 2 + 2
    );
}

#[test]
fn the_timer_counts_cycles_and_overflows() {
    for (device, watchdog, timer, _) in TIMERS {
        let counter = timer + 0x10;
        let source = format!(
            "mov #0x5A80, &{watchdog} | mov #0x0224, &{timer} | mov &{counter}, r6 | {DELAY} | mov &{counter}, r7
            mov &{timer}, r8 | {DELAY} | mov &{timer}, r9"
        );
        let [first, second, before, after] =
            Program::finished(&device, &source).registers([6, 7, 8, 9]);
        assert_eq!(
            [second - first, before, after],
            [2 + 60_000 + 3, 0x0220, 0x0221],
            "{}",
            device.name
        );
    }
}

#[test]
fn the_timer_interrupts_in_up_mode() {
    for (device, _, timer, vector) in TIMERS {
        // ACLK divided by 2, and 100 ticks a period; the third interrupt stops the timer.
        let source = format!(
            "mov #99, &{timer}+0x12 | mov #0x10, &{timer}+2 | mov #0x0154, &{timer} | eint | jmp end
            tick: inc r5 | cmp #3, r5 | jne 1f | clr &{timer} | 1: reti"
        );
        let mut program = Program::new(&device, &source);
        program.install("tick", vector);
        program.machine.run(LIMIT).unwrap();
        assert_eq!(
            (program.machine.register(5), program.machine.cycles() / 64),
            (3, 299),
            "{}",
            device.name
        );
    }
    assert_misuse(&Device::G2553, "mov #0x0230, &0x0160", "up/down");
    assert_misuse(&Device::G2553, "mov #0x0020, &0x0160", "external");
}

#[test]
fn the_uart_echoes_by_polling_and_by_interrupt() {
    for (device, [control, receive, flags, enables, vector]) in UARTS {
        let transmit = receive + if control == 0x0061 { 1 } else { 2 };
        let echo = format!("2: bit.b #2, &{flags} | jz 2b | mov.b &{receive}, &{transmit}");
        let polling = format!("1: bit.b #1, &{flags} | jz end | {echo} | jmp 1b");
        let sleeping = format!("bis.b #1, &{enables} | bis #0x18, r2");
        for main in [polling, sleeping] {
            let mut program = Program::new(
                &device,
                &format!("mov.b #0x80, &{control} | {main} | handler: {echo} | reti"),
            );
            program.install("handler", vector);
            program.machine.feed_uart(b"hello");
            program.machine.run(LIMIT).unwrap();
            assert_eq!(program.machine.take_uart(), b"hello", "{}", device.name);
            assert_eq!(program.machine.take_uart(), b"");
        }
        assert_misuse(&device, &format!("mov.b #65, &{transmit}"), "UCSWRST");
    }
}

#[test]
fn a_byte_takes_ten_bits_time_each_way() {
    for (device, [control, receive, flags, enables, vector]) in UARTS {
        let [divider, modulation, status, transmit] = match control {
            0x0061 => [1, 3, 4, 6],
            _ => [6, 8, 10, 14],
        }
        .map(|offset| control + offset);
        // Two of the user's guides' settings for 9600 baud from 1 MHz: 104 clocks a bit.
        for (low, stages) in [(104, 0), (6, 0x81)] {
            let start = format!(
                "mov.b #{low}, &{divider} | mov.b #{stages}, &{modulation} | mov.b #0x80, &{control}"
            );
            let send = format!("1: bit.b #2, &{flags} | jz 1b | mov.b #65, &{transmit}");
            let source =
                format!("{start} | {send} | {send} | {send} | 1: bit.b #1, &{status} | jnz 1b");
            let machine = Program::finished(&device, &source).machine;
            assert_eq!(machine.cycles() / 104, 30, "{}", device.name);
            assert_eq!(machine.cycles_awake(), machine.cycles());

            let source = format!(
                "{start} | bis.b #1, &{enables} | bis #0x18, r2 | handler: mov.b &{receive}, r5 | reti"
            );
            let mut program = Program::new(&device, &source);
            program.install("handler", vector);
            let machine = &mut program.machine;
            assert!(machine.run(LIMIT).unwrap().is_asleep);
            machine.feed_uart(b"abc");
            machine.run(LIMIT).unwrap();
            assert_eq!(
                (machine.cycles() / 104, machine.register(5)),
                (30, b'c'.into())
            );
            assert!(machine.cycles_awake() < 100);
        }
    }
}

#[test]
fn ports_and_clocks_keep_what_is_written() {
    let program = Program::finished(
        &Device::G2553,
        "mov.b &0x10FF, &0x0057 | bis.b #0x41, &0x0021",
    );
    assert_eq!(program.machine.read(0x0021, 1), [0x41]);
    let program = Program::finished(
        &Device::FR5969,
        "bic #1, &0x0130 | mov.b #0xA5, &0x0161 | bis.b #0x40, &0x0223",
    );
    assert_eq!(program.machine.read(0x0223, 1), [0x40]);
}
