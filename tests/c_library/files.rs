//! The header and the archive.

use std::collections::BTreeSet;
use std::process::Command;

use anyhow::Result;
use object::{Object, ObjectSymbol, read::archive::ArchiveFile};

use xtask::c_library::{Chip, Library, header};
use xtask::host;

fn chips() -> [Chip; 4] {
    ["msp430", "uno", "attiny85", "attiny1614"].map(|name| Chip::by_name(name).unwrap())
}

fn compile_header(chip: &Chip, options: &[&str]) -> Result<String> {
    let library = Library::build(chip)?;
    host::capture(library.compiler(chip)?.args(options).arg(library.header()))
}

#[test]
fn the_header_is_current() {
    header::generate()
        .unwrap()
        .check("cargo xtask c-header")
        .unwrap();
}

#[test]
fn the_header_is_clean_in_c_and_cpp() {
    for chip in chips() {
        compile_header(&chip, &["-fsyntax-only", "-xc"]).unwrap();
        let compiler = Library::build(&chip).unwrap().compiler(&chip).unwrap();
        for standard in ["-std=c++98", "-std=c++14"] {
            let options = compiler.get_args().map(|option| {
                if option == "-std=c99" {
                    standard.as_ref()
                } else {
                    option
                }
            });
            let mut cpp = Command::new(compiler.get_program());
            host::capture(
                cpp.args(options)
                    .args(["-fsyntax-only", "-xc++"])
                    .arg(host::root().join(header::PATH)),
            )
            .unwrap();
        }
    }
}

#[test]
fn the_header_refuses_other_conventions_and_layouts() {
    let [msp430, avr, ..] = chips();
    for (chip, option, complaint) in [
        // clang has neither model nor ABI, so these are the macros of the compilers that do.
        (&msp430, "-D__MSP430X_LARGE__", "small memory model"),
        (&msp430, "-D__LARGE_DATA_MODEL__", "small memory model"),
        (&msp430, "-D__MSPGCC__", "old mspgcc"),
        (&msp430, "-D__TI_COMPILER_VERSION__", "Code Composer"),
        (&msp430, "-fpack-struct", "c16_aes128_has_another_layout"),
        (
            &msp430,
            "--target=thumbv6m-none-eabi",
            "On other boards use Mbed TLS",
        ),
        (&avr, "-mint8", "-mint8"),
        (&avr, "-U__AVR_HAVE_MOVW__", "such as TinyCrypt"),
    ] {
        let error = compile_header(chip, &["-fsyntax-only", "-xc", option])
            .unwrap_err()
            .to_string();
        assert!(error.contains(complaint), "{option}: {error}");
    }
}

#[test]
fn the_assembly_refuses_a_part_that_lacks_its_instructions() {
    let source = Library::build(&chips()[1]).unwrap().source();
    let error = host::capture(
        Command::new("avr-gcc")
            .args(["-mmcu=attiny26", "-E"])
            .arg(source),
    )
    .unwrap_err();
    assert!(
        error.to_string().contains("needs an AVR with movw"),
        "{error}"
    );
}

#[test]
fn a_part_without_our_eeprom_driver_lacks_its_functions() {
    for (part, has_driver) in [
        ("atmega8", true),
        ("attiny1614", false),
        ("atxmega128a1", false),
        ("attiny2313", false),
    ] {
        let library = Library::build(&Chip::by_name(part).unwrap()).unwrap();
        assert!(library.has("c16_ccm_seal").unwrap());
        assert_eq!(
            library.has("c16_counter_open_eeprom").unwrap(),
            has_driver,
            "{part}"
        );
    }
}

#[test]
fn the_archive_exports_the_headers_functions_and_nothing_else() {
    for chip in chips() {
        let text = compile_header(&chip, &["-E", "-P", "-xc"]).unwrap();
        let heads = text.split('(').filter_map(|head| head.rsplit(' ').next());
        let declared = BTreeSet::from_iter(
            heads.filter(|name| name.starts_with("c16_") && !name.contains('[')),
        );

        let bytes = host::read(&Library::build(&chip).unwrap().archive()).unwrap();
        let [member] = &Vec::from_iter(ArchiveFile::parse(&*bytes).unwrap().members())[..] else {
            panic!("the archive is one object")
        };
        let object = object::File::parse(member.as_ref().unwrap().data(&*bytes).unwrap()).unwrap();
        let global = |is_undefined| {
            let symbols = object
                .symbols()
                .filter(move |symbol| !symbol.is_local() && symbol.is_undefined() == is_undefined);
            BTreeSet::from_iter(symbols.map(|symbol| symbol.name().unwrap()))
        };
        assert!(declared.contains("c16_ccm_seal"));
        // `Cipher16Link.cpp` declares those that serve it alone.
        let mut exported = global(false);
        exported.retain(|name| !name.starts_with("c16_sketch_"));
        assert_eq!(exported, declared);
        assert!(
            global(true).is_subset(&["memcpy", "memset"].into()),
            "{:?}",
            global(true)
        );
        assert!(
            !object
                .symbols()
                .any(|symbol| symbol.name().unwrap().contains("panic"))
        );
    }
}
