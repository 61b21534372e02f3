//! Each kind of finding, on firmware that the real compiler built from `fixtures/`; and no finding
//! in the examples.

use std::path::PathBuf;
use std::sync::LazyLock;

use anyhow::Result;
use cipher16_tool::audit::{Kind, Report, inspect, run};

use crate::command_line::audit_arguments;
use crate::examples::projects::Project;
use xtask::examples::{BOARDS, EXAMPLES};
use xtask::{host, setup};

/// Where the fixtures' images are.
static BUILT: LazyLock<PathBuf> = LazyLock::new(|| build_fixtures().unwrap());

fn build_fixtures() -> Result<PathBuf> {
    setup::rust_source()?;
    let fixtures = host::root().join("tests/audit/fixtures");
    let package = host::build_directory("audit-fixtures")?;
    let programs = ["mistakes", "baggage", "speck"].map(|name| {
        format!(
            "{{ name = '{name}', path = '{}/{name}.rs' }}",
            fixtures.display()
        )
    });
    let manifest = format!(
        "package = {{ name = 'fixtures', edition = '2024' }}
        workspace = {{}}
        bin = [{}]
        dependencies = {{ speck-cipher = '0.1' }}
        profile.release = {{ opt-level = 's', codegen-units = 1, lto = true, panic = 'abort', debug = 'line-tables-only' }}",
        programs.join(", ")
    );
    std::fs::write(package.join("Cargo.toml"), manifest)?;
    // The versions are then those that the benchmarks use.
    std::fs::copy(host::root().join("Cargo.lock"), package.join("Cargo.lock"))?;

    std::fs::copy(fixtures.join("link.x"), package.join("link.x"))?;

    // The examples' settings and build folder, so that `core` is not compiled again.
    let builds = host::build_directory("examples")?;
    let mut cargo = host::cross_cargo();
    cargo.current_dir(host::root().join("examples/firmware"));
    cargo
        .args(["build", "--release", "--target-dir"])
        .arg(&builds);
    host::capture(cargo.arg("--manifest-path").arg(package.join("Cargo.toml")))?;
    Ok(builds.join("msp430-none-elf/release"))
}

fn audit(fixture: &str, options: &str) -> Result<Report> {
    inspect(&audit_arguments(&BUILT.join(fixture), options))
}

/// Audits `mistakes.rs` making the mistake `choice`.
fn mistake(choice: char, options: &str) -> Report {
    let input = BUILT.join(format!("input-{choice}"));
    if !input.exists() {
        // Tests run side by side, and must not see the file half written.
        let draft = input.with_extension(format!("{:?}", std::thread::current().id()));
        std::fs::write(&draft, [choice as u8])
            .and_then(|()| std::fs::rename(draft, &input))
            .unwrap();
    }
    let mut args = audit_arguments(&BUILT.join("mistakes"), options);
    args.setting.input = Some(input);
    inspect(&args).unwrap()
}

fn kinds(report: &Report) -> Vec<Kind> {
    let mut kinds: Vec<_> = report.open_findings().map(|finding| finding.kind).collect();
    kinds.sort();
    kinds.dedup();
    kinds
}

#[track_caller]
fn assert_says(report: &Report, expected: &str) {
    assert!(
        report.to_string().contains(expected),
        "{expected:?} is not in:\n{report}"
    );
}

/// The place of some code in `mistakes.rs`.
fn line_of(code: &str) -> String {
    let index = include_str!("fixtures/mistakes.rs")
        .lines()
        .position(|line| line.contains(code));
    format!("mistakes.rs:{}", index.unwrap() + 1)
}

#[test]
fn a_clean_run_passes_and_says_what_it_left_out() {
    let report = audit("mistakes", "--secret KEY").unwrap();
    assert_eq!(kinds(&report), []);
    for expected in [
        "on a simulated fr5969: halted at halt",
        "never ran: ",
        "mistakes::stops_early",
        "only on the paths that ran",
    ] {
        assert_says(&report, expected);
    }
    assert_says(&mistake('c', "--no-secret"), "No --secret was given");
}

#[test]
fn only_a_finding_fails_the_command() {
    assert!(run(&audit_arguments(&BUILT.join("mistakes"), "--secret KEY")).is_ok());
    let error = run(&audit_arguments(&BUILT.join("mistakes"), "--max-stack 1")).unwrap_err();
    assert_eq!(error.to_string(), "the audit has 1 finding");
}

#[test]
fn a_leaky_compare_is_named_by_function_and_line() {
    let report = mistake('c', "--secret KEY");
    assert_eq!(kinds(&report), [Kind::Branch]);
    assert_says(
        &report,
        "finding: secret-dependent branch at mistakes::stops_early+0x",
    );
    assert_says(&report, &line_of("!= right[index]"));
    assert_eq!(
        kinds(&mistake('c', "--secret KEY --public stops_early")),
        [Kind::Branch]
    );
}

#[test]
fn a_verdict_can_be_made_public_or_accepted() {
    let report = mistake('v', "--secret KEY");
    assert_eq!(kinds(&report), [Kind::Branch]);
    let address = report.findings[0].place.as_ref().unwrap().location.address;
    for option in [
        "--public differs".into(),
        format!("--accept {}", line_of("if differs(")),
        format!("--accept {address:#x}"),
    ] {
        assert_eq!(
            kinds(&mistake('v', &format!("--secret KEY {option}"))),
            [],
            "{option}"
        );
    }
    for elsewhere in ["mai", "mistakes.rs:1", "0x4400"] {
        let report = mistake('v', &format!("--secret KEY --accept {elsewhere}"));
        assert_eq!(kinds(&report), [Kind::Branch]);
        assert_says(&report, "matched nothing");
    }
}

#[test]
fn look_ups_can_be_accepted_unless_fram_has_wait_states() {
    assert_eq!(kinds(&mistake('l', "--secret KEY")), [Kind::Address]);
    assert_says(
        &mistake('l', "--secret KEY --accept-lookups"),
        "0 findings, 1 accepted",
    );
    assert_says(
        &mistake('l', "--secret KEY --accept look_up"),
        "accepted: secret-dependent address at main+0x",
    );
    let report = mistake('w', "--secret KEY --accept-lookups");
    assert_eq!(kinds(&report), [Kind::CachedAddress]);
    assert_says(&report, "wait states are on");
}

#[test]
fn a_secret_may_be_written_at_run_time_and_must_be_read() {
    for secret in ["mistakes::SESSION+2:1", "SESSION+2:1", "0x1c02:1"] {
        assert_eq!(
            kinds(&mistake('s', &format!("--secret {secret}"))),
            [Kind::Address],
            "{secret}"
        );
    }
    assert_eq!(
        kinds(&mistake('s', "--secret SESSION:2")),
        [Kind::UnreadSecret]
    );
    assert_says(
        &mistake('s', "--secret SESSION+2"),
        "the bytes at offset 1.",
    );
}

#[test]
fn the_run_goes_on_past_an_odd_access_and_an_unknown_register() {
    let report = mistake('o', "--no-secret");
    assert_eq!(kinds(&report), [Kind::OddAccess]);
    assert_says(&report, "only kept what was written: 0x0700.");
    assert_says(&report, "halted at halt");
}

#[test]
fn the_stack() {
    let peak = audit("mistakes", "").unwrap().stack;
    let with_limit = |limit| kinds(&audit("mistakes", &format!("--max-stack {limit}")).unwrap());
    assert_eq!(
        [with_limit(peak), with_limit(peak - 1)],
        [vec![], vec![Kind::Stack]]
    );

    let report = mistake('r', "--no-secret --accept recurse");
    assert_eq!(kinds(&report), [Kind::Fault]);
    assert_says(&report, "stack overflow");
}

#[test]
fn firmware_may_run_for_ever() {
    let report = mistake('f', "--no-secret --cycle-limit 1000");
    assert_eq!(kinds(&report), []);
    assert_says(&report, "still running at main+0x");
}

#[test]
fn panics_formatting_and_errata_are_found_without_running() {
    let report = audit("baggage", "--no-secret").unwrap();
    assert_eq!(
        kinds(&report),
        [Kind::Erratum, Kind::Panic, Kind::Formatting]
    );
    assert_says(&report, "CPU22");
    assert_says(&report, "panic code at core::panicking::panic_bounds_check");
    assert_eq!(
        kinds(
            &audit(
                "baggage",
                "--no-secret --accept core::panicking --accept core::fmt"
            )
            .unwrap()
        ),
        [Kind::Erratum]
    );
}

#[test]
fn speck_cipher_branches_on_its_key() {
    let report = audit("speck", "--secret KEY").unwrap();
    assert_eq!(kinds(&report), [Kind::Branch]);
    assert_says(&report, "in round_function, ");
    assert_says(&report, "speck-cipher-0.1");
}

#[test]
fn the_examples_pass_on_every_board() {
    for board in &BOARDS {
        // The nodes need an identity, and are audited as projects.
        for example in EXAMPLES.into_iter().filter(|name| !name.ends_with("-node")) {
            let options = match example {
                "ieee802154" => "--secret KEY --accept-lookups",
                "lorawan" => "--secret NETWORK_KEY --secret APPLICATION_KEY --accept-lookups",
                "provision" => "--no-secret --cycle-limit 1M",
                _ => "--no-secret",
            };
            let args = audit_arguments(&board.build(example, &[]).unwrap(), options);
            let report = inspect(&args).unwrap();
            assert_eq!(kinds(&report), [], "{report}");
            assert_says(&report, &format!("on a simulated {}: ", board.part));
        }
    }
}

/// Its packet never leaves the chip, and the code for opening never runs.
#[test]
fn a_firmware_that_only_seals_into_ram_passes() {
    for (board, secret) in [("f5529", ""), ("attiny85", "--secret KEY")] {
        let project = Project::new(board);
        project.write("src/bin/seal.rs", include_str!("fixtures/seal.rs"));
        let options = format!("--accept-lookups {secret}");
        let report = inspect(&audit_arguments(
            &project.build("seal", "release"),
            &options,
        ))
        .unwrap();
        assert_eq!(kinds(&report), [], "{report}");
    }
}

#[test]
fn bad_arguments_are_explained() {
    for (options, expected) in [
        ("--secret KYE", "no symbol `KYE`"),
        ("--secret KEY+8:9", "runs past the 16 bytes of `KEY`"),
        ("--secret KEY+16", "covers no bytes"),
        ("--secret 0x1800", "as in `0x1800:16`"),
        ("--secret 0xfff0:17", "past the end of memory"),
        ("--public look_up", "use `--accept look_up`"),
        ("--device z80", "the known parts are g2553"),
        ("--device g2553", "linked for another part"),
        ("--provision absent", "cannot provision with absent"),
        ("--input absent", "cannot read absent"),
    ] {
        let error = format!("{:#}", audit("mistakes", options).err().expect(options));
        assert!(error.contains(expected), "{options}: {error}");
    }
    let error = inspect(&audit_arguments(&host::root().join("Cargo.toml"), ""))
        .err()
        .unwrap();
    assert!(format!("{error:#}").contains("not an ELF file"));
}
