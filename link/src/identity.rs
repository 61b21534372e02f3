//! The identity's record: a mark, a check, the address and the key. docs/link.md gives the format.

use core::fmt;
use core::ops::Range;

use ae_modes::tags_match;

use crate::Error;

pub(crate) const RECORD_BYTES: usize = 21;
/// The record in whole words of flash.
const PADDED_BYTES: usize = RECORD_BYTES.next_multiple_of(4);

const CHECK: Range<usize> = 1..3;
const ADDRESS: usize = 3;
pub(crate) const KEY: Range<usize> = 5..RECORD_BYTES;

/// The mark of version 1, from the Arduino library. A version and a role stand in place of its check.
const VERSION_1: u8 = b'K';

/// The mark of erased memory.
pub(crate) const ERASED: u8 = 0xff;

/// Which end of a link a chip is, and which frames it takes.
// The values are the records' marks. Each is several bits from version 1's, which has no check.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Role {
    /// For [`Node`](crate::Node).
    Node = 0xb0,
    /// For [`Listener`](crate::Listener).
    Listener = 0xb1,
    /// For [`Gateway`](crate::Gateway).
    Gateway = 0xb2,
}

impl Role {
    #[inline]
    pub(crate) fn from_mark(mark: u8) -> Result<Self, Error> {
        match mark {
            0xb0 => Ok(Self::Node),
            0xb1 => Ok(Self::Listener),
            0xb2 => Ok(Self::Gateway),
            _ => Err(Error::WrongRole),
        }
    }
}

/// A role, an address and a key, on their way to a chip. Only provisioning needs this type.
pub struct Identity(pub(crate) Record);

impl Identity {
    /// An identity with a **new, random** key. Both ends of a link have the node's address.
    ///
    /// Give each key once to one node, and once to one gateway: two chips with one identity repeat each other's
    /// nonces. Never build a key into a firmware, which could be flashed twice.
    pub fn new(role: Role, address: u16, key: &[u8; 16]) -> Self {
        let mut record = Record::erased();
        record.0[ADDRESS..KEY.start].copy_from_slice(&address.to_le_bytes());
        record.0[KEY].copy_from_slice(key);
        record.set_role(role as u8);
        Self(record)
    }

    /// The role, unless it is one that this release does not know.
    pub fn role(&self) -> Option<Role> {
        Role::from_mark(self.0.0[0]).ok()
    }

    /// The node's address.
    pub fn address(&self) -> u16 {
        self.0.address()
    }
}

impl fmt::Debug for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Identity")
            .field("address", &self.address())
            .finish_non_exhaustive()
    }
}

/// What is stored where an identity should be.
pub(crate) struct Record(pub(crate) [u8; PADDED_BYTES]);

impl Record {
    pub(crate) const fn erased() -> Self {
        Self([ERASED; PADDED_BYTES])
    }

    #[inline]
    pub(crate) fn is_blank(&self) -> bool {
        // New FRAM may hold zeros.
        matches!(self.0[0], ERASED | 0)
    }

    #[inline]
    pub(crate) fn is_gateway(&self) -> bool {
        self.0[0] == Role::Gateway as u8
    }

    /// The mark of its role, if it is a whole identity. Version 1 has no role until it is [upgraded](Self::upgrade).
    #[inline(always)]
    pub(crate) fn mark(&self) -> Result<u8, Error> {
        match self.0[0] {
            _ if self.is_blank() => Err(Error::Blank),
            VERSION_1 if self.0[1] == 1 => Ok(VERSION_1),
            mark if self.passes_check() => Ok(mark),
            _ => Err(Error::Damaged),
        }
    }

    /// Sets the mark, and the check over all that is there.
    #[inline]
    fn set_role(&mut self, mark: u8) {
        self.0[0] = mark;
        let check = self.check();
        self.0[CHECK].copy_from_slice(&check);
    }

    /// Rewrites version 1 as version 2, and says whether it did.
    pub(crate) fn upgrade(&mut self) -> bool {
        let role = match self.0[..CHECK.end] {
            [VERSION_1, 1, 0] => Role::Listener,
            [VERSION_1, 1, 1] => Role::Gateway,
            _ => return false,
        };
        self.set_role(role as u8);
        true
    }

    /// The stored check, by which an identity is known again even if its key has been overwritten.
    #[inline]
    pub(crate) fn fingerprint(&self) -> u16 {
        u16::from_le_bytes([self.0[CHECK.start], self.0[CHECK.start + 1]])
    }

    #[inline]
    pub(crate) fn address_and_key(&self) -> &[u8] {
        &self.0[ADDRESS..KEY.end]
    }

    #[inline]
    pub(crate) fn address(&self) -> u16 {
        u16::from_le_bytes([self.0[ADDRESS], self.0[ADDRESS + 1]])
    }

    #[inline]
    pub(crate) fn key(&self) -> &[u8; 16] {
        self.0[KEY].try_into().expect("a key has 16 bytes")
    }

    pub(crate) fn passes_check(&self) -> bool {
        tags_match(&self.check(), &self.0[CHECK])
    }

    /// CRC-16/IBM-3740 of the mark, the address and the key. It has no table and no branch, as the key goes through it.
    fn check(&self) -> [u8; 2] {
        let mut crc = u16::MAX;
        for (index, &byte) in self.0[..RECORD_BYTES].iter().enumerate() {
            if !CHECK.contains(&index) {
                crc = crc.swap_bytes() ^ u16::from(byte);
                crc ^= (crc & 0xff) >> 4;
                crc ^= crc << 12;
                crc ^= (crc & 0xff) << 5;
            }
        }
        crc.to_le_bytes()
    }
}
