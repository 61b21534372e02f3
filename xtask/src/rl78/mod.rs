//! The RL78 kernels, on GDB's simulator.

use anyhow::{Result, bail};

/// Runs the kernels, and checks their budgets and their page of figures.
pub(crate) fn test() -> Result<()> {
    bail!("this build has no RL78 kernels")
}

/// Measures the kernels, and rewrites their page of figures.
pub(crate) fn bench() -> Result<()> {
    test()
}
