//! `cargo xtask lint`.

use std::collections::BTreeMap;
use std::process::Command;

use anyhow::{Result, anyhow};
use serde::{Deserialize, de::IgnoredAny};

use crate::checks::sources::Sources;
use crate::checks::{import_circles, inline_asm, scripts};
use crate::cross::{self, Config};
use crate::examples::{ADAPTED, BOARDS};
use crate::host::{self, LIBRARIES};
use crate::setup;
use crate::target::{self, Target};

const HOST_FEATURES: [&str; 2] = ["alloc", "getrandom"];
const DENY_WARNINGS: [&str; 2] = ["--", "-Dwarnings"];

pub fn run() -> Result<()> {
    setup::targets([target::MSP430, target::AVR])?;
    eprintln!("Checking formatting");
    let sources = Sources::tracked()?;
    // Named one by one, as rustfmt does not find a module that a macro declares.
    host::run(
        Command::new("rustfmt")
            .current_dir(host::root())
            .args(["--check", "--edition=2024", "--config=skip_children=true"])
            .args(sources.rust().map(|(path, _)| path)),
    )
    .map_err(|_| anyhow!("rustfmt failed, or would make the changes above"))?;
    eprintln!("Checking inline assembly and imports");
    inline_asm::check(&sources)?;
    import_circles::check(&sources)?;

    // Each has a build folder of its own, and spends much of its time on one core.
    let jobs: [fn() -> Result<()>; 3] = [for_targets, examples, for_the_host];
    std::thread::scope(|scope| {
        let threads = jobs.map(|job| scope.spawn(job));
        threads
            .into_iter()
            .try_for_each(|thread| thread.join().expect("no job panics"))
    })
}

fn packages() -> impl Iterator<Item = String> {
    LIBRARIES
        .iter()
        .chain(&["cipher16-benches"])
        .map(|name| format!("--package={name}"))
}

fn for_the_host() -> Result<()> {
    eprintln!("Linting for the host");
    host::run(
        host::cargo()
            .args([
                "clippy",
                "--keep-going",
                "--quiet",
                "--workspace",
                "--all-targets",
                "--all-features",
            ])
            .args(DENY_WARNINGS),
    )?;
    host::run(
        host::cargo()
            .args(["doc", "--quiet", "--no-deps", "--all-features"])
            .args(packages())
            .args([
                "--package=cipher16-gateway",
                "--package=cipher16-simulators",
                "--package=cipher16-tool",
                "--lib",
            ])
            .env("RUSTDOCFLAGS", "-Dwarnings"),
    )?;
    let mut cc = Command::new("cc");
    cc.args([
        "-Wall",
        "-Wextra",
        "-Wshadow",
        "-Werror",
        "-fanalyzer",
        "-isystem",
        "/usr/include/simavr",
        "-c",
        "-o",
        "/dev/null",
    ]);
    host::run(cc.arg(host::root().join("simulators/src/avr/simavr.c")))?;
    scripts::check()
}

fn for_targets() -> Result<()> {
    let target_features = format!("--features={}", target_features()?.join(","));
    // The ATtiny85 has code of its own, as it lacks some instructions.
    for target in [
        target::MSP430,
        target::AVR,
        target::ATTINY85,
        target::CORTEX_M0,
    ] {
        eprintln!("Linting for {}", target.name);
        for features in [&target_features, "--no-default-features"] {
            cross_clippy(target, packages().chain([features.into()]))?;
        }
    }

    eprintln!("Linting the C library");
    for target in [target::MSP430, target::AVR] {
        cross_clippy(target, ["--package=cipher16-c".into()])?;
    }
    Ok(())
}

fn examples() -> Result<()> {
    eprintln!("Linting the examples");
    for board in &BOARDS {
        host::run(board.cargo("clippy")?.arg("--release").args(DENY_WARNINGS))?;
    }
    for example in &ADAPTED {
        host::run(
            example
                .cargo("clippy")?
                .arg("--release")
                .args(DENY_WARNINGS),
        )?;
    }
    Ok(())
}

fn cross_clippy(target: &Target, options: impl IntoIterator<Item = String>) -> Result<()> {
    // With the tests' settings, since even clippy has `core` compiled.
    let mut cargo = cross::cargo("clippy", target.cpu, &target.rust_flags(), Config::DEBUG)?;
    host::run(cargo.arg("--keep-going").args(options).args(DENY_WARNINGS))
}

/// Every feature of the libraries, but for those that need a host.
fn target_features() -> Result<Vec<String>> {
    let metadata =
        host::capture(host::cargo().args(["metadata", "--no-deps", "--format-version=1"]))?;
    let metadata: Metadata = serde_json::from_str(&metadata)?;
    let packages = metadata.packages.into_iter();
    let built = packages.filter(|package| {
        LIBRARIES.contains(&&*package.name) || package.name == "cipher16-benches"
    });
    let features = built.flat_map(|Package { name, features }| {
        let names = features
            .into_keys()
            .filter(|feature| !HOST_FEATURES.contains(&&**feature));
        names.map(move |feature| format!("{name}/{feature}"))
    });
    Ok(features.collect())
}

#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Package>,
}

#[derive(Deserialize)]
struct Package {
    name: String,
    features: BTreeMap<String, IgnoredAny>,
}
