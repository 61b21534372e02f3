//! `cargo xtask c-library`.

use std::path::PathBuf;

use anyhow::Result;

use crate::c_library::{Chip, Library};
use crate::host;

#[derive(clap::Args)]
pub struct Args {
    /// `msp430`, or an AVR part or its board, such as `atmega328p` or `uno`.
    #[arg(long)]
    cpu: String,

    /// The folder for cipher16.h, cipher16.S and libcipher16.a. It is created if need be.
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

pub fn run(args: &Args) -> Result<()> {
    let chip = Chip::by_name(&args.cpu)?;
    let library = Library::build(&chip)?;
    for file in [library.header(), library.source(), library.archive()] {
        let path = args.out.join(file.file_name().expect("it is a file"));
        host::write(&path, host::read(&file)?)?;
        println!("{}", path.display());
    }
    if let Chip::Avr(part) = chip
        && !library.has("c16_counter_open_eeprom")?
    {
        eprintln!(
            "note: there is no driver for the {part}'s EEPROM, so a counter needs your own functions to read and write it"
        );
    }
    Ok(())
}
