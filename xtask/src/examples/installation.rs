//! The template, built outside the checkout as a new user would build it.

use std::path::Path;

use tempfile::TempDir;

use super::tests::Device;
use super::*;
use crate::commands::new::create;

/// "hello, MSP430" sealed under the template's key and nonce, by Python's `cryptography`.
const SEALED: &str = "5e8872b8a17c9e708f12bb67860c78ed8c4a8ce0e3\n";

fn template(source: &str) -> TempDir {
    setup::rust_source().unwrap();
    let folder = TempDir::new().unwrap();
    create(folder.path(), source).unwrap();
    folder
}

/// `name` keeps this test's image apart from the others', which share its build of `core`.
fn builds_and_runs(folder: &Path, name: &str, profile: &str) {
    let manifest = std::fs::read_to_string(folder.join("Cargo.toml")).unwrap();
    std::fs::write(
        folder.join("Cargo.toml"),
        manifest.replace("\"node\"", &format!("{name:?}")),
    )
    .unwrap();
    let directory = host::build_directory("examples").unwrap();
    let mut cargo = host::cross_cargo();
    cargo
        .current_dir(folder)
        .env("CARGO_TARGET_DIR", &directory);
    host::capture(cargo.args(["build", "--profile", profile])).unwrap();
    let (output, _) = Device::new(Board::by_name("f5529").unwrap()).boot(
        &directory
            .join("msp430-none-elf")
            .join(profile.replace("dev", "debug"))
            .join(name),
    );
    assert_eq!(output, SEALED);
}

fn by_git_url() -> TempDir {
    template(&format!("git = \"file://{}\"", host::root().display()))
}

#[test]
fn from_a_git_url() {
    builds_and_runs(by_git_url().path(), "from-git", "release");
}

#[test]
fn as_a_debug_build() {
    builds_and_runs(by_git_url().path(), "debug-build", "dev");
}

#[test]
fn with_gnu_ld() {
    let folder = by_git_url();
    let path = folder.path().join(".cargo/config.toml");
    let config = std::fs::read_to_string(&path).unwrap();
    let linker = format!("{:?}", crate::gnu::msp430_ld().unwrap());
    std::fs::write(
        path,
        config
            .replace("\"rust-lld\"", &linker)
            .replace("\"-Zpre-link-args=-flavor gnu\",", ""),
    )
    .unwrap();
    builds_and_runs(folder.path(), "gnu-ld", "release");
}

#[test]
fn from_packages() {
    let folder = template(&format!("version = {:?}", env!("CARGO_PKG_VERSION")));
    let packaged = TempDir::new().unwrap();
    let mut cargo = host::cargo();
    cargo
        .args(["package", "--no-verify", "--allow-dirty", "--target-dir"])
        .arg(packaged.path());
    host::capture(cargo.args(host::LIBRARIES.map(|name| format!("--package={name}")))).unwrap();

    let mut manifest = std::fs::read_to_string(folder.path().join("Cargo.toml")).unwrap()
        + "\n[patch.crates-io]\n";
    for name in host::LIBRARIES {
        let stem = format!("{name}-{}", env!("CARGO_PKG_VERSION"));
        host::capture(
            Command::new("tar")
                .current_dir(packaged.path())
                .arg("-xf")
                .arg(format!("package/{stem}.crate")),
        )
        .unwrap();
        let unpacked = packaged.path().join(stem);
        for file in ["README.md", "LICENSE-MIT", "LICENSE-APACHE"] {
            assert!(unpacked.join(file).is_file(), "{name} lacks {file}");
        }
        manifest += &format!("{name} = {{ path = {unpacked:?} }}\n");
    }
    std::fs::write(folder.path().join("Cargo.toml"), manifest).unwrap();
    builds_and_runs(folder.path(), "from-packages", "release");
}
