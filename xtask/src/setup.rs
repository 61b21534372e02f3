//! Installs what a fresh machine lacks.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, bail};

pub use crate::host::Package;
use crate::host::{self, Missing};
use crate::target::{Cpu, Target};

pub const MSPDEBUG: Package = Package {
    name: "mspdebug",
    evidence: "mspdebug",
};
pub const TSHARK: Package = Package {
    name: "tshark",
    evidence: "tshark",
};
pub const CLANG: Package = Package {
    name: "clang",
    evidence: "clang",
};
/// Debian's, which sees Debian's packages.
pub const PYTHON: &str = "/usr/bin/python3";
pub const CRYPTOGRAPHY: Package = Package {
    name: "python3-cryptography",
    evidence: "/usr/lib/python3/dist-packages/cryptography/__init__.py",
};
pub const NODE: Package = Package {
    name: "nodejs",
    evidence: "node",
};
pub const AVR: [Package; 2] = [
    Package {
        name: "gcc-avr",
        evidence: "avr-gcc",
    },
    Package {
        name: "avr-libc",
        evidence: "/usr/lib/avr/include/avr/io.h",
    },
];
const QEMU: Package = Package {
    name: "qemu-system-arm",
    evidence: "qemu-system-arm",
};

/// Makes sure that firmware for these targets can be built and run.
pub fn targets(targets: impl IntoIterator<Item = &'static Target>) -> Result<()> {
    rust_source()?;
    let cpus: Vec<Cpu> = targets.into_iter().map(|target| target.cpu).collect();
    if cpus.contains(&Cpu::Avr) {
        packages(&AVR)?;
        packages(&cipher16_simulators::avr::PACKAGES)?;
    }
    if cpus.contains(&Cpu::CortexM0) {
        packages(&[QEMU])?;
    }
    Ok(())
}

/// Installs those of the packages that are missing, or says how to.
pub fn packages(packages: &[Package]) -> Result<()> {
    // apt refuses to run twice at once, and a package that it is installing may already seem present.
    let _turn = host::lock(host::build_directory("setup")?.join("apt.lock"))?;
    host::require(packages).or_else(install)
}

/// Runs one of the tool's commands, and once more after installing what it lacked.
pub fn with_packages(command: impl Fn() -> Result<()>) -> Result<()> {
    command().or_else(|error| install(error.downcast()?).and_then(|()| command()))
}

fn install(missing: Missing) -> Result<()> {
    if !host::installed("apt-get") || host::capture(Command::new("id").arg("-u"))?.trim() != "0" {
        bail!(missing);
    }
    let names = missing.0.join(" ");
    eprintln!("Installing with apt-get: {names}");
    let apt = |arguments: &[&str]| {
        host::capture(
            Command::new("apt-get")
                .env("DEBIAN_FRONTEND", "noninteractive")
                // Another program may be installing something.
                .args(["-o", "DPkg::Lock::Timeout=300"])
                .args(arguments),
        )
    };
    apt(&["update"])
        .and_then(|_| {
            apt(&[
                &["install", "-y", "--no-install-recommends"],
                &missing.0[..],
            ]
            .concat())
        })
        .context(missing)?;
    Ok(())
}

/// The source of `core`, which no target here ships compiled.
pub fn rust_source() -> Result<()> {
    let destination = host::rustc_path("sysroot")?.join("lib/rustlib/src");
    if destination.join("rust/library/core/Cargo.toml").exists() {
        return Ok(());
    }
    let from_rustup = || {
        eprintln!("Installing with rustup: rust-src");
        host::capture(Command::new("rustup").current_dir(host::root()).args([
            "component",
            "add",
            "rust-src",
        ]))
        .map(drop)
    };
    // Build machines have micromamba, and may not reach rustup's server.
    let installed = if host::installed("micromamba") {
        rust_source_from_conda(&destination).or_else(|_| from_rustup())
    } else {
        from_rustup()
    };
    installed.context("could not install rust-src; run this in the checkout, then try again:\n\n    rustup component add rust-src\n")
}

fn rust_source_from_conda(destination: &Path) -> Result<()> {
    let version = host::capture(host::rustc().arg("--version"))?;
    let package = format!(
        "rust-src={}",
        version.split(' ').nth(1).context("rustc gave no version")?
    );
    eprintln!(
        "Installing from conda-forge into {}: {package}",
        destination.display()
    );
    let prefix = host::build_directory("setup")?.join("rust-src");
    host::capture(
        Command::new("micromamba")
            .args([
                "create",
                "-y",
                "-c",
                "conda-forge",
                "--no-deps",
                &package,
                "-p",
            ])
            .arg(&prefix),
    )?;
    // A copy, because a link would dangle after `cargo clean`.
    std::fs::create_dir_all(destination)?;
    host::capture(
        Command::new("cp")
            .arg("-RL")
            .arg(prefix.join("lib/rustlib/src/rust"))
            .arg(destination),
    )?;
    Ok(std::fs::remove_dir_all(prefix)?)
}
