//! `cipher16 new`.

mod repository;
mod template;

use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result, ensure};

use crate::board::Board;
use crate::host;
use crate::provision::{self, NewNode};

pub use repository::public_url;
pub use template::Source;

/// Start a node of your own: sealed readings, and commands that are obeyed once.
#[derive(clap::Args)]
pub struct Args {
    /// A new or empty folder. It may hold .git.
    folder: PathBuf,

    #[arg(long, value_parser = Board::by_name, help = Board::help(), default_value = "f5529")]
    board: &'static Board,

    /// The repository to take the crates from. `cargo xtask new` defaults to the checkout's origin, or else the checkout.
    #[arg(long, value_name = "URL")]
    pub git: Option<String>,
}

pub fn run(args: &Args) -> Result<()> {
    run_then(args, || Ok(()))
}

/// Calls `prepare` once the project exists, before saying what the user has yet to do.
pub fn run_then(args: &Args, prepare: impl FnOnce() -> Result<()>) -> Result<()> {
    let url = args.git.as_deref();
    let url = public_url(url.context("give the URL of cipher16's repository with --git")?)?;
    create(&args.folder, args.board, Source::Git(&url))?;
    prepare()?;
    println!(
        "Created a node for the {}. To run it on the simulator:\n",
        args.board.title
    );
    if !(host::installed("cipher16") && host::installed("cipher16-gateway")) {
        println!(
            "    cargo install --git {} cipher16-tool cipher16-gateway",
            quote(&url)
        );
    }
    println!("    cd {}", quote(&args.folder.to_string_lossy()));
    println!(
        "    RUSTC_BOOTSTRAP=1 cargo run --release | cipher16-gateway --fleet simulator.db listen"
    );
    println!("\nIts README.md goes on from there.");
    Ok(())
}

/// Writes a project into `folder`, with a simulated chip and a fleet of its own for that chip.
pub fn create(folder: &Path, board: &Board, source: Source<'_>) -> Result<()> {
    let is_git =
        |entry: io::Result<fs::DirEntry>| entry.is_ok_and(|entry| entry.file_name() == ".git");
    ensure!(
        !folder.exists()
            || folder
                .read_dir()
                .is_ok_and(|mut entries| entries.all(is_git)),
        "{} exists and is not an empty folder",
        folder.display()
    );
    for (name, text) in template::files(board, source) {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().expect("a file in the folder"))
            .and_then(|()| fs::write(&path, text))
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    let (fleet, memory) = (folder.join("simulator.db"), folder.join("simulator.bin"));
    provision::simulated(board, &fleet, &memory, NewNode::default()).map(drop)
}

/// A word as a shell must be given it.
fn quote(word: &str) -> String {
    shlex::try_quote(word)
        .expect("an argument holds no NUL")
        .into()
}
