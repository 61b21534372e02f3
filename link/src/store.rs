//! Where the identity lies beside its counts, and the order of writes that keeps the two together.

use core::num::NonZeroU16;

use nonce_counter::Medium;
use nonce_counter::internal::{Spare, Writer};

use crate::frame::Aes;
use crate::identity::{ERASED, RECORD_BYTES, Record};
use crate::{Error, Role};

/// What a `nonce_counter::Link` takes of EEPROM or FRAM.
const COUNTS_BYTES: usize = 56;

/// The bytes of EEPROM or FRAM that a link takes, from its offset. Of flash it takes three segments.
pub const STORED_BYTES: usize = RECORD_BYTES + COUNTS_BYTES;

/// Each write to the memory reserves this many counts, and a reset skips what is left of them.
/// The counts then outlast 400,000 resets, which is more than flash or EEPROM does.
pub(crate) const RESERVE: NonZeroU16 = NonZeroU16::new(10_000).unwrap();

/// A medium, divided between the identity and the counts.
pub(crate) struct Store<M> {
    identity: usize,
    pub(crate) counts: M,
}

impl<M: Medium> Store<M> {
    /// The bytes of the identity's record, as this memory writes it.
    const LENGTH: usize = match M::SEGMENT {
        Some(_) => size_of::<Record>(),
        None => RECORD_BYTES,
    };

    /// The store of a link with the cipher `C`.
    #[inline(always)]
    pub(crate) fn for_cipher<C: Aes>(medium: M) -> Self {
        // No MSP430 has EEPROM, so memory without segments is FRAM.
        const {
            assert!(
                C::CACHE_SAFE || M::SEGMENT.is_some() || !cfg!(target_arch = "msp430"),
                "behind FRAM's cache this AES leaks its key through its timing: use `aes16::cache_safe::Aes128Enc`, or the accelerator"
            );
        }
        Self::new(medium)
    }

    /// In flash the identity has the segment after the counts' two. Elsewhere it comes just before them.
    #[inline(always)]
    pub(crate) fn new(mut medium: M) -> Self {
        let mut identity = medium.offset();
        match M::SEGMENT {
            Some(segment) => identity = identity.saturating_add(2 * segment),
            None => medium.skip(RECORD_BYTES),
        }
        Self {
            identity,
            counts: medium,
        }
    }

    #[inline(always)]
    pub(crate) fn read(&mut self, record: &mut Record) -> Result<(), Error> {
        if !self.fits() {
            return Err(Error::NoRoom);
        }
        self.read_at(self.identity, &mut record.0[..Self::LENGTH])
    }

    #[inline(always)]
    pub(crate) fn read_at(&mut self, at: usize, bytes: &mut [u8]) -> Result<(), Error> {
        self.counts
            .read(at as u32, bytes)
            .map_err(|_| Error::Storage)
    }

    #[inline(always)]
    fn fits(&self) -> bool {
        let (start, capacity) = (self.counts.offset(), self.counts.capacity());
        let holds = |length| capacity >= length && start <= capacity - length;
        match M::SEGMENT {
            Some(segment) => holds(3 * segment) && start.is_multiple_of(segment),
            None => holds(COUNTS_BYTES),
        }
    }

    /// Stores `new` in place of `old`, with counts from `first`. In any other order, a cut could leave the old key with new counts.
    #[inline(always)]
    pub(crate) fn replace(
        mut self,
        old: &Record,
        new: &Record,
        first: u32,
        spare: Spare,
    ) -> Result<(), Error> {
        let (identity, counts) = (self.identity, self.counts.offset());
        let mut writer = Writer::new(&mut self.counts);
        match M::SEGMENT {
            Some(_) => writer.erase(identity),
            // The mark is enough. The key stays until the next replaces it, and so is still refused.
            None => writer.write(identity, &[[ERASED, old.0[1]]]),
        }
        // The other end starts afresh, and only an erase lowers the horizon.
        writer.start_counts(counts, first, spare, new.0[0] == Role::Node as u8);

        // The mark goes last, so that a record counts only when it is whole. Flash may have words of four bytes.
        let (rest, marked) = if M::SEGMENT.is_some() { (4, 4) } else { (1, 2) };
        writer.write(identity + rest, new.0[rest..Self::LENGTH].as_chunks().0);
        writer.write(identity, new.0[..marked].as_chunks().0);
        if writer.has_failed() {
            return Err(Error::Storage);
        }
        Ok(())
    }
}
