//! The MSP430's kernels. An item defined here takes the place of the portable one.

pub(crate) use super::portable::*;
