//! The peripherals that have behaviour.
//!
//! None is clocked: each is told the time when it is accessed, and says in advance when it will
//! interrupt. To add one, implement [`Peripheral`] and list it in [`Peripherals`].

mod aes;
mod clocks;
pub(crate) mod flash;
mod fram;
mod multiplier;
mod protection;
mod timer;
mod uart;
mod watchdog;

use crate::msp430::device::Family;
use crate::msp430::fault::{Outcome, stop};
use crate::msp430::value::{Value, Width};
use crate::msp430::{Cause, Device};
use clocks::{ClockSystem, Periods};

/// A read or write on the bus.
#[derive(Clone, Copy)]
pub(crate) struct Access {
    pub(crate) address: u16,
    pub(crate) width: Width,
    /// The cycle in which it happens.
    pub(crate) time: u64,
}

impl Access {
    /// Those of its one or two bytes, if it is aligned.
    pub(crate) fn addresses(self) -> std::ops::RangeInclusive<u16> {
        self.address..=self.address | (self.width.bytes() - 1)
    }

    /// The address of the word register that it touches.
    fn register(self) -> u16 {
        self.address & !1
    }

    /// What a read sees of a word register.
    fn extract(self, register: u16) -> Value {
        Value::public(register >> self.shift()).truncate(self.width)
    }

    /// What a write makes of a word register.
    fn merge(self, register: u16, value: Value) -> u16 {
        register & !(self.width.mask() << self.shift()) | value.bits << self.shift()
    }

    fn shift(self) -> u16 {
        self.address % 2 * 8
    }
}

/// An interrupt that is pending from `time` on, unless the firmware does something about it.
#[derive(Clone, Copy)]
pub(crate) struct Request {
    pub(crate) time: u64,
    pub(crate) vector: u16,
}

/// What becomes of a value that is written to a register.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    /// The peripheral computes on it, and keeps track of its secret bits.
    Operand,
    /// It leaves the chip.
    Output,
    /// It sets what the peripheral does, or when.
    Control,
}

trait Peripheral {
    fn owns(&self, address: u16) -> bool;

    fn role(&self, _address: u16) -> Role {
        Role::Control
    }

    fn read(&mut self, access: Access) -> Outcome<Value>;

    fn write(&mut self, access: Access, value: Value) -> Outcome;

    /// The next enabled interrupt.
    fn request(&self) -> Option<Request> {
        None
    }

    /// The CPU has taken an interrupt, not necessarily this peripheral's.
    fn acknowledge(&mut self, _taken: Request) {}

    /// The clocks run at other rates from `now` on.
    fn set_periods(&mut self, _periods: Periods, _now: u64) {}
}

fn misuse<T>(peripheral: &'static str, problem: &'static str) -> Outcome<T> {
    stop(Cause::Misuse {
        peripheral,
        problem,
    })
}

/// Of several requests, the one that the CPU takes first: among those already pending at `now`,
/// the one with the highest vector.
pub(crate) fn most_urgent(
    requests: impl IntoIterator<Item = Request>,
    now: u64,
) -> Option<Request> {
    requests
        .into_iter()
        .min_by_key(|request| (request.time.max(now), !request.vector))
}

pub(crate) struct Peripherals {
    pub(crate) aes: Option<aes::Aes>,
    pub(crate) multiplier: Option<multiplier::Multiplier>,
    pub(crate) flash: Option<flash::Flash>,
    pub(crate) protection: Option<protection::Protection>,
    fram: Option<fram::Controller>,
    clocks: Option<ClockSystem>,
    pub(crate) watchdog: watchdog::Watchdog,
    pub(crate) uart: uart::Uart,
    timer: timer::Timer,
    /// The CPU need not look for interrupts before this cycle. Any access may bring one forward.
    pub(crate) quiet_until: u64,
}

impl Peripherals {
    pub(crate) fn new(device: &Device, now: u64) -> Self {
        let mut peripherals = Self {
            aes: device.aes.map(aes::Aes::new),
            multiplier: (device.family != Family::Flash2xx).then(multiplier::Multiplier::new),
            flash: (!device.has_fram()).then(|| flash::Flash::new(device)),
            protection: (device.family == Family::Fram2xx)
                .then(|| protection::Protection::new(device)),
            fram: device
                .fram
                .map(|part| fram::Controller::new(device.family, part)),
            clocks: device.has_fram().then(|| ClockSystem::new(device.family)),
            watchdog: watchdog::Watchdog::new(device, now),
            uart: uart::Uart::new(device),
            timer: timer::Timer::new(device),
            quiet_until: 0,
        };
        peripherals.distribute_clocks(now);
        peripherals
    }

    /// Resets every peripheral. What belongs to the host stays: the bytes on the UART's wires, and
    /// the AES module's extra latency.
    pub(crate) fn reset(&mut self, device: &Device, now: u64) {
        let before = std::mem::replace(self, Self::new(device, now));
        self.uart.wires = before.uart.wires;
        if let (Some(flash), Some(before)) = (&mut self.flash, before.flash) {
            flash.writes = before.writes;
        }
        if let (Some(aes), Some(before)) = (&mut self.aes, before.aes) {
            aes.extra_latency = before.extra_latency;
        }
    }

    fn all(&mut self) -> impl Iterator<Item = &mut dyn Peripheral> {
        let all: [Option<&mut dyn Peripheral>; _] = [
            self.aes.as_mut().map(|aes| aes as _),
            self.multiplier.as_mut().map(|multiplier| multiplier as _),
            self.flash.as_mut().map(|flash| flash as _),
            Some(&mut self.watchdog),
            Some(&mut self.uart),
            Some(&mut self.timer),
            self.protection.as_mut().map(|protection| protection as _),
            self.fram.as_mut().map(|fram| fram as _),
            self.clocks.as_mut().map(|clocks| clocks as _),
        ];
        all.into_iter().flatten()
    }

    fn at(&mut self, address: u16) -> Outcome<&mut dyn Peripheral> {
        self.quiet_until = 0;
        self.all()
            .find(|peripheral| peripheral.owns(address))
            .ok_or_else(|| Box::new(Cause::Unmapped(address)))
    }

    /// Whether a register with behaviour lies at this address.
    pub(crate) fn owns(&mut self, address: u16) -> bool {
        self.at(address).is_ok()
    }

    /// The wait states, if a write to this address may have changed them.
    pub(crate) fn wait_states_set_at(&self, address: u16) -> Option<u8> {
        let fram = self.fram.as_ref().filter(|fram| fram.owns(address));
        fram.map(fram::Controller::wait_states)
    }

    pub(crate) fn periods(&self) -> Periods {
        let clocks = self.clocks.as_ref();
        clocks.map_or(Periods::DEFAULT, ClockSystem::periods)
    }

    fn distribute_clocks(&mut self, now: u64) {
        let periods = self.periods();
        self.all()
            .for_each(|peripheral| peripheral.set_periods(periods, now));
    }

    /// A register without behaviour is taken for a port's, or a radio's.
    pub(crate) fn role(&mut self, address: u16) -> Role {
        let owner = self.all().find(|peripheral| peripheral.owns(address));
        owner.map_or(Role::Output, |owner| owner.role(address))
    }

    pub(crate) fn read(&mut self, access: Access) -> Outcome<Value> {
        self.at(access.address)?.read(access)
    }

    pub(crate) fn write(&mut self, access: Access, value: Value) -> Outcome {
        self.at(access.address)?.write(access, value)?;
        let (Some(fram), Some(clocks)) = (&self.fram, &self.clocks) else {
            return Ok(());
        };
        if fram.owns(access.address) || clocks.owns(access.address) {
            fram.check_speed(clocks.mclk_hz())?;
            self.distribute_clocks(access.time);
        }
        Ok(())
    }

    pub(crate) fn request(&mut self, now: u64) -> Option<Request> {
        most_urgent(
            self.all().filter_map(|peripheral| peripheral.request()),
            now,
        )
    }

    pub(crate) fn acknowledge(&mut self, taken: Request) {
        self.all()
            .for_each(|peripheral| peripheral.acknowledge(taken));
    }
}
