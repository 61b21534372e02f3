//! Reading ELF files, good and bad.

use cipher16_simulators::msp430::{Device, Image, ImageError, Machine, SymbolKind};

use crate::support::{CODE, link};

fn error(elf: &[u8]) -> ImageError {
    Image::parse(elf)
        .and_then(|image| Machine::new(&Device::G2553, &image))
        .err()
        .expect("a bad file")
}

fn patched(offset: usize, byte: u8) -> Vec<u8> {
    let mut elf = link("nop", 0x0200);
    elf[offset] = byte;
    elf
}

#[test]
fn other_files_are_named_for_what_they_are() {
    assert_eq!(error(b""), ImageError::NotElf);
    assert_eq!(error(b":10C000003140000400\n"), ImageError::NotElf);
    assert_eq!(
        error(&patched(18, 83)).to_string(),
        "this ELF file is for Avr, not for the MSP430"
    );
    assert_eq!(error(&patched(16, 1)), ImageError::NotLinked);
    if cfg!(target_os = "linux") {
        let this_test = std::fs::read(std::env::current_exe().unwrap()).unwrap();
        assert!(matches!(error(&this_test), ImageError::Foreign(_)));
    }
}

#[test]
fn damage_is_an_error_and_never_a_panic() {
    let elf = link("nop | .data | .word 1", 0x0200);
    for length in 4..elf.len() {
        assert!(
            matches!(error(&elf[..length]), ImageError::Damaged(_)),
            "cut at {length}"
        );
    }
    for (offset, byte) in (0..elf.len()).flat_map(|offset| [(offset, 0x00), (offset, 0xFF)]) {
        let mut elf = elf.clone();
        elf[offset] = byte;
        _ = Image::parse(&elf)
            .map(|image| (Machine::new(&Device::G2553, &image), image.locate(CODE)));
    }
}

#[test]
fn the_image_must_fit_the_device() {
    assert_eq!(
        error(&link("nop | .bss | .skip 0x202", 0x0200)).to_string(),
        "section .bss reaches 0x0400, where the g2553 has no memory: is it linked for another part?"
    );
    assert_eq!(
        error(&link("nop | .section .far,\"a\" | nop", 0x0200)),
        ImageError::Above64K(".far".into())
    );
}

#[test]
fn the_reset_vector_must_point_at_code() {
    let mut elf = link("nop | .data | .word 0x1234", 0x0200);
    let vector = elf
        .windows(4)
        .position(|bytes| bytes == [0x34, 0x12, 0x00, 0xC4])
        .unwrap()
        + 2;
    elf[vector..][..2].fill(0xFF);
    assert_eq!(error(&elf), ImageError::NoResetVector(0xFFFF));
}

#[test]
fn data_is_programmed_at_its_load_address_and_ram_starts_as_junk() {
    let image = Image::parse(&link("nop | .data | .byte 1, 2", 0x0200)).unwrap();
    let machine = Machine::new(&Device::G2553, &image).unwrap();
    assert_eq!(
        [machine.read(0xF000, 2), machine.read(0x0200, 2)],
        [[1, 2], [0xCD, 0xCD]]
    );
}

#[test]
fn symbols() {
    let source = "
        nop
        _ZN5aes167encrypt17h0123456789abcdefE: nop
        inner_label: nop
        .size _ZN5aes167encrypt17h0123456789abcdefE, 4
        nop
        .data
        key: .skip 16
        .size key, 16";
    let image = Image::parse(&link(source, 0x0200)).unwrap();
    let key = image.symbol("key").unwrap();
    assert_eq!(
        (key.address, key.size, key.kind),
        (0x0200, 16, SymbolKind::Data)
    );
    assert_eq!(
        image.symbol("aes16::encrypt").unwrap().kind,
        SymbolKind::Code
    );
    assert_eq!(image.symbol("absent"), None);
    assert_eq!(
        [CODE, CODE + 4, 0x0203, 0x0300].map(|address| image.locate(address).to_string()),
        [
            "start (0xc400)",
            "aes16::encrypt+0x2 (0xc404)",
            "key+0x3 (0x0203)",
            "0x0300"
        ]
    );
}
