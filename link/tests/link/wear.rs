//! How often a receiver writes its EEPROM, and what a reset costs it.

use std::cell::RefCell;

use aes16::{Aes128Enc, cipher::KeyInit};
use cipher16_link::host::Peer;
use cipher16_link::{Error, Identity, Listener, OVERHEAD, Rewritable, Role, STORED_BYTES};
use embedded_storage::{ReadStorage, Storage};

use crate::{ADDRESS, KEY};

const SECOND: u64 = 1000;
const HOUR: u64 = 3600 * SECOND;
/// The rated 100,000 writes, over ten years.
const WRITES_AN_HOUR: f64 = 100_000.0 / 87_660.0;
const UNIX_TIME: u64 = 1_800_000_000;

/// Each cell's byte, and how often it has changed.
type Cells = [(u8, u32); STORED_BYTES];

struct Eeprom<'a>(&'a RefCell<Cells>);

impl ReadStorage for Eeprom<'_> {
    type Error = ();

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), ()> {
        for (byte, cell) in bytes.iter_mut().zip(&self.0.borrow()[offset as usize..]) {
            *byte = cell.0;
        }
        Ok(())
    }

    fn capacity(&self) -> usize {
        STORED_BYTES
    }
}

impl Storage for Eeprom<'_> {
    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), ()> {
        for (&byte, cell) in bytes
            .iter()
            .zip(&mut self.0.borrow_mut()[offset as usize..])
        {
            *cell = (byte, cell.1 + u32::from(cell.0 != byte));
        }
        Ok(())
    }
}

/// A listener, and the gateway that sends to it.
struct Trial<'a> {
    cells: &'a RefCell<Cells>,
    listener: Listener<Aes128Enc, Rewritable<Eeprom<'a>>>,
    peer: Peer<Aes128Enc>,
    /// The gateway's latest count. Without one, its counts are the time.
    counter: Option<u32>,
    now: u64,
}

impl Trial<'_> {
    fn run(counts_are_times: bool, test: impl FnOnce(&mut Trial<'_>)) {
        let cells = &RefCell::new([(0xff, 0); STORED_BYTES]);
        let medium = || Rewritable::owning(Eeprom(cells), 0);
        Identity::new(Role::Listener, ADDRESS, &KEY)
            .install(medium())
            .unwrap();
        test(&mut Trial {
            cells,
            listener: Listener::load(medium()).unwrap(),
            peer: Peer::new(ADDRESS, Aes128Enc::new(&KEY.into())),
            counter: (!counts_are_times).then_some(0),
            // The listener's clock wraps in the second hour.
            now: (1 << 32) - 3 * HOUR / 2,
        });
    }

    fn frame_after(&mut self, pause: u64) -> [u8; OVERHEAD] {
        self.now += pause;
        self.counter = self.counter.map(|count| count + 1);
        let count = self
            .counter
            .unwrap_or((UNIX_TIME + self.now / SECOND) as u32);
        let mut frame = [0; OVERHEAD];
        self.peer.seal(count, &mut frame, |_| {}).unwrap();
        frame
    }

    /// Sends frames for so long, and answers each.
    fn talk(&mut self, period: u64, time: u64) {
        for _ in 0..time / period {
            let mut frame = self.frame_after(period);
            self.listener.open(&mut frame, self.now as u32).unwrap();
            self.listener.seal(&mut frame, |_| {}).unwrap();
        }
    }

    /// The frames that a reset would cost now. It also checks that the latest would not pass again.
    fn cost_of_a_reset(&mut self, period: u64) -> u64 {
        let cells = RefCell::new(*self.cells.borrow());
        let mut listener =
            Listener::<Aes128Enc, _>::load(Rewritable::owning(Eeprom(&cells), 0)).unwrap();
        let (counter, now) = (self.counter, self.now);
        self.counter = counter.map(|count| count - 1);
        assert_eq!(
            listener.open(&mut self.frame_after(0), 0),
            Err(Error::Replayed)
        );
        let lost = (0..).find(|_| listener.open(&mut self.frame_after(period), 0).is_ok());
        (self.counter, self.now) = (counter, now);
        lost.unwrap()
    }

    fn most_writes(&self) -> u32 {
        self.cells.borrow().iter().map(|cell| cell.1).max().unwrap()
    }
}

#[test]
fn any_steady_rate_lasts_ten_years_and_a_reset_costs_an_hour_at_most() {
    for period in [
        1000,
        1500,
        7001,
        600_000,
        1_800_001,
        2_400_300,
        3_100_000,
        HOUR,
        HOUR + 1,
        30 * HOUR,
    ] {
        // Times are whole seconds.
        let an_hours_frames = if period > HOUR {
            0
        } else {
            (HOUR + SECOND - 1) / period
        };
        for counts_are_times in [false, true] {
            Trial::run(counts_are_times, |trial| {
                // The first hours show the rate.
                trial.talk(period, 3 * HOUR);
                trial
                    .cells
                    .borrow_mut()
                    .iter_mut()
                    .for_each(|cell| cell.1 = 0);
                let (start, lap) = (trial.now, period.max(HOUR + HOUR / 7));
                for _ in 0..if period < 10 * SECOND { 7 } else { 100 } {
                    trial.talk(period, lap);
                    assert!(
                        trial.cost_of_a_reset(period) <= an_hours_frames,
                        "{period} ms"
                    );
                }
                let rate =
                    f64::from(trial.most_writes()) * HOUR as f64 / (trial.now - start) as f64;
                assert!(rate > 0.0 && rate < WRITES_AN_HOUR, "{period} ms: {rate}");
            });
        }
    }
}

#[test]
fn a_reset_soon_after_the_last_costs_fewer_frames_than_came_between() {
    for counts_are_times in [false, true] {
        Trial::run(counts_are_times, |trial| {
            for frames in 1..40 {
                trial.talk(5 * SECOND, 5 * SECOND);
                assert!(trial.cost_of_a_reset(5 * SECOND) < frames);
            }
        });
    }
}

#[test]
fn neither_a_burst_nor_the_senders_reset_makes_later_resets_dear() {
    let period = 600 * SECOND;
    Trial::run(false, |trial| {
        trial.talk(SECOND, 1100 * SECOND);
        trial.talk(period, 3 * HOUR);
        assert!(trial.cost_of_a_reset(period) <= 6);
        for jump in [10_000, 500, 10_000] {
            trial.counter = trial.counter.map(|count| count + jump);
            trial.talk(period, period);
            assert!(trial.cost_of_a_reset(period) <= 6);
        }
    });
}

#[test]
fn without_skipping_each_frame_is_a_write_and_a_reset_costs_none() {
    Trial::run(false, |trial| {
        trial.listener.skip_at_most(0);
        trial.talk(SECOND, 100 * SECOND);
        assert!(trial.most_writes() >= 100);
        assert_eq!(trial.cost_of_a_reset(SECOND), 0);
    });
}
