//! The counter, and the order of writes that keeps it from ever going back.

use core::num::NonZeroU16;

use crate::record::{self, Record};
use crate::{Error, Medium};

const RECORD_SIZE: u32 = record::SIZE as u32;

/// Hands out 32-bit values, each above all before it, whatever happens to the power.
#[derive(Debug)]
pub struct NonceCounter<M> {
    medium: M,
    reserve: NonZeroU16,
    next: u32,
    /// Both banks allow the values below this.
    limit: u32,
}

/// One of the two copies.
#[derive(Clone, Copy)]
struct Bank {
    start: u32,
    /// Just after its last record.
    end: u32,
    last: Record,
}

impl Bank {
    fn limit(&self) -> Option<u32> {
        if let Record::Limit(limit) = self.last {
            Some(limit)
        } else {
            None
        }
    }
}

impl<M: Medium> NonceCounter<M> {
    /// Continues the stored counter, after a reset. It writes once for every `reserve` values.
    ///
    /// # Errors
    ///
    /// If the storage is blank, damaged or of an unknown format. Nothing is written.
    pub fn open(medium: M, reserve: NonZeroU16) -> Result<Self, Error<M::Error>> {
        let mut counter = Self {
            medium,
            reserve,
            next: 0,
            limit: 0,
        };
        counter.next = stored_limit(&counter.banks()?)?;
        Ok(counter)
    }

    /// Starts a counter at `first`, for a **new key**. Never call it because [`open`](Self::open) failed.
    ///
    /// A readable counter that is already beyond `first` is kept.
    ///
    /// # Errors
    ///
    /// If the storage fails, or holds an unknown format.
    pub fn provision(medium: M, first: u32, reserve: NonZeroU16) -> Result<Self, Error<M::Error>> {
        let mut counter = Self {
            medium,
            reserve,
            next: 0,
            limit: 0,
        };
        let banks = counter.banks()?;
        counter.next = first.max(stored_limit::<M::Error>(&banks).unwrap_or(0));
        counter.store(banks, counter.next)?;
        Ok(counter)
    }

    /// The next value.
    ///
    /// # Errors
    ///
    /// If the values have run out, or more cannot be reserved. It is safe to try again.
    pub fn take(&mut self) -> Result<u32, Error<M::Error>> {
        if self.next >= self.limit {
            let banks = self.banks()?;
            self.next = self.next.max(stored_limit(&banks)?);
            if self.next == u32::MAX {
                return Err(Error::Exhausted);
            }
            self.store(banks, self.next.saturating_add(self.reserve.get().into()))?;
        }
        self.next += 1;
        Ok(self.next - 1)
    }

    /// Both banks, the one that is behind first.
    fn banks(&mut self) -> Result<[Bank; 2], Error<M::Error>> {
        let start = self.medium.start().ok_or(Error::BadOffset)?;
        let (first, second) = (self.bank(start)?, self.bank(start + M::BANK_SIZE)?);
        Ok(if first.limit() <= second.limit() {
            [first, second]
        } else {
            [second, first]
        })
    }

    fn bank(&mut self, start: u32) -> Result<Bank, Error<M::Error>> {
        let mut bank = Bank {
            start,
            end: start,
            last: Record::Blank,
        };
        let mut offset = start;
        while offset - start + RECORD_SIZE <= M::BANK_SIZE {
            let record = self.record(offset)?;
            offset += RECORD_SIZE;
            match record {
                Record::Blank => {}
                Record::OtherVersion(version) => return Err(Error::UnknownVersion(version)),
                last => {
                    bank = Bank {
                        start,
                        end: offset,
                        last,
                    }
                }
            }
        }
        Ok(bank)
    }

    fn record(&mut self, offset: u32) -> Result<Record, M::Error> {
        let mut bytes = [0; record::SIZE];
        self.medium.read(offset, &mut bytes)?;
        Ok(record::decode(&bytes))
    }

    /// Writes a new limit to both banks, so that the better one is intact until the other is done.
    fn store(&mut self, [behind, ahead]: [Bank; 2], limit: u32) -> Result<(), Error<M::Error>> {
        // A bank that lags may be half erased, with cells that only seem blank.
        let lags = behind.limit() < ahead.limit();
        self.append(&behind, lags, limit)?;
        self.append(&ahead, false, limit)?;
        self.limit = limit;
        Ok(())
    }

    fn append(&mut self, bank: &Bank, lags: bool, limit: u32) -> Result<(), Error<M::Error>> {
        let mut offset = bank.end;
        if lags || bank.limit().is_none() || offset - bank.start + RECORD_SIZE > M::BANK_SIZE {
            self.medium.erase(bank.start)?;
            offset = bank.start;
        }
        self.medium.write(offset, &record::encode(limit))?;
        if self.bank(bank.start)?.last == Record::Limit(limit) {
            Ok(())
        } else {
            Err(Error::WriteFailed)
        }
    }
}

fn stored_limit<E>([behind, ahead]: &[Bank; 2]) -> Result<u32, Error<E>> {
    let blank = behind.last == Record::Blank && ahead.last == Record::Blank;
    ahead
        .limit()
        .ok_or(if blank { Error::Blank } else { Error::Damaged })
}
