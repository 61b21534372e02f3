//! Subjects for the parts of `aes16` that no mode reaches.
