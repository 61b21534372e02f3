//! `audit` does not pass a run that has shown nothing.

use crate::support::Folder;

const AUDIT: &str = "audit a.out --secret key --cycle-limit 100k";

fn on_both_cpus(option: &str) -> [Folder; 2] {
    [
        Folder::with("unproven.c", option),
        Folder::msp430("unproven.c", "g2553", option),
    ]
}

#[track_caller]
fn fails(option: &str, expected: &[&str]) {
    for folder in on_both_cpus(option) {
        folder.says(AUDIT, false, expected);
    }
}

#[test]
fn a_key_that_is_used_passes_however_the_firmware_goes_on() {
    for option in ["", "-DSILENT", "-DBLINKING", "-DREPEATING", "-DLATE"] {
        for folder in on_both_cpus(option) {
            folder.says(AUDIT, true, &["Secrets went through: encrypt, expand"]);
        }
    }
}

#[test]
fn a_secret_must_be_named() {
    for folder in on_both_cpus("") {
        folder.says("audit a.out", false, &["finding: no secret"]);
        folder.says("audit a.out --no-secret", true, &["were not checked"]);
    }
}

#[test]
fn each_secret_must_be_read_whole_and_computed_on() {
    for option in ["-DCOPIED", "-DPACKED"] {
        fails(option, &["secret only copied: `key`"]);
    }
    fails(
        "-DPARTLY_READ",
        &["never read: in `key`, the bytes at offset 6, 7."],
    );
    for folder in on_both_cpus("") {
        let line = format!("{AUDIT} --secret other_key");
        folder.says(&line, false, &["only copied: `other_key`", "1 finding,"]);
    }
}

#[test]
fn a_key_schedule_alone_is_no_evidence() {
    fails("-DUNPROVISIONED", &["code not reached at encrypt"]);
    fails("-DINLINED", &["code not reached at main+0x"]);
}

#[test]
fn a_wait_that_never_ends_is_a_finding_even_after_a_packet() {
    for option in ["-DPOLLING", "-DFLAGGED"] {
        for folder in on_both_cpus(option) {
            folder.says(AUDIT, false, &["firmware stuck at main+0x"]);
            folder.succeeds(&format!("{AUDIT} --accept main"));
        }
    }
    for option in ["-DASLEEP", "-DSPINNING"] {
        fails(option, &["firmware stuck at", "this handler never ran"]);
    }
    Folder::msp430("unproven.c", "g2553", "-DPOLLING_FOR_A_WHILE").says(
        AUDIT,
        false,
        &["halted", "the register at 0x01b0, which is not simulated"],
    );
}

#[test]
fn the_cycle_limit_must_not_cut_the_work_short() {
    for folder in on_both_cpus("-DLATE") {
        // One of these limits falls shortly before the end of the firmware's wait.
        let is_cut_short = (8..30).any(|thousands| {
            let line = format!("audit a.out --secret key --cycle-limit {thousands}k");
            let output = folder.cipher16(&line).output().unwrap();
            let text = String::from_utf8(output.stdout).unwrap();
            text.contains("raise --cycle-limit") && !output.status.success()
        });
        assert!(is_cut_short);
    }
}

#[test]
fn bytes_of_the_key_that_the_compiler_has_put_elsewhere_are_found() {
    for option in ["-DCOMPARED", "-DMIXED_IN"] {
        fails(option, &["secret folded into the image at main+0x"]);
    }
    fails("-DDUPLICATED", &["secret folded into the image at", "twin"]);
}

#[test]
fn a_secret_in_a_timer_decides_what_happens_when() {
    fails("-DTIMED", &["secret-dependent branch at main+0x"]);
}

#[test]
fn look_ups_are_judged_by_their_table_and_the_wait_states_of_their_moment() {
    let line = format!("{AUDIT} --accept-lookups");
    let with = |bits, table| {
        let options = format!("-DWAIT_STATES={bits} -DTABLE={table}");
        Folder::msp430("unproven.c", "fr5994", &options)
    };
    with("0", "table").says(&line, true, &["1 accepted"]);
    for bits in ["0x10", "0x08"] {
        with(bits, "table").says(&line, false, &["address under wait states at main+0x"]);
    }
    with("0x10", "text").says(AUDIT, true, &["accepted: secret-dependent address in RAM"]);
}

#[test]
fn a_memory_file_steers_the_run_and_is_not_changed() {
    let folder = Folder::msp430("unproven.c", "g2553", "-DSTORED=BYTE(0x1000)");
    folder.succeeds(AUDIT);
    let line = format!("{AUDIT} --memory kept");
    folder.says(&line, false, &["cannot read kept"]);
    folder.write("kept", [0x42; 256]);
    folder.says(&line, false, &["secret-dependent branch"]);
    assert_eq!(folder.read("kept"), [0x42; 256]);
}

#[test]
fn a_stored_key_is_secret_and_must_do_more_than_pass_its_check() {
    let folders = [
        ("fr5969", Folder::msp430("stored.c", "fr5969", "")),
        ("uno", Folder::with("stored.c", "")),
    ];
    for (board, folder) in folders {
        folder.says("audit a.out --cycle-limit 10k", false, &["no secret"]);
        folder.succeeds(&format!("provision {board} --memory chip"));
        let address = if board == "uno" { "0x810005" } else { "0x1805" };
        for (task, passes, expected) in [
            ("halt", false, "no frame was sent or opened"),
            ("seal", true, "0 findings"),
            ("open", true, "0 findings"),
            ("branch", false, "secret-dependent branch"),
        ] {
            folder.write("task", task);
            let line = "audit a.out --memory chip --input task";
            folder.says(line, passes, &[expected]);
            folder.says(
                &format!("{line} --secret {address}:16"),
                passes,
                &[expected],
            );
            folder.succeeds(&format!("{line} --no-secret"));
        }
    }
}
