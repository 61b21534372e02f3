//! The node that takes only replies.

use core::fmt;

use ae_modes::cipher::KeySizeUser;
use ae_modes::{KeyInit, consts::U16};
use nonce_counter::{Medium, NonceCounter};

use crate::frame::{Aes, Frame, Kind};
use crate::identity::Record;
use crate::store::{RESERVE, Store};
use crate::{Error, Role};

/// A node that sleeps between its frames, and takes one reply to each. Replies need no storage, so they wear nothing out.
pub struct Node<C, M> {
    cipher: C,
    counter: NonceCounter<M>,
    address: u16,
    /// The count of the latest frame, until it has had its reply.
    unanswered: Option<u32>,
}

impl<C: Aes, M: Medium> Node<C, M> {
    /// Reads the identity and its counts, after a reset. It writes nothing.
    ///
    /// # Errors
    ///
    /// If the identity is [`Blank`](Error::Blank), [`Damaged`](Error::Damaged) or for [another role](Error::WrongRole),
    /// its [counts are lost](Error::CountsLost), or the memory [fails](Error::Storage) or [is too small](Error::NoRoom).
    #[inline(always)]
    pub fn load(medium: M) -> Result<Self, Error>
    where
        C: KeyInit + KeySizeUser<KeySize = U16>,
    {
        Self::load_with(medium, |key| C::new(key.into()))
    }

    /// Like [`load`](Self::load), for a cipher that takes more than a key to make.
    ///
    /// ```
    /// # use cipher16_link::{Error, Medium, Node};
    /// # fn example(memory: impl Medium, mut accelerator: hal_cc430_aes::Accelerator) -> Result<(), Error> {
    /// let node = Node::load_with(memory, |key| accelerator.aes128(key.into()))?;
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`load`](Self::load).
    #[inline(always)]
    pub fn load_with(medium: M, cipher: impl FnOnce(&[u8; 16]) -> C) -> Result<Self, Error> {
        let (mut store, mut record) = (Store::for_cipher::<C>(medium), Record::erased());
        store.read(&mut record)?;
        if record.mark()? != Role::Node as u8 {
            return Err(Error::WrongRole);
        }
        Ok(Self {
            counter: NonceCounter::open(store.counts, RESERVE).map_err(Error::of_opening)?,
            cipher: cipher(record.key()),
            address: record.address(),
            unanswered: None,
        })
    }

    /// The node's address.
    pub fn address(&self) -> u16 {
        self.address
    }

    /// Makes all of `buffer` a frame for the gateway, and returns it. `write` fills in the message, which is
    /// [`OVERHEAD`](crate::OVERHEAD) bytes shorter. A reply to an earlier frame is refused from now on.
    ///
    /// # Errors
    ///
    /// [`Error::BadLength`], [`Error::Storage`] or [`Error::Exhausted`]. Then `write` is not called.
    #[inline]
    pub fn seal<'a>(
        &mut self,
        buffer: &'a mut [u8],
        write: impl FnOnce(&mut [u8]),
    ) -> Result<&'a [u8], Error> {
        let frame = Frame::new(buffer)?;
        let count = self.counter.take().map_err(Error::of_storing)?;
        self.unanswered = Some(count);
        frame.seal(&self.cipher, Kind::FROM_NODE, self.address, count, write)?;
        Ok(buffer)
    }

    /// Opens the gateway's reply to the latest frame, in place, and returns its message. It takes one reply at most.
    ///
    /// # Errors
    ///
    /// [`Error::BadLength`], [`Error::WrongAddress`], [`Error::NoReplyDue`] or [`Error::Forged`]. The true reply can still follow.
    #[inline]
    pub fn open<'a>(&mut self, frame: &'a mut [u8]) -> Result<&'a [u8], Error> {
        let frame = Frame::new(frame)?.addressed(self.address)?;
        let count = self.unanswered.ok_or(Error::NoReplyDue)?;
        let message = frame.open(&self.cipher, Kind::reply(count))?;
        self.unanswered = None;
        Ok(message)
    }
}

impl<C, M> fmt::Debug for Node<C, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Node")
            .field("address", &self.address)
            .finish_non_exhaustive()
    }
}
