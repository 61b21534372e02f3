//! Counting the bytes of a message that may outgrow memory, because it comes in pieces.

/// A count of bytes, as wide as the CPU handles without helpers.
#[cfg(target_pointer_width = "16")]
pub(crate) type Length = u32;
/// A count of bytes.
#[cfg(not(target_pointer_width = "16"))]
pub(crate) type Length = u64;

/// How many more bytes a header or a message may take.
#[derive(Clone, Copy)]
pub(crate) enum Allowance {
    AtMost(Length),
    Exactly(Length),
}

impl Allowance {
    /// Takes `length` bytes off, or fails and stays as it is.
    pub(crate) fn spend(&mut self, length: usize) -> aead::Result<()> {
        let (Self::AtMost(left) | Self::Exactly(left)) = self;
        *left = left.checked_sub(length as Length).ok_or(aead::Error)?;
        Ok(())
    }

    /// Fails if bytes that were announced have not come.
    pub(crate) fn close(self) -> aead::Result<()> {
        match self {
            Self::Exactly(1..) => Err(aead::Error),
            _ => Ok(()),
        }
    }
}
