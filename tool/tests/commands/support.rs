//! A folder to work in, with the compilers and the tool.

use std::path::PathBuf;
use std::process::{Command, Output};

use cipher16_tool::host;
use tempfile::TempDir;

pub(crate) struct Folder(TempDir);

impl Folder {
    pub(crate) fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// A folder where `a.out` is built from a file of `firmware/`.
    pub(crate) fn with(source: &str, options: &str) -> Self {
        let folder = Self::new();
        folder.compile(source, options);
        folder
    }

    /// A folder where `a.out` is built for an MSP430, with the memory map of TI's linker files.
    pub(crate) fn msp430(source: &str, part: &str, options: &str) -> Self {
        let [ram_start, ram_end, code_start] = match part {
            "g2452" => [0x0200, 0x0300, 0xe000],
            "g2553" => [0x0200, 0x0400, 0xc000],
            "f5529" => [0x2400, 0x4400, 0x4400],
            "cc430f6137" => [0x1c00, 0x2bfe, 0x8000],
            "fr2355" => [0x2000, 0x3000, 0x8000],
            "fr2433" => [0x2000, 0x3000, 0xc400],
            "fr2476" => [0x2000, 0x4000, 0x8000],
            "fr5969" => [0x1c00, 0x2400, 0x4400],
            "fr5994" => [0x1c00, 0x2c00, 0x4000],
            _ => unreachable!("{part} has no memory map here"),
        };
        let folder = Self::new();
        folder.copy(&[source, "msp430.h", "msp430.ld"]);
        folder.execute(&format!(
            "clang --target=msp430 -Os -Wall -Wextra -Werror -ffreestanding -DIS_G2553={} {options} -c {source} -o a.o",
            u8::from(part == "g2553")
        ));
        let libraries = host::capture(Command::new("rustc").args(["--print", "target-libdir"]));
        let linker = PathBuf::from(libraries.unwrap().trim()).with_file_name("bin/rust-lld");
        let arguments = format!(
            "-flavor gnu --nmagic --defsym=RAM_START={ram_start} --defsym=RAM_END={ram_end} \
             --defsym=CODE_START={code_start} -T msp430.ld a.o"
        );
        let mut link = Command::new(linker);
        host::capture(link.args(arguments.split(' ')).current_dir(&folder.0)).unwrap();
        folder
    }

    /// `node.c`, for the FR5969 and for the Uno.
    pub(crate) fn nodes(options: &str) -> [Self; 2] {
        [
            Self::msp430("node.c", "fr5969", options),
            Self::with("node.c", options),
        ]
    }

    fn copy(&self, names: &[&str]) {
        for name in names {
            std::fs::copy(format!("tests/commands/firmware/{name}"), self.path(name)).unwrap();
        }
    }

    /// For an ATmega328P, unless the options name a part.
    pub(crate) fn compile(&self, source: &str, options: &str) {
        self.copy(&[source, "serial.h"]);
        let part = if options.contains("-mmcu") {
            ""
        } else {
            "-mmcu=atmega328p"
        };
        let dialect = if source.ends_with(".c") {
            "-std=gnu11"
        } else {
            ""
        };
        self.execute(&format!(
            "avr-gcc {dialect} -Os -Wall -Wextra -Werror {part} {options} {source}"
        ));
    }

    pub(crate) fn execute(&self, line: &str) -> String {
        let mut words = line.split_whitespace();
        let mut command = Command::new(words.next().unwrap());
        host::capture(command.args(words).current_dir(&self.0)).unwrap()
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), bytes).unwrap();
    }

    /// A value for `PATH`, with which a script stands in for a program.
    pub(crate) fn path_with(&self, program: &str, script: &str) -> String {
        self.write("script", format!("#!/bin/sh\n{script}\n"));
        // Written by another process, or a child of another test could hold it open, and it would be busy.
        self.execute(&format!("install script {program}"));
        format!(
            "{}:{}",
            self.0.path().display(),
            std::env::var("PATH").unwrap()
        )
    }

    pub(crate) fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    pub(crate) fn cipher16(&self, line: &str) -> Command {
        let mut command = Command::new(std::env::var_os("CARGO_BIN_EXE_cipher16").unwrap());
        command.args(line.split_whitespace()).current_dir(&self.0);
        command
    }

    /// The standard output of a command that must succeed.
    #[track_caller]
    pub(crate) fn succeeds(&self, line: &str) -> String {
        let output = self.cipher16(line).output().unwrap();
        assert!(output.status.success(), "{line}: {}", all_of(&output));
        String::from_utf8(output.stdout).unwrap()
    }

    /// Checks a command's verdict, and words from either of its outputs.
    #[track_caller]
    pub(crate) fn says(&self, line: &str, succeeds: bool, expected: &[&str]) {
        let output = self.cipher16(line).output().unwrap();
        let text = all_of(&output);
        assert!(
            output.status.success() == succeeds && !text.contains("panicked"),
            "{line}: {text}"
        );
        for words in expected {
            assert!(text.contains(words), "{line}: no `{words}` in:\n{text}");
        }
    }
}

fn all_of(output: &Output) -> String {
    String::from_utf8_lossy(&[&output.stdout[..], &output.stderr].concat()).into()
}
