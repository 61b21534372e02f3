//! Subjects for the AES accelerator.
