//! The checkout, and the programs that xtask starts.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

/// The packages that users depend on.
pub(crate) const LIBRARIES: [&str; 10] = [
    "ae-modes",
    "aes16",
    "cipher16-asm",
    "cipher16-engine",
    "cipher16-msp430-start",
    "hal-cc430-aes",
    "lightweight-ciphers",
    "nonce-counter",
    "scream16",
    "speck16",
];

/// The top of the checkout.
pub(crate) fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .parent()
        .expect("xtask is a folder of the checkout")
}

/// A folder under `target/`, created if need be.
pub(crate) fn build_directory(path: impl AsRef<Path>) -> Result<PathBuf> {
    let directory = root().join("target").join(path);
    std::fs::create_dir_all(&directory)
        .with_context(|| format!("cannot create {}", directory.display()))?;
    Ok(directory)
}

/// Cargo in the checkout.
pub(crate) fn cargo() -> Command {
    let mut cargo = Command::new("cargo");
    cargo.current_dir(root());
    cargo
}

/// Cargo for a cross build: unstable features on, and none of the caller's flags, which would move the figures.
pub(crate) fn cross_cargo() -> Command {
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
pub(crate) fn rustc() -> Command {
    let mut rustc = Command::new("rustc");
    rustc.current_dir(root()).env("RUSTC_BOOTSTRAP", "1");
    rustc
}

/// A path that the compiler prints, such as `sysroot`.
pub(crate) fn rustc_path(what: &str) -> Result<PathBuf> {
    Ok(capture(rustc().args(["--print", what]))?.trim().into())
}

/// Whether a program is on `PATH`.
pub(crate) fn installed(program: &str) -> bool {
    std::env::var_os("PATH").is_some_and(|path| {
        std::env::split_paths(&path).any(|folder| folder.join(program).is_file())
    })
}

/// Runs a command and returns its standard output. A failure carries its standard error.
pub(crate) fn capture(command: &mut Command) -> Result<String> {
    let program = command.get_program().to_string_lossy().into_owned();
    let output = command
        .stdin(Stdio::null())
        .output()
        .with_context(|| format!("cannot start {program}"))?;
    ensure!(
        output.status.success(),
        "{program} failed:\n{}",
        String::from_utf8_lossy(&output.stderr).trim_end()
    );
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// Runs a command on this terminal.
pub(crate) fn run(command: &mut Command) -> Result<()> {
    let line = command_line(command);
    let status = command
        .status()
        .with_context(|| format!("cannot start `{line}`"))?;
    ensure!(status.success(), "`{line}` failed");
    Ok(())
}

/// A command as it would be typed.
pub(crate) fn command_line(command: &Command) -> String {
    let quote = |word: &OsStr| match word.to_string_lossy() {
        word if word.contains([' ', '"']) => format!("'{word}'"),
        word => word.into_owned(),
    };
    let words = [command.get_program()]
        .into_iter()
        .chain(command.get_args());
    words.map(quote).collect::<Vec<_>>().join(" ")
}

/// Reads a file that the user named.
pub(crate) fn read(path: &Path) -> Result<Vec<u8>> {
    std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}
