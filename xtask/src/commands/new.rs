//! `cargo xtask new`.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::{host, setup};

const FILES: [&str; 4] = [
    "Cargo.toml",
    ".cargo/config.toml",
    "memory.x",
    "src/main.rs",
];

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A new or empty folder.
    folder: PathBuf,

    /// The repository to depend on. [default: this checkout's origin, or else the checkout itself]
    #[arg(long, value_name = "URL")]
    git: Option<String>,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    setup::rust_source()?;
    let url = args.git.clone().unwrap_or_else(repository_url);
    create(&args.folder, &format!("git = {url:?}"))?;
    println!(
        "Created a firmware for the F5529 LaunchPad. To build it and run it on the simulator:\n"
    );
    println!(
        "    cd {}\n    RUSTC_BOOTSTRAP=1 cargo run --release",
        args.folder.display()
    );
    Ok(())
}

pub(crate) fn repository_url() -> String {
    let origin = host::capture(
        Command::new("git")
            .current_dir(host::root())
            .args(["remote", "get-url", "origin"]),
    )
    .unwrap_or_default();
    match (origin.trim(), origin.trim().split_once(':')) {
        (url, _) if url.contains("://") => url.into(),
        // Cargo does not read git's short form of an SSH address.
        (_, Some((server, path))) => format!("ssh://{server}/{path}"),
        _ => format!("file://{}", host::root().display()),
    }
}

/// Copies the template, with `source` (such as `git = "…"`) in place of each dependency's path.
pub(crate) fn create(folder: &Path, source: &str) -> Result<()> {
    let is_free = !folder.exists()
        || folder
            .read_dir()
            .is_ok_and(|mut entries| entries.next().is_none());
    ensure!(
        is_free,
        "{} exists and is not an empty folder",
        folder.display()
    );
    let write = |name: &str, text: &str| {
        let path = folder.join(name);
        let written = std::fs::create_dir_all(path.parent().expect("a file in the folder"))
            .and_then(|()| std::fs::write(&path, text));
        written.with_context(|| format!("cannot write {}", path.display()))
    };
    for name in FILES {
        let mut text = String::new();
        for line in
            std::fs::read_to_string(host::root().join("examples/template").join(name))?.lines()
        {
            text += &line
                .split_once("{ path = ")
                .map_or(format!("{line}\n"), |(name, _)| {
                    format!("{name}{{ {source} }}\n")
                });
        }
        if name == ".cargo/config.toml" {
            text += &format!(
                "runner = [{:?}, \"run\", \"--device\", \"f5529\"]\n",
                std::env::current_exe()?
            );
        }
        write(name, &text)?;
    }
    write(
        "rust-toolchain.toml",
        &std::fs::read_to_string(host::root().join("rust-toolchain.toml"))?,
    )?;
    write(".gitignore", "target/\n")
}
