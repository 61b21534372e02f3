//! Test programs, made by an assembler and a linker that are not ours.

use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;

/// Where `.text` starts. Every device has code memory there.
pub(crate) const CODE: u16 = 0xC400;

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
