//! Giving a chip a new identity, unless it can tell that the key has been used.

use ae_modes::tags_match;
use nonce_counter::Medium;
use nonce_counter::internal::{self, Spare, Stored};

use crate::identity::{RECORD_BYTES, Record};
use crate::store::Store;
use crate::{Error, Identity, shift_in};

/// An empty place among the fingerprints of retired identities.
const NO_FINGERPRINT: u16 = u16::MAX;

impl Identity {
    /// Stores this identity with fresh counts, in place of whatever the medium held.
    ///
    /// A power cut leaves the old identity with its counts, or none, or the new one. Installing the identity that is
    /// already there changes nothing. Keep this call in a firmware of its own, and out of nodes in the field.
    ///
    /// # Errors
    ///
    /// [`Error::KeyInUse`] if the chip can tell that the key would repeat a nonce or take a replay: docs/link.md lists the cases.
    /// [`Error::NoRoom`] and [`Error::Storage`] for the memory.
    #[inline]
    pub fn install<M: Medium>(self, medium: M) -> Result<(), Error> {
        self.install_copy(medium)
    }

    /// For C, which cannot give its identity up, and may have a wiped one.
    #[doc(hidden)]
    #[inline]
    pub fn install_copy<M: Medium>(&self, medium: M) -> Result<(), Error> {
        let (new, mut old, mut store) = (&self.0, Record::erased(), Store::new(medium));
        if !new.passes_check() {
            return Err(Error::BadLine);
        }
        store.read(&mut old)?;
        old.upgrade();
        let counts = match internal::read(&mut store.counts).map_err(Error::of_opening) {
            Ok(counts) => Some(counts),
            Err(Error::CountsLost) => None,
            Err(error) => return Err(error),
        };
        if tags_match(old.key(), new.key()) {
            let is_installed =
                counts.is_some() && tags_match(&old.0[..RECORD_BYTES], &new.0[..RECORD_BYTES]);
            return is_installed.then_some(()).ok_or(Error::KeyInUse);
        }

        let (first, retired) = inheritance(&old, counts);
        let fingerprint = new.fingerprint();
        if fingerprint != NO_FINGERPRINT && (retired[0] == fingerprint || retired[1] == fingerprint)
            || M::SEGMENT.is_none() && is_stored_elsewhere(new, &mut store)?
        {
            return Err(Error::KeyInUse);
        }
        store.replace(&old, new, first, retired)
    }
}

/// What the next identity takes over: its first count, and the fingerprints of the last two that must not come back.
///
/// The counter goes on, so that even a return to the old key repeats no nonce, unless that would leave less than half of the counts.
/// The horizon cannot go on, so a key that has accepted a frame is retired.
#[inline(always)]
fn inheritance(old: &Record, counts: Option<Stored>) -> (u32, Spare) {
    let Some(Stored {
        spare,
        horizon,
        limit,
    }) = counts
    else {
        let lost = if old.is_blank() {
            NO_FINGERPRINT
        } else {
            old.fingerprint()
        };
        return (0, [NO_FINGERPRINT, lost]);
    };
    let first = if limit <= u32::MAX / 2 { limit } else { 0 };
    if horizon == 0 && first == limit {
        return (first, spare);
    }
    (first, [spare[1], old.fingerprint()])
}

/// Whether the memory has this address and key at any offset, other than in the identity of the link's other end.
#[inline(always)]
fn is_stored_elsewhere<M: Medium>(new: &Record, store: &mut Store<M>) -> Result<bool, Error> {
    let mut found = Record::erased();
    for at in 0..store.counts.capacity() {
        let mut byte = [0];
        store.read_at(at, &mut byte)?;
        shift_in(&mut found.0[..RECORD_BYTES], byte[0]);
        if tags_match(found.address_and_key(), new.address_and_key()) {
            found.upgrade();
            if !found.passes_check() || found.is_gateway() == new.is_gateway() {
                return Ok(true);
            }
        }
    }
    Ok(false)
}
