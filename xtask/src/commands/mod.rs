//! One module for each subcommand.

pub(crate) mod bench;
pub(crate) mod build;
pub(crate) mod run;
pub(crate) mod size;
pub(crate) mod test;
