//! Subjects for the lightweight ciphers.
