//! The counter and the replay window of a device that sends and receives.

use core::num::NonZeroU16;

use crate::banks::Banks;
use crate::field::join;
use crate::internal::Receiver;
use crate::record::OF_LINK;
use crate::replay::{self, Window};
use crate::{Error, Medium, Rejected, ReplayWindow};

/// A [`NonceCounter`](crate::NonceCounter) and a [`ReplayWindow`] that both survive a reset, in one record.
///
/// It stores the whole window for each packet that it accepts, so a reset changes none of its answers.
#[derive(Debug)]
pub struct Link<M>(Banks<M, OF_LINK>);

impl<M: Medium> Link<M> {
    /// Continues after a reset. Storage that a `NonceCounter` left opens with a window that has accepted nothing.
    ///
    /// # Errors
    ///
    /// If the storage is blank, damaged or of an unknown format. Nothing is written.
    #[inline(always)]
    pub fn open(medium: M, reserve: NonZeroU16) -> Result<Self, Error<M::Error>> {
        Banks::open(medium, reserve, false).map(Self)
    }

    /// Starts the counter at `first` and refuses the counts below `horizon`, for a **new key**.
    /// Never call it because [`open`](Self::open) failed.
    ///
    /// A readable counter or window that is already further on is kept.
    ///
    /// # Errors
    ///
    /// If the storage fails, or holds an unknown format.
    pub fn provision(
        medium: M,
        first: u32,
        horizon: u32,
        reserve: NonZeroU16,
    ) -> Result<Self, Error<M::Error>> {
        let mut link = Self(Banks::open(medium, reserve, true)?);
        if horizon >= link.horizon() {
            *link.window() = ReplayWindow::resume(horizon).0;
        }
        link.0.start_at(first)?;
        Ok(link)
    }

    /// The next value to send with.
    ///
    /// # Errors
    ///
    /// If the values have run out, or more cannot be reserved. It is safe to try again.
    #[inline]
    pub fn take(&mut self) -> Result<u32, Error<M::Error>> {
        self.0.take()
    }

    /// What [`take`](Self::take) would give. It is not reserved, so never make a nonce of it.
    pub fn peek(&self) -> u32 {
        self.0.peek()
    }

    /// The count from which all are still new.
    pub fn horizon(&self) -> u32 {
        join(self.0.value[1])
    }

    /// As [`ReplayWindow::admit`], and stores the count before it returns. Act on the packet only
    /// after that, and not inside `open`. A packet that is refused writes nothing.
    ///
    /// # Errors
    ///
    /// If the count could not be stored. Drop the packet: its count is spent.
    #[inline]
    pub fn admit<T, E>(
        &mut self,
        count: u32,
        open: impl FnOnce() -> Result<T, E>,
    ) -> Result<Result<T, Rejected<E>>, Error<M::Error>> {
        let opened = replay::admit(self.window(), count, open);
        if opened.is_ok() {
            self.0.store()?;
        }
        Ok(opened)
    }

    /// Spares the memory by storing the window only once for every `skip + 1` counts.
    #[inline]
    pub fn skipping(mut self, skip: u16) -> SkippingLink<M> {
        SkippingLink {
            window: ReplayWindow(*self.window()),
            link: self,
            skip,
        }
    }

    #[inline(always)]
    fn window(&mut self) -> &mut Window {
        let value = &mut self.0.value;
        value.first_chunk_mut().expect("a window and a limit")
    }
}

/// A [`Link`] that stores a horizon ahead of its own. After a reset it refuses up to `skip` counts
/// that have yet to come, and any that come late.
#[derive(Debug)]
pub struct SkippingLink<M> {
    link: Link<M>,
    window: ReplayWindow,
    skip: u16,
}

impl<M: Medium> SkippingLink<M> {
    /// As [`Link::take`].
    ///
    /// # Errors
    ///
    /// If the values have run out, or more cannot be reserved. It is safe to try again.
    #[inline]
    pub fn take(&mut self) -> Result<u32, Error<M::Error>> {
        self.link.take()
    }

    /// As [`Link::peek`].
    pub fn peek(&self) -> u32 {
        self.link.peek()
    }

    /// The count from which all are new, until a reset.
    pub fn horizon(&self) -> u32 {
        self.window.horizon()
    }

    /// As [`Link::admit`].
    ///
    /// # Errors
    ///
    /// If the count could not be stored. Drop the packet: its count is spent.
    pub fn admit<T, E>(
        &mut self,
        count: u32,
        open: impl FnOnce() -> Result<T, E>,
    ) -> Result<Result<T, Rejected<E>>, Error<M::Error>> {
        let opened = self.window.admit(count, open);
        if opened.is_ok() {
            self.cover(count)?;
        }
        Ok(opened)
    }
}

impl<M: Medium> Receiver<M> for Link<M> {
    #[inline(always)]
    fn accept(&mut self, count: u32) -> bool {
        replay::mark(self.window(), count, true)
    }

    #[inline(always)]
    fn cover(&mut self, _: u32) -> Result<(), Error<M::Error>> {
        self.0.store()
    }
}

impl<M: Medium> Receiver<M> for SkippingLink<M> {
    #[inline(always)]
    fn accept(&mut self, count: u32) -> bool {
        replay::mark(&mut self.window.0, count, true)
    }

    #[inline(always)]
    fn cover(&mut self, count: u32) -> Result<(), Error<M::Error>> {
        let (seen, horizon) = (join(self.link.window()[0]), self.link.horizon());
        if count >= horizon || seen != u32::MAX {
            let beyond = count.saturating_add(u32::from(self.skip) + 1);
            *self.link.window() = ReplayWindow::resume(beyond.max(horizon)).0;
        } else if self.link.0.is_stored() {
            return Ok(());
        }
        self.link.0.store()
    }
}
