//! `c-library/example/`, built in each way that the docs give.

use std::path::{Path, PathBuf};
use std::process::Command;

use super::{calls::by_gnu_as, passes_the_audit, run};
use crate::fleet::Site;
use cipher16_gateway::{Fleet, NewNode};
use xtask::c_library::{Chip, Library};
use xtask::{gnu, host, setup};

fn example(file: &str) -> PathBuf {
    host::root().join("c-library/example").join(file)
}

/// Compiles the example's two programs, has `link` turn the objects of each into a file, and runs them as the manual does.
fn works(chip: &str, link: impl Fn(&Library, &Path, &[PathBuf], &Path) -> Command) {
    let (chip, site) = (Chip::by_name(chip).unwrap(), Site::new());
    let (library, folder) = (Library::build(&chip).unwrap(), site.path(""));
    let start = (chip == Chip::Msp430).then_some("start.c");
    let [provision, node] = ["provision.c", "node.c"].map(|program| {
        let sources = Vec::from_iter([program].into_iter().chain(start));
        let mut compiler = library.compiler(&chip).unwrap();
        compiler.current_dir(&folder).args(["-g", "-c"]);
        host::capture(compiler.args(sources.iter().map(|file| example(file)))).unwrap();
        let output = |file, extension| folder.join(file).with_extension(extension);
        let objects = Vec::from_iter(sources.iter().map(|&file| output(file, "o")));
        let firmware = output(program, "elf");
        host::capture(&mut link(&library, &folder, &objects, &firmware)).unwrap();
        firmware
    });

    assert_eq!(run(&node, None, "", 1).0, ["failed: status 4"]);
    let mut fleet = Fleet::open_or_create(site.path("fleet.db")).unwrap();
    let (identity, provisioning) = fleet.provision(NewNode::default()).unwrap();
    let input = format!(
        "provision:\n{}",
        str::from_utf8(&identity.to_line()).unwrap()
    );
    let (answers, memory) = run(&provision, None, &input, 2);
    assert_eq!(answers, ["failed: status 13", "provisioned 0001"]);
    provisioning.confirm().unwrap();

    host::write(&site.path("node.mem"), memory).unwrap();
    let send = "cipher16 run node.elf --memory node.mem --lines 1 | cipher16-gateway listen";
    assert_eq!(
        [site.sh(send), site.sh(send)].concat(),
        r#"{"node": "0001", "count": 0, "message": "00d7"}
{"node": "0001", "count": 10000, "message": "00d7"}
"#
    );
    passes_the_audit(
        &node,
        &format!("--memory {}", site.path("node.mem").display()),
    );
}

fn avr_gcc(part: &str, objects: &[PathBuf], library: PathBuf, firmware: &Path) -> Command {
    let mut gcc = Command::new("avr-gcc");
    gcc.arg(format!("-mmcu={part}"))
        .args(objects)
        .arg(library)
        .args(["-Wl,--gc-sections", "-o"])
        .arg(firmware);
    gcc
}

fn msp430_ld(mut ld: Command, objects: &[PathBuf], library: PathBuf, firmware: &Path) -> Command {
    ld.args(["--gc-sections", "--nmagic", "-T"])
        .arg(example("g2553.ld"))
        .args(objects)
        .arg(library)
        .arg("-o")
        .arg(firmware);
    ld
}

#[test]
fn with_avr_gcc() {
    setup::targets([xtask::target::AVR]).unwrap();
    works("uno", |library, _, objects, firmware| {
        avr_gcc("atmega328p", objects, library.archive(), firmware)
    });
    works("uno", |library, _, objects, firmware| {
        avr_gcc("atmega328p", objects, library.source(), firmware)
    });
}

/// A pointer to a function reaches 128 KiB, and one to a table 64.
#[test]
fn above_160_kib_of_other_flash_data() {
    setup::targets([xtask::target::AVR]).unwrap();
    works("mega", |library, folder, objects, firmware| {
        let filler = folder.join("filler.s");
        host::write(
            &filler,
            ".section .progmem.data, \"a\"\n.globl filler\nfiller: .skip 163840\n",
        )
        .unwrap();
        let mut gcc = avr_gcc("atmega2560", objects, library.source(), firmware);
        gcc.arg(filler).args(["-mrelax", "-Wl,--undefined=filler"]);
        gcc
    });
}

#[test]
fn with_clang_and_lld() {
    setup::packages(&[setup::Package {
        name: "lld",
        evidence: "ld.lld",
    }])
    .unwrap();
    let lld = || Command::new("ld.lld");
    works("msp430", |library, _, objects, firmware| {
        msp430_ld(lld(), objects, library.archive(), firmware)
    });
    works("msp430", |library, folder, objects, firmware| {
        let object = folder.join("cipher16.o");
        host::capture(
            Command::new("clang")
                .args(["--target=msp430", "-c", "-o"])
                .arg(&object)
                .arg(library.source()),
        )
        .unwrap();
        msp430_ld(lld(), objects, object, firmware)
    });
}

#[test]
fn with_gnu_as_and_ld() {
    let ld = || gnu::Toolchain::msp430().unwrap().command("ld");
    works("msp430", |library, _, objects, firmware| {
        msp430_ld(ld(), objects, library.archive(), firmware)
    });
    works("msp430", |_, folder, objects, firmware| {
        msp430_ld(ld(), objects, by_gnu_as(folder).unwrap(), firmware)
    });
}
