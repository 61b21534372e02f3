//! An interrupt handler uses the memory at each cycle in turn of a read, a write or an erase. Neither may disturb the other.

use super::chip::Chip;
use super::request::*;
use super::{ATMEGA, ATTINY, F2XX, F5XX, FR2XX, Memory};

const MAIN_FLASH: u32 = 0xc000;
/// A delay that no call outlasts.
const NEVER: u32 = u32::MAX / 2;
/// An EEPROM write waits in one short loop, and an erase stalls in one instruction. Of those long calls,
/// this many cycles at each end are tried, which takes in all their other code.
const BEYOND_THE_WAIT: u32 = 450;

/// A request, and the data that it writes.
#[derive(Clone, Copy)]
struct Job([u32; 3], [u8; 4]);

impl Job {
    /// Changes `cells` as the job should, and gives the data that it should end with.
    fn predict(self, cells: &mut [u8]) -> [u8; 4] {
        let Self([kind, a, b], mut data) = self;
        let (a, b) = (a as usize, b as usize);
        match kind & !(IN_MAIN | IN_LIBC) {
            READ => data[..b].copy_from_slice(&cells[a..][..b]),
            WRITE => cells[a..][..b].copy_from_slice(&data[..b]),
            _ => cells[a..b].fill(0xff),
        }
        data
    }

    fn bytes(self) -> Vec<u8> {
        [self.0.map(u32::to_le_bytes).as_flattened(), &self.1].concat()
    }
}

/// Tries each delay of the interrupt, from the given `cells` at `origin`. Gives the first that goes wrong.
fn sweep(chip: &mut Chip, origin: u32, cells: &[u8], jobs: [Job; 2]) -> Result<(), String> {
    let places = ["MAINS", "HANDLERS"].map(|name| chip.variable(name));
    let mut run = |delay: u32| {
        if chip.memory.segment.is_some() {
            // Only an erase lets the simulator's flash be written again.
            let erase = [ERASE + (jobs[0].0[0] & IN_MAIN), 0, cells.len() as u32];
            chip.write(places[0], &Job(erase, [0; 4]).bytes());
            chip.race(NEVER)?;
        }
        chip.write(origin, cells);
        for (place, job) in places.into_iter().zip(jobs) {
            chip.write(place, &job.bytes());
        }
        let cycles = chip.race(delay)?;
        let mut expected = cells.to_vec();
        let mut finished = 0;
        for (place, job) in places.into_iter().zip(jobs) {
            let found = chip.read(place, 16);
            if found[..4] != START.to_le_bytes() {
                break;
            }
            finished += 1;
            if found[12..] != job.predict(&mut expected) {
                return Err(format!("wrong data after a delay of {delay}"));
            }
        }
        if finished == 0 || chip.read(origin, cells.len()) != expected {
            return Err(format!("wrong cells after a delay of {delay}"));
        }
        Ok((cycles as u32, finished == 2))
    };

    let (total, _) = run(NEVER)?;
    let is_tried = |&delay: &u32| delay <= BEYOND_THE_WAIT || delay + BEYOND_THE_WAIT >= total;
    for delay in (1..total).filter(is_tried) {
        let (_, was_interrupted) = run(delay)?;
        // Only in its last instructions can the call end first.
        assert!(
            was_interrupted || delay + 20 > total,
            "no interrupt after {delay} of {total} cycles"
        );
    }
    Ok(())
}

fn racing(memory: &'static Memory) -> Chip {
    let mut chip = Chip::new(memory, memory.firmware("race", ""));
    chip.boot();
    chip
}

/// No two cells within a page are alike, nor those at one place in two pages.
fn pattern(length: usize) -> Vec<u8> {
    (0..length).map(|at| (at + at / 256 * 77) as u8).collect()
}

/// The jobs of a program that uses rewritable memory at `offset`. The write changes one byte, between two that it leaves.
fn rewriting(offset: u32, cells: &[u8], by: u32) -> [Job; 2] {
    let [first, second, third, _] = *cells[offset as usize..].first_chunk().unwrap();
    [
        Job([READ + by, offset, 2], [0; 4]),
        Job([WRITE + by, offset, 3], [first, !second, third, 0]),
    ]
}

/// Both bytes of the two programs' addresses differ.
fn sweep_rewritable(memory: &'static Memory, mains: u32, handlers: u32) -> Result<(), String> {
    let (mut chip, cells) = (racing(memory), pattern(512));
    let origin = chip.origin();
    for main in rewriting(0x10, &cells, mains) {
        for handler in rewriting(0x140, &cells, handlers) {
            sweep(&mut chip, origin, &cells, [main, handler])?;
        }
    }
    Ok(())
}

#[test]
fn fram_and_eeprom_are_shared_with_a_handler() {
    for memory in [&FR2XX, &ATMEGA, &ATTINY] {
        assert_eq!(sweep_rewritable(memory, 0, 0), Ok(()));
    }
}

#[test]
fn the_eeprom_is_shared_with_avr_libc_on_either_side() {
    assert_eq!(sweep_rewritable(&ATTINY, IN_LIBC, 0), Ok(()));
    assert_eq!(sweep_rewritable(&ATTINY, 0, IN_LIBC), Ok(()));
}

/// Its functions set the address while interrupts are on.
#[test]
fn the_sweep_catches_avr_libc_against_itself() {
    let error = sweep_rewritable(&ATTINY, IN_LIBC, IN_LIBC).unwrap_err();
    assert!(error.starts_with("wrong"), "{error}");
}

#[test]
fn flash_is_shared_with_a_handler() {
    for memory in [&F2XX, &F5XX] {
        let mut chip = racing(memory);
        let areas = [
            (0, chip.origin(), memory.segment.unwrap() as u32),
            (IN_MAIN, MAIN_FLASH, 512),
        ];
        for (area, origin, segment) in areas {
            // Each segment starts with room to write.
            let mut cells = pattern(2 * segment as usize);
            cells
                .chunks_mut(segment as usize)
                .for_each(|cells| cells[..4].fill(0xff));
            let jobs = |start: u32| {
                [
                    Job([READ + area, start + 4, 4], [0; 4]),
                    Job([WRITE + area, start, 4], [1, 2, 3, start as u8]),
                    Job([ERASE + area, start, start + segment], [0; 4]),
                ]
            };
            for main in jobs(0) {
                for handler in jobs(segment) {
                    assert_eq!(sweep(&mut chip, origin, &cells, [main, handler]), Ok(()));
                }
            }
        }
    }
}
