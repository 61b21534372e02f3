//! An end of a link in any role.

use core::fmt;

use ae_modes::cipher::KeySizeUser;
use ae_modes::{KeyInit, consts::U16, tags_match};
use nonce_counter::Medium;
use nonce_counter::internal::{Counts, Spare};

use crate::frame::{Aes, Frame, Kind};
use crate::identity::Record;
use crate::pace::Pace;
use crate::store::{RESERVE, Store};
use crate::{Error, Role};

/// A [`Node`](crate::Node), [`Listener`](crate::Listener) or [`Gateway`](crate::Gateway), whichever the stored identity names.
/// Those types are smaller.
///
/// It stores a listener's counts in every role. Once it has, `Node` no longer loads them.
pub struct Endpoint<C, M> {
    cipher: C,
    counts: Counts<M>,
    pace: Pace,
    address: u16,
    role: Role,
    /// The count of the node's latest frame, until it has had its reply.
    unanswered: Option<u32>,
}

impl<C, M> Endpoint<C, M> {
    /// The node's address.
    pub fn address(&self) -> u16 {
        self.address
    }

    /// The stored role.
    pub fn role(&self) -> Role {
        self.role
    }

    /// Limits the counts that [a reset costs](crate#wear). With 0 each frame is a write, which suits FRAM.
    pub fn skip_at_most(&mut self, counts: u16) {
        self.pace.longest_skip = counts;
    }
}

impl<C: Aes, M: Medium> Endpoint<C, M> {
    /// Reads the identity and its counts, after a reset. It writes nothing.
    ///
    /// # Errors
    ///
    /// As for [`Node::load`](crate::Node::load).
    #[inline(always)]
    pub fn load(medium: M) -> Result<Self, Error>
    where
        C: KeyInit + KeySizeUser<KeySize = U16>,
    {
        Self::load_with(medium, |key| C::new(key.into()))
    }

    /// As [`Node::load_with`](crate::Node::load_with).
    ///
    /// # Errors
    ///
    /// As for [`Node::load`](crate::Node::load).
    #[inline(always)]
    pub fn load_with(medium: M, cipher: impl FnOnce(&[u8; 16]) -> C) -> Result<Self, Error> {
        Self::load_as(None, medium, cipher)
    }

    /// Makes a frame for the other end, as [`Node::seal`](crate::Node::seal) does. A gateway's is for a listener.
    ///
    /// # Errors
    ///
    /// As for [`Node::seal`](crate::Node::seal).
    #[inline]
    pub fn seal<'a>(
        &mut self,
        buffer: &'a mut [u8],
        write: impl FnOnce(&mut [u8]),
    ) -> Result<&'a [u8], Error> {
        self.seal_as(self.role, false, Frame::new(buffer)?, write)?;
        Ok(buffer)
    }

    /// As [`Gateway::reply`](crate::Gateway::reply).
    ///
    /// # Errors
    ///
    /// [`Error::NoReplyDue`], also in any other role, or as for [`Node::seal`](crate::Node::seal).
    #[inline]
    pub fn reply<'a>(
        &mut self,
        buffer: &'a mut [u8],
        write: impl FnOnce(&mut [u8]),
    ) -> Result<&'a [u8], Error> {
        self.seal_as(self.role, true, Frame::new(buffer)?, write)?;
        Ok(buffer)
    }

    /// Opens a frame from the other end, as [`Node::open`](crate::Node::open) or [`Listener::open`](crate::Listener::open) does.
    ///
    /// # Errors
    ///
    /// As for those.
    #[inline]
    pub fn open<'a>(&mut self, frame: &'a mut [u8], milliseconds: u32) -> Result<&'a [u8], Error> {
        self.open_as(self.role, Frame::new(frame)?, milliseconds)
    }
}

// These take the role as an argument, so that a type which knows it links no code of the others.
// The C library calls them too, as its frames may lie in parts.
impl<C: Aes, M: Medium> Endpoint<C, M> {
    #[inline(always)]
    pub(crate) fn load_as(
        role: Option<Role>,
        medium: M,
        cipher: impl FnOnce(&[u8; 16]) -> C,
    ) -> Result<Self, Error> {
        let (mut store, mut record) = (Store::for_cipher::<C>(medium), Record::erased());
        store.read(&mut record)?;
        // Version 1 was never written to flash.
        let was_version_1 = M::SEGMENT.is_none() && record.upgrade();
        let mark = record.mark()?;
        let role = match role {
            Some(role) if role as u8 == mark => role,
            Some(_) => return Err(Error::WrongRole),
            None => Role::from_mark(mark)?,
        };
        let mut counts = Counts::open(store.counts, RESERVE).map_err(Error::of_opening)?;
        if was_version_1 {
            check_version_1(&record, counts.spare())?;
        }
        Ok(Self {
            cipher: cipher(record.key()),
            counts,
            pace: Pace::new(),
            address: record.address(),
            role,
            unanswered: None,
        })
    }

    #[doc(hidden)]
    #[inline]
    pub fn seal_as(
        &mut self,
        role: Role,
        is_reply: bool,
        frame: Frame<'_>,
        write: impl FnOnce(&mut [u8]),
    ) -> Result<(), Error> {
        let kind = match (role, is_reply) {
            (Role::Gateway, true) => Kind::reply(self.unanswered.ok_or(Error::NoReplyDue)?),
            (_, true) => return Err(Error::NoReplyDue),
            (Role::Gateway, false) => Kind::FROM_GATEWAY,
            (_, false) => Kind::FROM_NODE,
        };
        let count = self.counts.take().map_err(Error::of_storing)?;
        if role == Role::Node {
            self.unanswered = Some(count);
        } else if is_reply {
            self.unanswered = None;
        }
        frame.seal(&self.cipher, kind, self.address, count, write)
    }

    #[doc(hidden)]
    #[inline(always)]
    pub fn open_as<'a>(
        &mut self,
        role: Role,
        frame: Frame<'a>,
        milliseconds: u32,
    ) -> Result<&'a [u8], Error> {
        let frame = frame.addressed(self.address)?;
        let count = frame.count();
        let kind = match role {
            Role::Node => Kind::reply(self.unanswered.ok_or(Error::NoReplyDue)?),
            _ if !self.counts.is_new(count) => return Err(Error::Replayed),
            Role::Listener => Kind::FROM_GATEWAY,
            Role::Gateway => Kind::FROM_NODE,
        };
        let message = frame.open(&self.cipher, kind)?;
        if role == Role::Node {
            self.unanswered = None;
            return Ok(message);
        }

        let before = self.counts.horizon();
        self.counts.accept(count);
        let skip = self.pace.skip(before, self.counts.horizon(), milliseconds);
        self.counts.cover(skip).map_err(Error::of_storing)?;
        if role == Role::Gateway && count >= before {
            self.unanswered = Some(count);
        }
        Ok(message)
    }
}

/// Version 1 has no room for a check, and a cut could break a record that was being rewritten. So its check joins the counts, at their next write.
#[inline(always)]
fn check_version_1(upgraded: &Record, spare: &mut Spare) -> Result<(), Error> {
    // The release that wrote version 1 always set the lowest bit.
    let ([unchecked, stored], check) = (*spare, upgraded.fingerprint());
    if unchecked == 0 && !tags_match(&stored.to_le_bytes(), &check.to_le_bytes()) {
        return Err(Error::Damaged);
    }
    *spare = [0, check];
    Ok(())
}

impl<C, M> fmt::Debug for Endpoint<C, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Endpoint")
            .field("role", &self.role)
            .field("address", &self.address)
            .finish_non_exhaustive()
    }
}
