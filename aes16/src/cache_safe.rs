//! AES whose time is constant behind the cache of an MSP430 with FRAM, at any clock.
//!
//! Each value holds a copy of the S-box, and key set-up and every block look it up there. RAM has no
//! cache, so **the value must be in RAM**, as the stack and plain `static`s are. A mode over these types
//! keeps its own look-ups in RAM too.
//!
//! On other CPUs these types run the same code as those of the crate's root.

crate::types::aes_types!(cache_safe, "in constant time behind a cache");
