use core::fmt;

/// Why there is no value to hand out. `E` is the storage driver's error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error<E> {
    /// The storage is erased. If it ever held a counter, the key must be replaced.
    Blank,
    /// Neither copy of the counter is readable. The key must be replaced.
    Damaged,
    /// Every value has been used. The key must be replaced.
    Exhausted,
    /// The storage holds a format that this release does not know.
    UnknownVersion(u8),
    /// The two banks do not fit in the storage, or do not start on an erase boundary.
    BadOffset,
    /// What was written did not read back, as when the memory is worn out.
    WriteFailed,
    /// The driver failed.
    Storage(E),
}

impl<E> From<E> for Error<E> {
    fn from(error: E) -> Self {
        Self::Storage(error)
    }
}

impl<E: fmt::Debug> fmt::Display for Error<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Blank => f.write_str("no nonce counter has been provisioned"),
            Self::Damaged => f.write_str("the stored nonce counter is damaged"),
            Self::Exhausted => f.write_str("the nonce counter is exhausted"),
            Self::UnknownVersion(version) => write!(
                f,
                "the stored nonce counter has the unknown format {version}"
            ),
            Self::BadOffset => f.write_str(
                "the nonce counter's offset is misaligned or too near the end of the storage",
            ),
            Self::WriteFailed => f.write_str("the nonce counter did not read back as written"),
            Self::Storage(error) => write!(f, "the nonce counter's storage failed: {error:?}"),
        }
    }
}

impl<E: fmt::Debug> core::error::Error for Error<E> {}
