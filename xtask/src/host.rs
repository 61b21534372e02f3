//! The checkout, and the programs that xtask starts.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use anyhow::{Context, Result};
pub use cipher16_tool::host::*;

/// The packages that users depend on.
pub const LIBRARIES: [&str; 14] = [
    "ae-modes",
    "aes16",
    "ascon16",
    "cipher16-asm",
    "cipher16-engine",
    "cipher16-link",
    "cipher16-msp430-start",
    "cipher16-storage",
    "hal-cc430-aes",
    "lightweight-ciphers",
    "nonce-counter",
    "scream16",
    "sha256-16",
    "speck16",
];

/// The top of the checkout.
pub fn root() -> &'static Path {
    // Found at run time, as cargo does not rebuild a checkout that was moved or copied.
    static ROOT: LazyLock<PathBuf> = LazyLock::new(|| {
        let starts = [
            std::env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from),
            std::env::current_exe().ok(),
            std::env::current_dir().ok(),
        ];
        let mut folders = starts.iter().flatten().flat_map(|start| start.ancestors());
        folders
            .find(|folder| folder.join("xtask/src/catalog").is_dir())
            .expect("xtask runs in its checkout")
            .into()
    });
    &ROOT
}

/// A folder under `target/`, created if need be.
pub fn build_directory(path: impl AsRef<Path>) -> Result<PathBuf> {
    let directory = root().join("target").join(path);
    std::fs::create_dir_all(&directory)
        .with_context(|| format!("cannot create {}", directory.display()))?;
    Ok(directory)
}

/// Waits until no other thread or process holds the lock at `path`, and holds it until the result is dropped.
pub fn lock(path: impl AsRef<Path>) -> Result<std::fs::File> {
    let file = std::fs::File::create(path)?;
    file.lock()?;
    Ok(file)
}

/// Writes a file, and creates its folder if need be.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    let folder = path.parent().map_or(Ok(()), std::fs::create_dir_all);
    folder
        .and_then(|()| std::fs::write(path, contents))
        .with_context(|| format!("cannot write {}", path.display()))
}

/// Cargo in the checkout.
pub fn cargo() -> Command {
    let mut cargo = Command::new("cargo");
    cargo.current_dir(root());
    cargo
}

/// Cargo for a cross build: unstable features on, and none of the caller's flags, which would move the figures.
pub fn cross_cargo() -> Command {
    let mut cargo = cargo();
    cargo.env("RUSTC_BOOTSTRAP", "1");
    for (name, _) in std::env::vars_os() {
        let text = name.to_string_lossy();
        if text.ends_with("RUSTFLAGS")
            || text.starts_with("CARGO_PROFILE_")
            || text == "CARGO_INCREMENTAL"
        {
            cargo.env_remove(name);
        }
    }
    cargo
}

/// The pinned compiler.
pub fn rustc() -> Command {
    let mut rustc = Command::new("rustc");
    rustc.current_dir(root()).env("RUSTC_BOOTSTRAP", "1");
    rustc
}

/// A path that the compiler prints, such as `sysroot`.
pub fn rustc_path(what: &str) -> Result<PathBuf> {
    Ok(capture(rustc().args(["--print", what]))?.trim().into())
}
