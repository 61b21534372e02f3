//! The Arduino library: `c-library/arduino/`, the header, and the assembly that serves every AVR.

use std::io::{Cursor, Write};
use std::path::Path;

use anyhow::Result;
use zip::write::{SimpleFileOptions, ZipWriter};

use super::{Source, header};
use crate::host;
use crate::target::Cpu;

pub fn zip() -> Result<Vec<u8>> {
    let mut files = Vec::new();
    add_folder(&host::root().join("c-library/arduino"), "", &mut files)?;
    for (path, name) in [
        (header::PATH, "src/cipher16.h"),
        ("LICENSE-MIT", "LICENSE-MIT"),
        ("LICENSE-APACHE", "LICENSE-APACHE"),
    ] {
        files.push((name.into(), host::read(&host::root().join(path))?));
    }
    files.push((
        "src/cipher16.S".into(),
        Source::of(Cpu::Avr)?.text.clone().into(),
    ));
    files.sort();

    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in files {
        zip.start_file(format!("Cipher16/{name}"), SimpleFileOptions::default())?;
        zip.write_all(&contents)?;
    }
    Ok(zip.finish()?.into_inner())
}

fn add_folder(folder: &Path, prefix: &str, files: &mut Vec<(String, Vec<u8>)>) -> Result<()> {
    for entry in std::fs::read_dir(folder)? {
        let entry = entry?;
        let name = format!("{prefix}{}", entry.file_name().display());
        if entry.file_type()?.is_dir() {
            add_folder(&entry.path(), &format!("{name}/"), files)?;
        } else {
            files.push((name, host::read(&entry.path())?));
        }
    }
    Ok(())
}
