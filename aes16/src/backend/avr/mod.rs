//! The backend for AVR.

pub(crate) mod on_the_fly;
pub(crate) mod stored;
