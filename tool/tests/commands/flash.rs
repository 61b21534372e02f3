//! `flash`, as far as it goes without a board.

use crate::support::Folder;

#[test]
fn flash_knows_each_board_and_refuses_the_firmware_of_another() {
    let folder = Folder::with("talk.c", "-mmcu=attiny85");
    folder.says(
        "flash ATtiny85 a.out --dry-run",
        true,
        &[
            "avrdude -p attiny85 -c usbasp -B 8 -U flash:w:a.out:e\n",
            "EESAVE",
        ],
    );
    folder.says(
        "flash attiny85 a.out --dry-run --programmer STK500v1 --port absent",
        true,
        &["-c stk500v1 -b 19200 -P absent"],
    );
    folder.says(
        "flash uno a.out --dry-run",
        false,
        &["built for the attiny85"],
    );
    folder.says(
        "flash MSP430G2553 a.out --dry-run",
        false,
        &["not for the g2553"],
    );
    folder.says(
        "flash attiny58 a.out --dry-run",
        false,
        &["did you mean `attiny85`?"],
    );
}

#[test]
fn a_programmer_sets_eesave_and_no_other_fuse_before_it_erases() {
    let folder = Folder::with("talk.c", "-mmcu=attiny85");
    let (read, flash) = ("hfuse:r:-:h\n", "flash:w:a.out:e\n");
    for (fuses, succeeds, expected) in [
        ("0xdf", true, [read, "hfuse:w:0xd7:m\n", flash].concat()),
        ("0xd5", true, [read, flash].concat()),
        ("0xff", false, read.into()),
        ("0x0", false, read.into()),
        ("", false, read.into()),
    ] {
        folder.write("log", "");
        let path = folder.path_with("avrdude", &format!("echo $8 >> log; echo {fuses}"));
        let output = folder
            .cipher16("flash attiny85 a.out")
            .env("PATH", path)
            .output();
        assert_eq!(output.unwrap().status.success(), succeeds, "{fuses}");
        assert_eq!(folder.read("log"), expected.as_bytes(), "{fuses}");
    }
}

#[test]
fn flash_takes_a_path_with_spaces_and_quotes() {
    let folder = Folder::new();
    folder.write(
        "Ann's node.elf",
        Folder::msp430("unproven.c", "g2553", "").read("a.out"),
    );
    let mut flash = folder.cipher16("flash g2553 --driver SIM");
    let output = cipher16_tool::host::capture(flash.arg("Ann's node.elf")).unwrap();
    assert!(output.contains("Verifying"), "{output}");
}

#[test]
fn an_msp430_takes_only_what_is_linked_for_it() {
    let parts = [
        "g2553",
        "f5529",
        "cc430f6137",
        "fr2355",
        "fr2433",
        "fr5969",
        "fr5994",
    ];
    for linked in parts {
        let folder = Folder::msp430("unproven.c", linked, "");
        for part in parts {
            let line = format!("flash {part} a.out --dry-run");
            if part == linked {
                folder.says(&line, true, &["mspdebug tilib"]);
            } else {
                let refusal = format!("linked for the {linked}, not for the {part}");
                folder.says(&line, false, &[&refusal]);
            }
        }
    }
    let folder = Folder::msp430("unproven.c", "g2452", "");
    let line = "flash g2553 a.out --dry-run";
    folder.says(line, false, &["its stack starts at 0x0300", "--any-part"]);
    folder.succeeds(&format!("{line} --any-part"));
}

#[test]
fn an_avr_file_that_names_no_part_is_judged_by_its_core() {
    let folder = Folder::with("talk.c", "");
    folder.execute("avr-objcopy -R .note.gnu.avr.deviceinfo a.out");
    folder.succeeds("flash uno a.out --dry-run");
    folder.says(
        "flash attiny85 a.out --dry-run",
        false,
        &["another AVR core"],
    );
}

#[test]
fn the_user_learns_what_a_programmer_erases_and_a_probe_may_need() {
    Folder::with("talk.c", "").says(
        "flash uno a.out --dry-run --programmer usbasp",
        true,
        &["erases the Uno's boot loader"],
    );
    // mspdebug refuses the driver before it looks for any device.
    Folder::msp430("unproven.c", "g2553", "").says(
        "flash g2553 a.out --driver absent",
        false,
        &["was not flashed", "--allow-fw-update"],
    );
}
