//! The tests that cargo runs.

use std::hash::Hash;
use std::process::Stdio;

use anyhow::{Context, Result, ensure};

use super::tally::Tally;
use crate::checks::Passes;
use crate::host;

/// The packages whose tests build firmware, or test xtask itself.
const SUITES: [&str; 2] = ["cipher16-tests", "xtask"];

/// The packages whose tests are slow, and run no code of [`CIPHERS`].
const TOOLS: [&str; 2] = ["cipher16-simulators", "cipher16-tool"];

/// The folders of the ciphers, their modes and their kernels.
const CIPHERS: [&str; 8] = [
    "ae-modes",
    "aes16",
    "ascon",
    "asm",
    "lightweight-ciphers",
    "scream",
    "sha256",
    "speck",
];

pub(super) fn with_the_suites() -> Result<Tally> {
    // The suites take turns at cargo, so with a thread for each core they would leave cores idle.
    let threads = 2 * std::thread::available_parallelism()?.get();
    cargo_test([
        "--workspace".into(),
        "--".into(),
        format!("--test-threads={threads}"),
    ])
}

pub(super) fn without_the_suites() -> Result<Tally> {
    let others = SUITES
        .iter()
        .chain(&TOOLS)
        .map(|name| format!("--exclude={name}"));
    let libraries = cargo_test(others.chain(["--workspace".into()]));
    let tallies = [("the libraries", libraries), ("the tools", tools())]
        .map(|(name, tally)| tally.unwrap_or_else(|error| Tally::of(name, Err(error))));
    Ok(tallies.into_iter().sum())
}

fn tools() -> Result<Tally> {
    // A pass that is remembered counts as one test.
    let mut tally = Tally {
        passed: 1,
        unchanged: 1,
        ..Tally::default()
    };
    let files = all_but_the_ciphers()?;
    Passes::open()?.run("tools", &files, || {
        tally = cargo_test(TOOLS.map(|name| format!("--package={name}")))?;
        ensure!(
            files == all_but_the_ciphers()?,
            "files changed during the tests; run them again"
        );
        Ok(())
    })?;
    Ok(tally)
}

/// The path and content of every other file in the checkout.
fn all_but_the_ciphers() -> Result<impl Hash + Eq> {
    let is_wanted = |entry: &walkdir::DirEntry| {
        let name = &*entry.file_name().to_string_lossy();
        let is_cipher = entry.depth() == 1 && CIPHERS.contains(&name);
        !is_cipher && ![".git", "target"].contains(&name)
    };
    let walk = walkdir::WalkDir::new(host::root())
        .min_depth(1)
        .sort_by_file_name();
    let mut files = Vec::new();
    for entry in walk.into_iter().filter_entry(is_wanted) {
        let path = entry?.into_path();
        if path.is_file() {
            files.push((host::read(&path)?, path));
        }
    }
    Ok(files)
}

/// Its output is shown only if it fails.
fn cargo_test(arguments: impl IntoIterator<Item = String>) -> Result<Tally> {
    let mut cargo = host::cargo();
    cargo.args(["test", "--all-features", "--no-fail-fast", "--quiet"]);
    cargo.args(arguments).stdin(Stdio::null());
    let output = cargo.output().context("cannot start cargo")?;
    let [report, errors] =
        [&output.stdout, &output.stderr].map(|text| String::from_utf8_lossy(text));
    // xtask has said that once already.
    let errors = Vec::from_iter(errors.lines().filter(|line| !line.starts_with("SKIPPED")));
    ensure!(output.status.success(), "\n{report}{}", errors.join("\n"));
    let count = |line: &str| {
        let (count, _) = line.strip_prefix("test result: ok. ")?.split_once(' ')?;
        count.parse::<usize>().ok()
    };
    Ok(Tally {
        passed: report.lines().filter_map(count).sum(),
        ..Tally::default()
    })
}
