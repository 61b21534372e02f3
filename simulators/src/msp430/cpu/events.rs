//! What happens between instructions: interrupts, sleep and the watchdog's reset.

use super::{CPUOFF, Cpu, GIE, PC, SP, SR, timing};
use crate::msp430::Cause;
use crate::msp430::cache::Cache;
use crate::msp430::fault::{Outcome, stop};
use crate::msp430::peripherals::{Request, most_urgent};
use crate::msp430::value::{Value, Width};

/// The one status bit that an interrupt leaves alone.
const SCG0: u16 = 0x0040;

/// An interrupt that comes from the host, to show that code survives being interrupted.
#[derive(Clone, Copy)]
pub(crate) struct Ticker {
    period: u64,
    vector: u16,
    state: TickerState,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum TickerState {
    Due(u64),
    /// Its handler is running, and will return with this stack pointer.
    InHandler(u16),
}

/// What the CPU does next.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Activity {
    Execute,
    /// It has just entered an interrupt handler, or slept for a while.
    Waited,
    /// It sleeps or spins, and nothing can change that.
    Halted,
}

impl Cpu {
    pub(crate) fn interrupt_every(&mut self, period: Option<u32>, vector: u16) {
        self.ticker = period.map(|period| {
            // With no gap at all the interrupted code would never advance.
            let period = period.max(1).into();
            Ticker {
                period,
                vector,
                state: TickerState::Due(self.cycles + period),
            }
        });
    }

    /// Makes the run loop call [`Self::attend`] before the next instruction.
    #[inline]
    pub(crate) fn request_attention(&mut self) {
        self.memory.peripherals.quiet_until = 0;
    }

    #[inline(always)]
    pub(crate) fn needs_attention(&self) -> bool {
        self.cycles >= self.memory.peripherals.quiet_until
    }

    /// Notes that the instruction has jumped to itself.
    #[cold]
    pub(super) fn spin(&mut self) {
        self.is_spinning = true;
        self.request_attention();
    }

    /// Deals with whatever is due, and works out when to look again: at `deadline` at the latest.
    #[inline(never)]
    pub(crate) fn attend(&mut self, deadline: u64) -> Outcome<Activity> {
        if let Some(flash) = &mut self.memory.peripherals.flash {
            self.cycles += std::mem::take(&mut flash.stall);
            flash.check_interrupts(self.registers[SR].bits & GIE != 0)?;
        }
        let now = self.cycles;
        let watchdog = self
            .memory
            .peripherals
            .watchdog
            .deadline()
            .unwrap_or(u64::MAX);
        if now >= watchdog {
            return stop(Cause::Reset("the watchdog expired"));
        }

        let status = self.registers[SR].bits;
        let (has_gie, is_asleep) = (status & GIE != 0, status & CPUOFF != 0);
        // The host may have moved the PC since the jump.
        let is_spinning = std::mem::take(&mut self.is_spinning) && self.pc() == self.instruction;
        let is_idle = is_spinning || is_asleep;
        let is_lagging = self.gie_lag > 0;
        self.gie_lag = self.gie_lag.saturating_sub(1);
        let is_enabled = has_gie != is_lagging;

        let request = if has_gie || is_enabled {
            self.memory.peripherals.request(now)
        } else {
            None
        };
        let can_wake = request.is_some() || self.memory.peripherals.uart.awaits_input();
        if is_idle && !(has_gie && can_wake) {
            return Ok(Activity::Halted);
        }
        let tick = self
            .ticker
            .and_then(|Ticker { vector, state, .. }| match state {
                TickerState::Due(time) => Some(Request { time, vector }),
                TickerState::InHandler(_) => None,
            });
        let next = most_urgent(request.into_iter().chain(tick), now).filter(|_| is_enabled);
        if let Some(Request { vector, .. }) = next.filter(|next| next.time <= now) {
            self.enter_handler(Request { time: now, vector })?;
            return Ok(Activity::Waited);
        }

        let next_event = next
            .map_or(u64::MAX, |next| next.time)
            .min(watchdog)
            .min(deadline);
        let next_event = if is_lagging { now } else { next_event };
        if is_asleep {
            self.cycles = next_event.max(now);
            self.cycles_asleep += self.cycles - now;
            return Ok(Activity::Waited);
        }
        self.memory.peripherals.quiet_until = next_event;
        Ok(Activity::Execute)
    }

    fn enter_handler(&mut self, request: Request) -> Outcome {
        if let Some(ticker) = &mut self.ticker
            && ticker.vector == request.vector
            && matches!(ticker.state, TickerState::Due(time) if time <= request.time)
        {
            ticker.state = TickerState::InHandler(self.registers[SP].bits);
        } else {
            self.memory.peripherals.acknowledge(request);
        }
        self.spend(timing::INTERRUPT_ENTRY);
        self.push(self.registers[PC], Width::Word)?;
        self.push(self.registers[SR], Width::Word)?;
        self.registers[SR] = self.registers[SR] & Value::public(SCG0);
        self.wait(Cache::read, request.vector);
        self.registers[PC] = Value::public(self.memory.word(request.vector));
        self.gie_lag = 0;
        self.request_attention();
        Ok(())
    }

    pub(super) fn handler_returned(&mut self) {
        if let Some(ticker) = &mut self.ticker
            && ticker.state == TickerState::InHandler(self.registers[SP].bits)
        {
            ticker.state = TickerState::Due(self.cycles + ticker.period);
        }
        self.request_attention();
    }
}
