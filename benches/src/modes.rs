//! Subjects for the modes that are not behind the `aead` traits.
