//! Builds `c-library/` into files that need no Rust.

pub mod arduino;
mod assembly;
mod avr;
mod chip;
pub mod header;
mod source;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use anyhow::Result;
pub use chip::Chip;

use self::source::Source;
use crate::cache::{self, Shared};
use crate::target::Cpu;
use crate::{host, setup};

pub struct Library {
    folder: PathBuf,
}

impl Library {
    /// Builds each library once.
    pub fn build(chip: &Chip) -> Result<Arc<Self>> {
        static BUILT: Shared<Chip, Library> = Shared::new();
        BUILT.get(chip.clone(), || Self::new(chip))
    }

    fn new(chip: &Chip) -> Result<Self> {
        let source = Source::of(chip.cpu())?;
        let header = host::read(&host::root().join(header::PATH))?;
        let library = Self {
            folder: host::build_directory(Path::new("c-library").join(chip.name()))?,
        };
        // Left alone while they are current, as another process may be reading them.
        let inputs = (env!("HARNESS_STAMP"), &source.text, &header);
        cache::refresh(&library.folder, &inputs, || {
            library.write(chip, &source, &header)
        })?;
        Ok(library)
    }

    /// Writes the header, the assembly file and the archive.
    fn write(&self, chip: &Chip, source: &Source, header: &[u8]) -> Result<()> {
        host::write(&self.source(), &source.text)?;
        host::write(&self.header(), header)?;

        let object = self.folder.join("cipher16.o");
        let mut assembler = match chip {
            Chip::Avr(part) => {
                let mut gcc = Command::new("avr-gcc");
                gcc.arg(format!("-mmcu={part}"))
                    .arg("-c")
                    .arg(self.source());
                gcc
            }
            Chip::Msp430 => self.rustc_as_assembler(source)?,
        };
        host::capture(assembler.arg("-o").arg(&object))?;
        host::capture(
            Command::new("ar")
                .arg("rcsD")
                .arg(self.archive())
                .arg(object),
        )?;
        Ok(())
    }

    /// Debian has no GNU assembler for the MSP430.
    fn rustc_as_assembler(&self, source: &Source) -> Result<Command> {
        let wrapper = self.folder.join("cipher16.rs");
        let start = "#![feature(no_core, rustc_attrs, asm_experimental_arch)]\n#![no_core]\n\
            #[rustc_builtin_macro]\nmacro_rules! global_asm { () => {} }";
        host::write(
            &wrapper,
            format!(
                "{start}\nglobal_asm!({:?}, options(raw));",
                source.without_directives()
            ),
        )?;
        let mut rustc = host::rustc();
        rustc.arg(wrapper).args([
            "--crate-type=lib",
            "--emit=obj",
            "--target",
            Cpu::Msp430.triple(),
        ]);
        Ok(rustc)
    }

    pub fn header(&self) -> PathBuf {
        self.folder.join("cipher16.h")
    }

    pub fn source(&self) -> PathBuf {
        self.folder.join("cipher16.S")
    }

    pub fn archive(&self) -> PathBuf {
        self.folder.join("libcipher16.a")
    }

    /// Whether the archive has this function.
    pub fn has(&self, function: &str) -> Result<bool> {
        let archive = host::read(&self.archive())?;
        Ok(String::from_utf8_lossy(&archive).contains(&format!("\0{function}\0")))
    }

    /// A strict C compiler that finds the header.
    pub fn compiler(&self, chip: &Chip) -> Result<Command> {
        let (program, target) = match chip {
            Chip::Msp430 => {
                setup::packages(&[setup::CLANG])?;
                (
                    "clang",
                    vec!["--target=msp430".into(), "-ffreestanding".into()],
                )
            }
            Chip::Avr(part) => ("avr-gcc", vec![format!("-mmcu={part}")]),
        };
        let mut compiler = Command::new(program);
        compiler.args(target).arg("-I").arg(&self.folder);
        compiler.args(["-std=c99", "-Os", "-ffunction-sections", "-fdata-sections"]);
        compiler.args(["-Wall", "-Wextra", "-pedantic", "-Werror"]);
        Ok(compiler)
    }
}
