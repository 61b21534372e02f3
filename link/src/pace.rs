//! How far ahead a receiver stores its horizon: by the counts of an hour, so that it writes once an hour at any steady rate.

const HOUR_SECONDS: u16 = 3600;
const HOUR: u32 = 1000 * HOUR_SECONDS as u32;

/// Counts from here on are a computer's Unix time. A board's counter takes 34 years to get here, at a frame a second.
const FIRST_TIME: u32 = 1 << 30;

/// A counter's longer step comes from a reset or an outage, and says nothing of the rate.
const LONGEST_STEP: u16 = 32;

pub(crate) struct Pace {
    /// When the frame came that began this hour.
    hour_start: Option<u32>,
    /// How far the horizon has moved since.
    this_hour: u16,
    last_hour: u16,
    pub(crate) longest_skip: u16,
}

impl Pace {
    pub(crate) const fn new() -> Self {
        Self {
            hour_start: None,
            this_hour: 0,
            last_hour: 0,
            longest_skip: u16::MAX,
        }
    }

    /// The counts to skip, after a frame at the millisecond `now` has moved the horizon from `before` to `after`.
    #[inline]
    pub(crate) fn skip(&mut self, before: u32, after: u32, now: u32) -> u16 {
        let is_time = after >= FIRST_TIME;
        let elapsed = match self.hour_start {
            Some(start) => now.wrapping_sub(start),
            None => u32::MAX,
        };
        if elapsed <= HOUR {
            self.this_hour = self
                .this_hour
                .saturating_add(match u16::try_from(after - before) {
                    Ok(step) if is_time || step <= LONGEST_STEP => step,
                    _ => 1,
                });
        } else {
            self.last_hour = match self.this_hour {
                _ if elapsed > 2 * HOUR => 0,
                // Times jitter, so the last hour's would often be a second too few.
                1.. if is_time => HOUR_SECONDS,
                counts => counts,
            };
            (self.hour_start, self.this_hour) = (Some(now), 0);
        }
        let skip = self.this_hour.max(self.last_hour).min(self.longest_skip);
        // The board's clock may stand still while it sleeps, but times do not.
        if is_time {
            skip.min(HOUR_SECONDS)
        } else {
            skip
        }
    }
}
