//! The one interface through which every algorithm is measured and tested.

use cipher::array::{Array, ArraySize};
use cipher::{InOut, InOutBuf};

/// An algorithm, seen as a keyed function of a [`Packet`].
///
/// Mark the methods `#[inline(always)]`: a figure is the cost of a probe, which should hold the
/// public call and nothing else.
pub trait Subject {
    /// What a firmware keeps for each key.
    type State;
    /// `bool` if a call can fail, else `()`.
    type Verdict: Verdict;
    /// The sizes and directions that the algorithm has.
    const SHAPE: Shape;

    /// Builds the state from `SHAPE.key` bytes.
    fn set_up(key: &[u8]) -> Self::State;

    /// Encrypts the message and writes the tag. Called only if `SHAPE.encrypts`.
    #[inline(always)]
    fn encrypt(_state: &mut Self::State, _packet: Packet<'_>) -> Self::Verdict {
        Default::default()
    }

    /// The same, but a tag that the call returns is handed on by reference, and not written.
    #[inline(always)]
    fn encrypt_and_send(state: &mut Self::State, packet: Packet<'_>) -> Self::Verdict {
        Self::encrypt(state, packet)
    }

    /// Checks the tag and decrypts the message. Called only if `SHAPE.decrypts`.
    #[inline(always)]
    fn decrypt(_state: &mut Self::State, _packet: Packet<'_>) -> Self::Verdict {
        Default::default()
    }
}

/// The result of a call. Returning nothing costs a block cipher no cycle.
pub trait Verdict: Default {
    /// Whether the probe's result register means anything.
    const FALLIBLE: bool;

    /// Whether the call succeeded.
    fn accepted(self) -> bool;
}

impl Verdict for () {
    const FALLIBLE: bool = false;

    fn accepted(self) -> bool {
        true
    }
}

impl Verdict for bool {
    const FALLIBLE: bool = true;

    fn accepted(self) -> bool {
        self
    }
}

/// The sizes of a subject's arguments, in bytes, and its directions.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    /// The key.
    pub key: usize,
    /// The nonce or tweak: the only input that is not secret.
    pub nonce: usize,
    /// What is authenticated but not encrypted. A MAC takes its input here.
    pub header: Length,
    /// What is encrypted.
    pub message: Length,
    /// The tag.
    pub tag: usize,
    /// Whether [`Subject::encrypt`] is implemented.
    pub encrypts: bool,
    /// Whether [`Subject::decrypt`] is implemented.
    pub decrypts: bool,
}

impl Shape {
    /// A block cipher with both directions.
    pub const fn block(key: usize, block: usize) -> Self {
        Self {
            header: Length::Exactly(0),
            message: Length::Exactly(block),
            ..Self::aead(key, 0, 0)
        }
    }

    /// An authenticated mode with both directions.
    pub const fn aead(key: usize, nonce: usize, tag: usize) -> Self {
        Self {
            key,
            nonce,
            header: Length::Any,
            message: Length::Any,
            tag,
            encrypts: true,
            decrypts: true,
        }
    }

    /// A function of the header alone, whose result is the tag.
    pub const fn digest(key: usize, nonce: usize, digest: usize) -> Self {
        Self {
            message: Length::Exactly(0),
            decrypts: false,
            ..Self::aead(key, nonce, digest)
        }
    }
}

/// The lengths that an argument may have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Length {
    /// One length, perhaps zero.
    Exactly(usize),
    /// Any whole number of 16-bit words.
    Even,
    /// Whatever the caller chooses.
    Any,
}

impl Length {
    /// The fixed length, or else the nearest to `wanted` that is allowed.
    #[inline(always)]
    pub const fn or(self, wanted: usize) -> usize {
        match self {
            Self::Exactly(length) => length,
            Self::Even => wanted & !1,
            Self::Any => wanted,
        }
    }
}

/// The arguments of one call, with the lengths that the subject's [`Shape`] gives.
pub struct Packet<'a> {
    /// The nonce or tweak.
    pub nonce: &'a [u8],
    /// The associated data.
    pub header: &'a [u8],
    /// The message, in place or apart.
    pub message: InOutBuf<'a, 'a, u8>,
    /// Written when encrypting, read when decrypting.
    pub tag: &'a mut [u8],
}

impl<'a> Packet<'a> {
    /// The message as one block.
    #[inline(always)]
    pub fn block<N: ArraySize>(self) -> InOut<'a, 'a, Array<u8, N>> {
        assert!(self.message.len() == N::USIZE);
        let (input, output) = self.message.into_raw();
        // SAFETY: both pointers cover `N` bytes, as they did in the buffer.
        unsafe { InOut::from_raw(input.cast(), output.cast()) }
    }
}

/// A key, nonce or tag as an array. Its length is a constant in a probe, so the check costs nothing.
#[inline(always)]
pub fn array<N: ArraySize>(bytes: &[u8]) -> &Array<u8, N> {
    assert!(bytes.len() == N::USIZE);
    // SAFETY: an `Array` of bytes has the layout of as many bytes.
    unsafe { &*bytes.as_ptr().cast() }
}
