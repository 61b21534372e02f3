//! The two roles that take frames at any time. Each is an [`Endpoint`] without the code of the other roles.

use core::fmt;

use ae_modes::cipher::KeySizeUser;
use ae_modes::{KeyInit, consts::U16};
use nonce_counter::Medium;

use crate::frame::{Aes, Frame};
use crate::{Endpoint, Error, Role};

/// A node that is always awake, and takes the gateway's frames whenever they come.
///
/// It writes its memory about once an hour, and so [a reset costs frames](crate#wear).
pub struct Listener<C, M>(Endpoint<C, M>);

impl<C: Aes, M: Medium> Listener<C, M> {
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
        Endpoint::load_as(Some(Role::Listener), medium, cipher).map(Self)
    }

    /// The node's address.
    pub fn address(&self) -> u16 {
        self.0.address()
    }

    /// As [`Endpoint::skip_at_most`].
    pub fn skip_at_most(&mut self, counts: u16) {
        self.0.skip_at_most(counts);
    }

    /// Makes a frame for the gateway, as [`Node::seal`](crate::Node::seal) does.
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
        self.0
            .seal_as(Role::Listener, false, Frame::new(buffer)?, write)?;
        Ok(buffer)
    }

    /// Opens a frame from the gateway, in place, and returns its message. No reset lets it in again.
    ///
    /// `milliseconds` is a running clock, which may start anywhere and wrap. It [paces the writes](crate#wear), and no verdict on a replay depends on it.
    ///
    /// # Errors
    ///
    /// [`Error::BadLength`], [`Error::WrongAddress`], [`Error::Replayed`] or [`Error::Forged`], which change nothing.
    /// After [`Error::Storage`] the frame is lost, and the next may succeed.
    #[inline]
    pub fn open<'a>(&mut self, frame: &'a mut [u8], milliseconds: u32) -> Result<&'a [u8], Error> {
        self.0
            .open_as(Role::Listener, Frame::new(frame)?, milliseconds)
    }
}

/// The gateway's end of one link, for a board that talks to another. On a computer, use `cipher16-gateway`.
///
/// It writes its memory about once an hour, and so [a reset costs frames](crate#wear).
pub struct Gateway<C, M>(Endpoint<C, M>);

impl<C: Aes, M: Medium> Gateway<C, M> {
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
        Endpoint::load_as(Some(Role::Gateway), medium, cipher).map(Self)
    }

    /// The node's address.
    pub fn address(&self) -> u16 {
        self.0.address()
    }

    /// As [`Endpoint::skip_at_most`].
    pub fn skip_at_most(&mut self, counts: u16) {
        self.0.skip_at_most(counts);
    }

    /// Opens a frame from the node, as [`Listener::open`] does one from a gateway.
    ///
    /// # Errors
    ///
    /// As for [`Listener::open`].
    #[inline]
    pub fn open<'a>(&mut self, frame: &'a mut [u8], milliseconds: u32) -> Result<&'a [u8], Error> {
        self.0
            .open_as(Role::Gateway, Frame::new(frame)?, milliseconds)
    }

    /// Makes a frame for a [`Listener`]. The arguments are those of [`Node::seal`](crate::Node::seal).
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
        self.0
            .seal_as(Role::Gateway, false, Frame::new(buffer)?, write)?;
        Ok(buffer)
    }

    /// Makes the one reply to the newest frame of a [`Node`](crate::Node).
    ///
    /// # Errors
    ///
    /// [`Error::NoReplyDue`], or as for [`Node::seal`](crate::Node::seal).
    #[inline]
    pub fn reply<'a>(
        &mut self,
        buffer: &'a mut [u8],
        write: impl FnOnce(&mut [u8]),
    ) -> Result<&'a [u8], Error> {
        self.0
            .seal_as(Role::Gateway, true, Frame::new(buffer)?, write)?;
        Ok(buffer)
    }
}

impl<C, M> fmt::Debug for Listener<C, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Listener")
            .field("address", &self.0.address())
            .finish_non_exhaustive()
    }
}

impl<C, M> fmt::Debug for Gateway<C, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Gateway")
            .field("address", &self.0.address())
            .finish_non_exhaustive()
    }
}
