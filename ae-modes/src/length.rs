//! Counting the bytes of a message that may outgrow memory, because it comes in pieces.

/// A count of bytes, as wide as the CPU handles without helpers.
#[cfg(target_pointer_width = "16")]
pub(crate) type Length = u32;
/// A count of bytes.
#[cfg(not(target_pointer_width = "16"))]
pub(crate) type Length = u64;
