use core::fmt;

/// Why a link does not load, or a frame is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
// The numbers are the C library's statuses. LLVM can miscompile a `match` on a byte for the MSP430.
#[cfg_attr(target_arch = "msp430", repr(u16))]
#[non_exhaustive]
pub enum Error {
    /// No identity is stored. Provision the chip.
    Blank = 4,
    /// The stored identity fails its check. Provision the chip again.
    Damaged = 5,
    /// The stored identity has another [`Role`](crate::Role) than this firmware.
    WrongRole = 10,
    /// The identity is whole, but its counts are not, so its key cannot be used. Provision the chip again.
    CountsLost = 9,
    /// The key has sealed all the frames that it can. Provision the chip again.
    Exhausted = 6,
    /// The memory is too small, or the link's offset is not at the start of a flash segment.
    NoRoom = 11,
    /// The driver failed, or a write did not read back. It is safe to try again.
    Storage = 8,
    /// The key to install has been used on this chip, and its counts must not start again. Make a new key.
    KeyInUse = 12,
    /// There is no provisioning line, or it fails its check.
    BadLine = 13,
    /// The frame is shorter than [`OVERHEAD`](crate::OVERHEAD), or its message is over 65,535 bytes.
    BadLength = 2,
    /// The frame has another node's address.
    WrongAddress = 14,
    /// The frame is forged or damaged, or was sealed under another key, or is a reply to an earlier frame.
    Forged = 1,
    /// The frame's count was accepted before, or is too old to tell.
    Replayed = 3,
    /// No frame awaits a reply: there has been none since the reset, or the latest has had its reply.
    NoReplyDue = 15,
}

// One `From` for both would become a table, which on AVR is in RAM.
impl Error {
    /// Why counts that fit their memory did not open.
    #[inline]
    pub(crate) fn of_opening<E>(error: nonce_counter::Error<E>) -> Self {
        match error {
            nonce_counter::Error::Storage(_) => Self::Storage,
            _ => Self::CountsLost,
        }
    }

    /// Why counts could not be stored.
    #[inline]
    pub(crate) fn of_storing<E>(error: nonce_counter::Error<E>) -> Self {
        match error {
            nonce_counter::Error::Exhausted => Self::Exhausted,
            _ => Self::Storage,
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Blank => "no identity is stored",
            Self::Damaged => "the stored identity is damaged",
            Self::WrongRole => "the stored identity is for another role",
            Self::CountsLost => "the stored counts are lost",
            Self::Exhausted => "the counts are used up",
            Self::NoRoom => "the link does not fit the memory at that offset",
            Self::Storage => "the memory failed",
            Self::KeyInUse => "that key has been installed before",
            Self::BadLine => "not a whole provisioning line",
            Self::BadLength => "not the length of a frame",
            Self::WrongAddress => "for another address",
            Self::Forged => "forged or damaged",
            Self::Replayed => "replayed",
            Self::NoReplyDue => "no reply is due",
        })
    }
}

impl core::error::Error for Error {}
