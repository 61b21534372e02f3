//! Test programs, made by an assembler and a linker that are not ours.

use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;

use msp430_sim::{Cause, Device, Image, Machine};

/// Where `.text` starts. Every device has code memory there.
pub(crate) const CODE: u16 = 0xC000;
pub(crate) const LIMIT: u64 = 1_000_000;

/// Assembles and links `source`, whose statements are separated by newlines or bars. It starts at
/// its first one, with `.data` and `.bss` at `ram`.
pub(crate) fn link(source: &str, ram: u16) -> Vec<u8> {
    let source = source.replace('|', "\n");
    let folder = tempfile::tempdir().unwrap();
    let write = |name, text: String| std::fs::write(folder.path().join(name), text).unwrap();
    write(
        "program.s",
        format!(".text\n.globl start\nstart:\n{source}\n.section .reset,\"a\"\n.word start\n"),
    );
    // Without `core`, rustc needs no sources for the target and serves as a plain assembler.
    write(
        "program.rs",
        r#"#![feature(no_core, rustc_attrs, asm_experimental_arch)] #![no_core] #![no_main]
        #[rustc_builtin_macro] macro_rules! global_asm { () => {} }
        #[rustc_builtin_macro] macro_rules! include_str { () => {} }
        global_asm!(include_str!("program.s"), options(raw));"#
            .into(),
    );
    write(
        "link.x",
        format!(
            "ENTRY(start) SECTIONS {{ .text {CODE} : {{ *(.text) }} .data {ram} : AT(0xF000) {{ *(.data) }} \
             .bss ({ram} + SIZEOF(.data)) : {{ *(.bss) }} .reset 0xFFFE : AT(0xFFFE) {{ *(.reset) }} .far 0x10000 : {{ *(.far) }} }}"
        ),
    );
    let at = |name| folder.path().join(name).display().to_string();
    rustc(&[
        "--target=msp430-none-elf",
        "-Awarnings",
        "-Clinker-flavor=ld",
        &format!("-Clinker={}", *LINKER),
        &format!("-Clink-args=-T {} --no-gc-sections --nmagic", at("link.x")),
        &at("program.rs"),
        "-o",
        &at("program.elf"),
    ]);
    std::fs::read(at("program.elf")).unwrap()
}

static LINKER: LazyLock<String> = LazyLock::new(|| {
    let libraries = rustc(&["--print", "target-libdir"]);
    Path::new(libraries.trim())
        .join("../bin/gcc-ld/ld.lld")
        .display()
        .to_string()
});

fn rustc(arguments: &[&str]) -> String {
    let output = Command::new("rustc")
        .env("RUSTC_BOOTSTRAP", "1")
        .args(arguments)
        .output()
        .unwrap();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8(output.stdout).unwrap()
}

/// A machine and the names in its program.
pub(crate) struct Program {
    pub(crate) machine: Machine,
    pub(crate) image: Image,
}

impl Program {
    /// `source`, followed by a halt, with the stack pointer at the top of RAM.
    pub(crate) fn new(device: &Device, source: &str) -> Self {
        let source = format!("{source}\n.text\nend: jmp end");
        let image = Image::parse(&link(&source, *device.ram.start())).unwrap();
        let mut machine = Machine::new(device, &image).unwrap();
        machine.set_register(1, device.ram.end() + 1);
        Self { machine, image }
    }

    /// The same, after it has run to its halt.
    pub(crate) fn finished(device: &Device, source: &str) -> Self {
        let mut program = Self::new(device, source);
        program.machine.run(LIMIT).unwrap();
        program
    }

    pub(crate) fn address(&self, name: &str) -> u16 {
        self.image
            .symbol(name)
            .unwrap_or_else(|| panic!("no symbol {name}"))
            .address
    }

    /// Points an interrupt vector at a label.
    pub(crate) fn install(&mut self, handler: &str, vector: u16) {
        self.machine
            .write(vector, &self.address(handler).to_le_bytes());
    }

    pub(crate) fn registers<const N: usize>(&self, numbers: [usize; N]) -> [u16; N] {
        numbers.map(|n| self.machine.register(n))
    }
}

/// Why `source` stops.
#[track_caller]
pub(crate) fn cause(device: &Device, source: &str) -> Cause {
    Program::new(device, source)
        .machine
        .run(LIMIT)
        .expect_err(source)
        .cause
}

/// Checks that a peripheral refuses `source`, with a reason that contains `expected`.
#[track_caller]
pub(crate) fn assert_misuse(device: &Device, source: &str, expected: &str) {
    let cause = cause(device, source);
    assert!(
        matches!(cause, Cause::Misuse { problem, .. } if problem.contains(expected)),
        "{expected:?}: got {cause}"
    );
}

/// A machine that is about to run these words, with the stack pointer well inside RAM.
pub(crate) fn with_words(device: &Device, words: &[u16]) -> Machine {
    static EMPTY: LazyLock<Image> = LazyLock::new(|| Image::parse(&link("nop", 0)).unwrap());
    let mut machine = Machine::new(device, &EMPTY).unwrap();
    machine.write(CODE, &bytes(words));
    machine.set_register(1, device.ram.end() + 1 - 0x80);
    machine
}

pub(crate) fn bytes(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}
