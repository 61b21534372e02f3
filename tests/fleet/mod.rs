//! Whole fleets: the commands as a user starts them, around simulated nodes that run live.

mod git;
mod nodes;
mod other_end;
mod python;
mod site;
mod walk;

pub(crate) use site::Site;
