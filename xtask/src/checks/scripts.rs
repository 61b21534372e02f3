//! Lints and type-checks the Python and the JavaScript.

use std::process::Command;

use anyhow::Result;

use crate::host;
use crate::setup::{self, Package};

const PYTHON_SOURCES: [&str; 4] = [
    "c-library/arduino/extras/open_packets.py",
    "link/other-end/cipher16_frames.py",
    "link/other-end/gateway.py",
    "tests/fleet/peer.py",
];

pub(crate) fn check() -> Result<()> {
    eprintln!("Linting Python and JavaScript");
    let tools = [
        ("flake8", "/usr/bin/flake8"),
        ("mypy", "/usr/bin/mypy"),
        ("npm", "npm"),
    ];
    setup::packages(&[setup::CRYPTOGRAPHY, setup::NODE])?;
    setup::packages(&tools.map(|(name, evidence)| Package { name, evidence }))?;
    python()?;
    javascript()
}

fn python() -> Result<()> {
    let python = |module| {
        let mut python = Command::new(setup::PYTHON);
        python.current_dir(host::root());
        python.args(["-m", module]).args(PYTHON_SOURCES);
        python
    };
    host::run(python("flake8").arg("--max-line-length=100"))?;
    host::run(
        python("mypy")
            .args(["--strict", "--no-error-summary", "--cache-dir"])
            .arg(host::build_directory("lint/mypy")?),
    )
}

/// Runs `eslint` and `tsc`, at the versions of the folder's lock file.
fn javascript() -> Result<()> {
    let npm = |arguments: &[&str]| {
        let folder = host::root().join("link/other-end");
        host::run(Command::new("npm").current_dir(folder).args(arguments))
    };
    npm(&[
        "ci",
        "--ignore-scripts",
        "--no-audit",
        "--no-fund",
        "--loglevel=error",
    ])?;
    npm(&["run", "--silent", "lint"])
}
