//! The gateway's side of the frames, without storage.

use crate::Error;
use crate::frame::{Aes, Frame, Kind};

/// A node, as its gateway sees it. **The caller must refuse replays, and keep counts from repeating,** as `cipher16-gateway` does.
#[derive(Debug)]
pub struct Peer<C> {
    cipher: C,
    address: u16,
}

impl<C: Aes> Peer<C> {
    /// The node at `address`, with AES under its key.
    pub fn new(address: u16, cipher: C) -> Self {
        Self { cipher, address }
    }

    /// Opens a frame from the node, in place, and returns its count and its message.
    ///
    /// # Errors
    ///
    /// [`Error::BadLength`], [`Error::WrongAddress`] or [`Error::Forged`]. The frame is then as it was.
    pub fn open<'a>(&self, frame: &'a mut [u8]) -> Result<(u32, &'a [u8]), Error> {
        let frame = Frame::new(frame)?.addressed(self.address)?;
        Ok((frame.count(), frame.open(&self.cipher, Kind::FROM_NODE)?))
    }

    /// Makes all of `buffer` a frame for a [`Listener`](crate::Listener). `count` must be above all before it.
    ///
    /// # Errors
    ///
    /// [`Error::BadLength`].
    pub fn seal(
        &self,
        count: u32,
        buffer: &mut [u8],
        write: impl FnOnce(&mut [u8]),
    ) -> Result<(), Error> {
        Frame::new(buffer)?.seal(&self.cipher, Kind::FROM_GATEWAY, self.address, count, write)
    }

    /// Makes all of `buffer` a reply to a [`Node`](crate::Node)'s frame of the count `answered`. `random` must be new random bits.
    ///
    /// # Errors
    ///
    /// [`Error::BadLength`].
    pub fn reply(
        &self,
        answered: u32,
        random: u32,
        buffer: &mut [u8],
        write: impl FnOnce(&mut [u8]),
    ) -> Result<(), Error> {
        Frame::new(buffer)?.seal(
            &self.cipher,
            Kind::reply(answered),
            self.address,
            random,
            write,
        )
    }
}
