//! The catalog, and the code of `cargo xtask`. It is a library so that the suites in `tests/` can call it.

#![allow(
    missing_docs,
    clippy::missing_errors_doc,
    reason = "no interface is promised"
)]

pub mod c_library;
mod cache;
pub mod case;
#[macro_use]
pub mod catalog;
pub mod checks;
pub mod commands;
mod cross;
pub mod driver;
pub mod examples;
pub mod firmware;
mod generated;
pub mod gnu;
pub mod host;
mod interfaces;
pub mod machine;
pub mod markdown;
pub mod measure;
mod progress;
mod report;
mod rl78;
pub mod setup;
pub mod target;
