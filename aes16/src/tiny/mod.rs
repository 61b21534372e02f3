//! The smallest AES.
