//! Subjects for SCREAM's tweakable block cipher.
