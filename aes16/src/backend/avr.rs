//! The backend for AVR.

pub(crate) use crate::portable::{on_the_fly, stored};
