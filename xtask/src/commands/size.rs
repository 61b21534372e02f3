//! `cargo xtask size`.

use std::path::Path;

use anyhow::Result;

use crate::catalog::Selection;
use crate::firmware::Elf;
use crate::report::tables::{self, LAYOUTS};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The path of an ELF file may stand in place of a selection.
    #[command(flatten)]
    selection: Selection,

    /// List every function and table too.
    #[arg(long)]
    symbols: bool,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    if let [path] = &args.selection.filters[..]
        && (path.contains(['/', '.']) || Path::new(path).is_file())
    {
        let elf = Elf::read(Path::new(path))?;
        println!("{} bytes of ROM, {} of static RAM", elf.rom, elf.static_ram);
        if args.symbols {
            print_symbols(path, &elf);
        }
        return Ok(());
    }

    let mut sizes = Vec::new();
    for (entry, target, firmware) in super::build::firmware(&args.selection)? {
        let label = format!("{} on {}", entry.name, target.name);
        if args.symbols {
            print_symbols(&label, &firmware.elf);
        }
        sizes.push((label, firmware.sizes()?));
    }
    let rows: Vec<_> = sizes
        .iter()
        .map(|(label, figures)| (label.clone(), figures))
        .collect();
    LAYOUTS
        .iter()
        .filter_map(|layout| layout.render(&rows))
        .for_each(|table| println!("{table}"));
    Ok(())
}

fn print_symbols(title: &str, elf: &Elf) {
    let mut symbols: Vec<_> = elf
        .symbols
        .iter()
        .filter(|symbol| symbol.size > 0)
        .collect();
    symbols.sort_by_key(|symbol| std::cmp::Reverse(symbol.size));
    let rows = symbols.iter().map(|symbol| {
        vec![
            symbol.name.chars().take(100).collect(),
            symbol.size.to_string(),
        ]
    });
    println!("{}\n", tables::table([title, "Bytes"], rows));
}
