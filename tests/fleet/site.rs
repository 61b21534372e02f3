//! A user's folder, with the commands installed.

use std::io::{BufRead, BufReader};
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;

use tempfile::TempDir;
use xtask::host;

pub(crate) struct Site(TempDir);

impl Site {
    /// `xtask` stands in for `cipher16`, whose commands it shares.
    pub(crate) fn new() -> Self {
        let site = Self(TempDir::new().unwrap());
        for (name, program) in [
            ("cipher16", crate::commands::xtask_program()),
            ("cipher16-gateway", crate::link::gateway::program()),
        ] {
            symlink(program, site.path(name)).unwrap();
        }
        site
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn link(&self, name: &str, target: &Path) {
        symlink(target, self.path(name)).unwrap();
    }

    fn shell(&self, script: &str) -> Command {
        let path = std::env::var("PATH").unwrap();
        let mut shell = Command::new("sh");
        shell
            .args(["-ec", script])
            .current_dir(&self.0)
            .env("PATH", format!("{}:{path}", self.0.path().display()))
            .env("CHECKOUT", host::root())
            .env(
                "CARGO_TARGET_DIR",
                host::build_directory("examples").unwrap(),
            );
        shell
    }

    /// Runs lines of shell, which must succeed, and returns their standard output.
    pub(crate) fn sh(&self, script: &str) -> String {
        host::capture(&mut self.shell(script)).unwrap_or_else(|error| panic!("{script}: {error}"))
    }

    pub(crate) fn start(&self, command: &str) -> Running {
        let mut shell = self.shell(&format!("exec {command}"));
        shell.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut process = shell.spawn().unwrap();
        let output = BufReader::new(process.stdout.take().unwrap());
        Running { process, output }
    }

    /// Starts `cipher16 run`, and waits until its UART is there, as `port`.
    pub(crate) fn power_up(&self, arguments: &str, port: &str) -> Running {
        let mut chip = self.start(&format!("cipher16 run {arguments} --uart {port}"));
        while !self.path(port).exists() {
            assert_eq!(chip.process.try_wait().unwrap(), None, "{arguments}");
            std::thread::sleep(Duration::from_millis(10));
        }
        chip
    }
}

/// A command in the background. Dropping it is a power cut.
pub(crate) struct Running {
    process: Child,
    output: BufReader<ChildStdout>,
}

impl Running {
    pub(super) fn line(&mut self) -> String {
        let mut line = String::new();
        let length = self.output.read_line(&mut line).unwrap();
        assert_ne!(length, 0, "it has ended: {:?}", self.process.wait());
        line.trim().into()
    }

    /// The count and the message of a gateway's next frame.
    pub(crate) fn frame(&mut self) -> (u64, String) {
        let frame: serde_json::Value = serde_json::from_str(&self.line()).unwrap();
        let message = frame["message"].as_str().unwrap();
        (frame["count"].as_u64().unwrap(), message.into())
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}
