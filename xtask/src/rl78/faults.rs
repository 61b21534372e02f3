//! Shows that the checks can fail, on kernels that are wrong on purpose.

use anyhow::{Result, ensure};

use super::checks::Trial;
use super::kernels::{Kernel, VARIANTS};
use super::simulator::Library;
use crate::gnu::Toolchain;
use crate::host;

/// The faults of `faulty.s`, in order, by the complaint that each must draw.
const COMPLAINTS: [&str; 6] = [
    "the text is wrong",
    "a stray write",
    "SP, ES, CS or the register bank",
    "the short-address area",
    "its time depends on secrets",
    "the text is wrong",
];

pub(super) fn are_caught(toolchain: &Toolchain) -> Result<()> {
    let sources = host::root().join("asm/rl78");
    for (fault, complaint) in COMPLAINTS.iter().enumerate() {
        let files = &["../../xtask/src/rl78/faulty", "encrypt"];
        let mut library = Library::assemble(
            toolchain,
            "faulty",
            &sources,
            files,
            &format!("FAULT={fault}"),
        )?;
        library.diversion = Some("faulty");
        let trial = Trial {
            library: &library,
            kernel: Kernel::Encrypt,
        };
        let outcome = trial.measure().and_then(|_| trial.test(&VARIANTS[0]));
        let said = outcome.err().map(|error| format!("{error:#}"));
        ensure!(
            said.as_ref().is_some_and(|said| said.contains(complaint)),
            "fault {fault} should draw `{complaint}`, and drew {said:?}"
        );
    }
    Ok(())
}
