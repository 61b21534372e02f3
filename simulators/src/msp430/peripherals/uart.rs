//! The UART that a board connects to its host. A byte takes ten bits' time, and none is lost.

use std::collections::VecDeque;

use super::clocks::Periods;
use super::{Access, Peripheral, Request, Role, misuse, most_urgent};
use crate::msp430::Device;
use crate::msp430::device::Family;
use crate::msp430::fault::Outcome;
use crate::msp430::value::Value;

/// UCSWRST, in the control register.
const IN_RESET: u8 = 0x01;
// UCSSEL, in the control register.
const SOURCE: u8 = 0xC0;
const ACLK: u8 = 0x40;
/// UCOS16, in the modulation register.
const OVERSAMPLES: u8 = 0x01;
/// A start bit, eight of data and a stop bit.
const FRAME_BITS: u64 = 10;
// The same bits serve as enables and as flags.
const RECEIVE: u8 = 0x01;
const TRANSMIT: u8 = 0x02;

/// Addresses of registers.
struct Layout {
    block: std::ops::Range<u16>,
    control: u16,
    divider: u16,
    modulation: u16,
    status: u16,
    receive: u16,
    transmit: u16,
    enables: u16,
    flags: u16,
    /// `UCAxIV`. A module without it has a vector for each direction.
    cause: Option<u16>,
}

/// The host's end, which outlasts a reset.
#[derive(Default)]
pub(crate) struct Wires {
    /// What the host has not taken yet.
    pub(crate) sent: Vec<u8>,
    /// All the bytes and lines so far.
    pub(crate) bytes_sent: u64,
    pub(crate) lines_sent: u64,
    /// Whether the host may send more than it has queued.
    pub(crate) expects_input: bool,
    incoming: VecDeque<u8>,
}

pub(crate) struct Uart {
    pub(crate) wires: Wires,
    layout: Layout,
    vector: u16,
    periods: Periods,
    /// Indexed by the low bits of the address, which on every family tell them apart.
    settings: [u8; 32],
    enables: u8,
    /// The flags that have been cleared since their byte arrived or left.
    dismissed: u8,
    /// When the first incoming byte has arrived.
    arrives_at: u64,
    /// When the last byte that was written moves to the shift register, and when it has left.
    starts_at: u64,
    ends_at: u64,
}

impl Uart {
    pub(super) fn new(device: &Device) -> Self {
        let base = device.uart_base;
        let usci = |enables, flags| Layout {
            block: base..base + 0x20,
            control: base,
            divider: base + 0x06,
            modulation: base + 0x08,
            status: base + 0x0A,
            receive: base + 0x0C,
            transmit: base + 0x0E,
            enables: base + enables,
            flags: base + flags,
            cause: Some(base + 0x1E),
        };
        let layout = match device.family {
            Family::Flash2xx => Layout {
                block: base..base + 8,
                control: base + 1,
                divider: base + 2,
                modulation: base + 4,
                status: base + 5,
                receive: base + 6,
                transmit: base + 7,
                enables: 0x0001,
                flags: 0x0003,
                cause: None,
            },
            Family::Flash5xx => usci(0x1C, 0x1D),
            Family::Fram2xx | Family::Fram5xx => usci(0x1A, 0x1C),
        };
        let mut settings = [0; 32];
        settings[usize::from(layout.control % 32)] = IN_RESET;
        let vector = device.vectors.uart;
        Self {
            wires: Wires::default(),
            layout,
            vector,
            periods: Periods::DEFAULT,
            settings,
            enables: 0,
            dismissed: 0,
            arrives_at: 0,
            starts_at: 0,
            ends_at: 0,
        }
    }

    pub(crate) fn feed(&mut self, bytes: &[u8], now: u64) {
        if self.wires.incoming.is_empty() {
            self.arrives_at = now + self.byte_cycles();
        }
        self.wires.incoming.extend(bytes);
    }

    /// Whether a byte that the host has yet to send would interrupt.
    pub(crate) fn awaits_input(&self) -> bool {
        self.wires.expects_input && !self.in_reset() && self.enables & RECEIVE != 0
    }

    fn setting(&self, address: u16) -> u8 {
        self.settings[usize::from(address % 32)]
    }

    fn in_reset(&self) -> bool {
        self.setting(self.layout.control) & IN_RESET != 0
    }

    /// Without the second stage of modulation, which adds less than a clock to each bit.
    fn byte_cycles(&self) -> u64 {
        let divider = [0, 1].map(|byte| self.setting(self.layout.divider + byte));
        let mut clocks = u64::from(u16::from_le_bytes(divider));
        let modulation = self.setting(self.layout.modulation);
        if modulation & OVERSAMPLES != 0 {
            clocks = 16 * clocks + u64::from(modulation >> 4);
        }
        let is_slow = self.setting(self.layout.control) & SOURCE == ACLK;
        let Periods { aclk, smclk, .. } = self.periods;
        FRAME_BITS * clocks * if is_slow { aclk } else { smclk }
    }

    /// From when a flag is set, if it will be.
    fn raised_at(&self, flag: u8) -> Option<u64> {
        let has_byte = !self.in_reset() && !self.wires.incoming.is_empty();
        match flag & !self.dismissed {
            RECEIVE if has_byte => Some(self.arrives_at),
            TRANSMIT => Some(self.starts_at),
            _ => None,
        }
    }

    fn flags(&self, now: u64) -> u8 {
        let is_set = |&flag: &u8| self.raised_at(flag).is_some_and(|time| time <= now);
        [RECEIVE, TRANSMIT].into_iter().filter(is_set).sum()
    }

    /// The enabled flag of highest priority, or 0.
    fn pending(&self, now: u64) -> u8 {
        let pending = self.flags(now) & self.enables;
        pending & pending.wrapping_neg()
    }

    fn read_byte(&mut self, address: u16, now: u64) -> u8 {
        match address {
            _ if address == self.layout.flags => self.flags(now),
            _ if address == self.layout.enables => self.enables,
            _ if address == self.layout.status => {
                let is_busy = now < self.ends_at;
                self.setting(address) & !1 | u8::from(is_busy)
            }
            _ if address == self.layout.receive => {
                self.dismissed &= !RECEIVE;
                if self.flags(now) & RECEIVE == 0 {
                    return 0;
                }
                self.arrives_at = now.max(self.arrives_at + self.byte_cycles());
                self.wires.incoming.pop_front().unwrap_or(0)
            }
            _ if Some(address) == self.layout.cause => {
                let pending = self.pending(now);
                self.dismissed |= pending;
                pending * 2
            }
            _ => self.setting(address),
        }
    }

    fn write_byte(&mut self, address: u16, byte: u8, now: u64) -> Outcome {
        match address {
            _ if address == self.layout.flags => {
                self.dismissed = !byte & (self.flags(now) | self.dismissed);
            }
            _ if address == self.layout.enables => self.enables = byte,
            _ if address == self.layout.transmit => {
                if self.in_reset() {
                    return misuse(
                        "UART",
                        "a byte was sent while UCSWRST holds the module in reset",
                    );
                }
                self.dismissed &= !TRANSMIT;
                self.starts_at = now.max(self.ends_at);
                self.ends_at = self.starts_at + self.byte_cycles();
                self.wires.lines_sent += u64::from(byte == b'\n');
                self.wires.bytes_sent += 1;
                self.wires.sent.push(byte);
            }
            _ => self.settings[usize::from(address % 32)] = byte,
        }
        Ok(())
    }
}

impl Peripheral for Uart {
    fn owns(&self, address: u16) -> bool {
        self.layout.block.contains(&address)
            || address == self.layout.enables
            || address == self.layout.flags
    }

    fn role(&self, address: u16) -> Role {
        if address == self.layout.transmit {
            Role::Output
        } else {
            Role::Control
        }
    }

    fn read(&mut self, access: Access) -> Outcome<Value> {
        let mut bytes = [0; 2];
        for (byte, address) in bytes.iter_mut().zip(access.addresses()) {
            *byte = self.read_byte(address, access.time);
        }
        Ok(Value::public(u16::from_le_bytes(bytes)))
    }

    fn write(&mut self, access: Access, value: Value) -> Outcome {
        let mut bytes = access.addresses().zip(value.bits.to_le_bytes());
        bytes.try_for_each(|(address, byte)| self.write_byte(address, byte, access.time))
    }

    fn request(&self) -> Option<Request> {
        let request = |flag, vector| {
            let time = self.raised_at(flag & self.enables)?;
            Some(Request { time, vector })
        };
        let transmit_vector = match self.layout.cause {
            Some(_) => self.vector,
            None => self.vector - 2,
        };
        let requests = [
            request(RECEIVE, self.vector),
            request(TRANSMIT, transmit_vector),
        ];
        most_urgent(requests.into_iter().flatten(), 0)
    }

    fn set_periods(&mut self, periods: Periods, _now: u64) {
        self.periods = periods;
    }
}
