//! Why a run stops early.

use std::fmt;

use crate::msp430::Location;

/// Something that firmware must not do, and the instruction that did it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct Fault {
    /// What went wrong.
    pub cause: Cause,
    /// The instruction.
    pub location: Location,
    /// The likely reason, where the cause alone does not show it.
    pub hint: Option<String>,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, at {}", self.cause, self.location)?;
        self.hint.iter().try_for_each(|hint| write!(f, ": {hint}"))
    }
}

/// The kinds of [`Fault`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Cause {
    /// Silicon would silently use the even address below this one.
    #[error("word access at the odd address {0:#06x}")]
    OddAccess(u16),
    /// The device has nothing at this address, or nothing that is modelled.
    #[error("access to the unmapped address {0:#06x}")]
    Unmapped(u16),
    /// A store to flash that the flash controller was not set up for.
    #[error("write to flash at {0:#06x}")]
    FlashWrite(u16),
    /// A store to FRAM that silicon would silently drop.
    #[error("write to FRAM at {0:#06x}, which the chip would drop: SYSCFG0 protects it")]
    ProtectedWrite(u16),
    /// The CPU's clock is faster than FRAM can follow.
    #[error(
        "too few FRAM wait states: MCLK at {khz} kHz needs {needed}, and FRCTL0 sets {set}; raise them before the clock, and lower them after it"
    )]
    TooFewWaitStates {
        /// The clock.
        khz: u32,
        /// The fewest that it allows.
        needed: u8,
        /// Those in force.
        set: u8,
    },
    /// An access inside a range given to [`Machine::forbid`](crate::msp430::Machine::forbid).
    #[error("access to the forbidden address {0:#06x}")]
    Forbidden(u16),
    /// The program counter left the memory that can hold code.
    #[error("jump to {0:#06x}, where there can be no code")]
    NotCode(u16),
    /// The stack grew past its limit.
    #[error("stack overflow: SP is {pointer:#06x} and its limit {limit:#06x}")]
    StackOverflow {
        /// The stack pointer.
        pointer: u16,
        /// The lowest value that it may take.
        limit: u16,
    },
    /// The core has no such instruction.
    #[error("unknown opcode {0:#06x}")]
    UnknownOpcode(u16),
    /// A CPUXv2 instruction that needs more than 16 bits of a register or an address.
    #[error(
        "the instruction {0:#06x} works on 20 bits, and only 16 are simulated (build for the small memory model)"
    )]
    TwentyBits(u16),
    /// POPM reads one word more than it pops, which must exist.
    #[error(
        "erratum CPU46: POPM also reads the vacant address {0:#06x}; start the stack 4 bytes lower"
    )]
    PopPastRam(u16),
    /// The firmware was still running after this many cycles.
    #[error("still running after the limit of {0} cycles")]
    CycleLimit(u64),
    /// A function given to [`Machine::call`](crate::msp430::Machine::call) halted, as a panic does.
    #[error("the called function halted and did not return")]
    NoReturn,
    /// The chip would reset here; [`Machine::reset`](crate::msp430::Machine::reset) carries that out.
    #[error("the chip resets: {0}")]
    Reset(&'static str),
    /// A peripheral was used against its manual, or in a way whose outcome is not documented.
    #[error("{peripheral}: {problem}")]
    Misuse {
        /// The peripheral's name.
        peripheral: &'static str,
        /// What the firmware did.
        problem: &'static str,
    },
}

/// The cause is boxed so that results fit in registers on the hot path.
pub(crate) type Outcome<T = ()> = Result<T, Box<Cause>>;

#[cold]
pub(crate) fn stop<T>(cause: Cause) -> Outcome<T> {
    Err(Box::new(cause))
}
