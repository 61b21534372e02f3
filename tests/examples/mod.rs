//! The example firmware, new projects for every board, and firmware that had no cipher16 at first.

mod adding;
mod device;
mod fixtures;
mod peer;
mod programs;
pub(crate) mod projects;
mod two_way_node;
