//! How a kernel comes back to Rust.
//!
//! A *step* is a piece of work that needs the cipher or the hash. A kernel is given one *step function*,
//! and calls it with its frame, the step, the address of some blocks and their count, which is not zero.
//! So one kernel serves every cipher.

use core::{hint::assert_unchecked, mem::offset_of, ptr, slice};

use cipher::array::{Array, ArraySize};
use cipher::{InOutBuf, consts::U16};

use crate::{Aligned, Keyed, Plain, Secret};

type Block<N> = Aligned<Array<u8, N>>;
type Blocks<'i, 'o, N> = InOutBuf<'i, 'o, Array<u8, N>>;

/// The steps of a mode that is counter mode and a MAC.
pub trait Steps {
    /// The key state.
    type Key;
    /// The cipher's block size. The kernels serve only 16 bytes.
    type Size: ArraySize;
    /// The running MAC. Its first 16 bytes become the tag, and a hash starts from zeros.
    type Sum: Plain;
    /// Whether to go by bytes, in less code, wherever the mode can.
    const COMPACT: bool;

    /// Encrypts one block.
    fn encrypt(key: &Self::Key, block: &mut Block<Self::Size>);
    /// Adds blocks to the MAC.
    fn absorb(key: &Self::Key, sum: &mut Self::Sum, blocks: &[Array<u8, Self::Size>]);
    /// Applies counter mode, and advances the counter.
    fn count(key: &Self::Key, counter: &mut Block<Self::Size>, blocks: Blocks<'_, '_, Self::Size>);

    /// The MAC, if it is a hash that can run beside the accelerator.
    #[cfg(target_arch = "msp430")]
    #[inline(always)]
    fn overlapping_hash(_: &Self::Key) -> Option<crate::native::modes::OverlappingHash<'_>> {
        None
    }
}

/// The steps of OCB3.
pub trait OcbSteps {
    /// The cipher.
    type Key;

    /// Encrypts one block.
    fn encrypt(key: &Self::Key, block: &mut Block<U16>);
    /// The pass over a message's whole blocks, which decrypts them if it `OPENS`.
    fn pass<const OPENS: bool>(
        key: &Self::Key,
        offset: &mut Block<U16>,
        checksum: &mut Block<U16>,
        table: &[Block<U16>; 12],
        blocks: Blocks<'_, '_, U16>,
    );
}

/// Which of [`Steps`] a kernel asks for.
#[expect(
    dead_code,
    reason = "the kernels make these, as `packet.s` numbers them"
)]
#[repr(u8)]
pub(super) enum Step {
    /// On one block of the kernel's own, whatever the count.
    Encrypt = 0,
    Absorb = 1,
    /// On the message's whole blocks.
    Count = 2,
}

/// The same for [`OcbSteps`].
#[expect(dead_code, reason = "as for `Step`")]
#[repr(u8)]
pub(super) enum OcbStep {
    Encrypt = 0,
    Seal = 1,
    Open = 2,
}

/// The part of a kernel's stack that its steps use. `frame.s` has the rest.
#[repr(C)]
pub(super) struct Frame {
    sum: [u16; 9],
    work: Block<U16>,
    key: *const (),
    output: *mut u8,
}

/// The step function of CCM and GCM.
///
/// # Safety
///
/// For this and each other step function: only the kernel may call it, and its frame must have the
/// address of the key state that the function is for.
pub(super) unsafe extern "C" fn step<S: Steps>(
    frame: *mut Frame,
    step: Step,
    blocks: *mut u8,
    count: usize,
) {
    // SAFETY: the caller's promise. A compact kernel does its own counting.
    unsafe {
        let key = &*(*frame).key.cast();
        take::<S>(move |_| key, !S::COMPACT, frame, step, blocks, count);
    }
}

/// All that the compact CCM kernel asks for.
pub(super) extern "C" fn encrypt<S: Steps>(key: &S::Key, block: &mut Block<S::Size>) {
    S::encrypt(key, block);
}

/// Takes a step. Unless the kernel `counts`, it leaves out the code for counter mode.
#[cfg_attr(not(debug_assertions), inline(always))] // AVR debug builds would load Z through Z.
unsafe fn take<'k, S: Steps<Key: 'k>>(
    key: impl FnOnce(*mut Frame) -> &'k S::Key,
    counts: bool,
    frame: *mut Frame,
    step: Step,
    blocks: *mut u8,
    count: usize,
) {
    const { assert!(size_of::<S::Sum>() <= 18 && align_of::<S::Sum>() <= align_of::<Frame>()) }
    // SAFETY: blocks have 16 bytes, and the kernel has set the sum or the counter that it asks a step
    // to use. The frame has room for a sum, and any bytes make one.
    unsafe {
        match step {
            Step::Encrypt => S::encrypt(key(frame), &mut *blocks.cast()),
            Step::Count if counts => {
                let message = message(frame, blocks, count);
                S::count(key(frame), &mut *(&raw mut (*frame).work).cast(), message);
            }
            _ => {
                assert_unchecked(count != 0);
                let sum: &mut S::Sum = &mut *(&raw mut (*frame).sum).cast();
                S::absorb(key(frame), sum, slice::from_raw_parts(blocks.cast(), count));
            }
        }
    }
}

/// The message's whole blocks, from the start of its input.
#[inline(always)]
unsafe fn message<'a, N: ArraySize>(
    frame: *mut Frame,
    input: *const u8,
    count: usize,
) -> Blocks<'a, 'a, N> {
    // SAFETY: the input and the output came from one `InOutBuf`, which holds that many blocks.
    unsafe {
        assert_unchecked(count != 0);
        InOutBuf::from_raw(input.cast(), (*frame).output.cast(), count)
    }
}

/// A cipher, and the blocks that `packet.s` lists for EAX.
pub(super) type EaxKey<S> = Keyed<<S as Steps>::Key, Secret<[Block<<S as Steps>::Size>; 5]>>;
/// A cipher, and the masks that `packet.s` lists for OCB3.
pub type OcbKey<S> = Keyed<<S as OcbSteps>::Key, Secret<[Block<U16>; 14]>>;

/// The address by which the kernels of EAX and OCB3 know a key state.
#[inline(always)]
pub(super) fn derived_blocks<C, D>(key: &Keyed<C, D>) -> *const D {
    let key = ptr::from_ref(key);
    key.wrapping_byte_add(offset_of!(Keyed<C, D>, derived))
        .cast()
}

/// Undoes [`derived_blocks`].
#[inline(always)]
unsafe fn key_state<'k, C, D>(frame: *const Frame) -> &'k Keyed<C, D> {
    let offset = offset_of!(Keyed<C, D>, derived);
    // SAFETY: the frame has that address, of a live `Keyed<C, D>`.
    unsafe { &*(*frame).key.byte_sub(offset).cast() }
}

pub(super) unsafe extern "C" fn eax_step<S: Steps>(
    frame: *mut Frame,
    step: Step,
    blocks: *mut u8,
    count: usize,
) {
    // SAFETY: as in `step`.
    unsafe {
        // Found within each step, which on AVR saves two bytes at the deepest point of the stack.
        let cipher = |frame: *mut Frame| {
            let key: &EaxKey<S> = key_state(frame);
            &key.cipher
        };
        take::<S>(cipher, true, frame, step, blocks, count);
    }
}

/// Unless it `OPENS`, it leaves out the code for decryption. Opening seals a forgery again.
pub(super) unsafe extern "C" fn ocb_step<S: OcbSteps, const OPENS: bool>(
    frame: *mut Frame,
    step: OcbStep,
    blocks: *mut u8,
    count: usize,
) {
    // SAFETY: as in `step`.
    unsafe {
        let key: &OcbKey<S> = key_state(frame);
        match step {
            OcbStep::Encrypt => S::encrypt(&key.cipher, &mut *blocks.cast()),
            OcbStep::Open if OPENS => ocb_pass::<S, true>(frame, blocks, count),
            _ => ocb_pass::<S, false>(frame, blocks, count),
        }
    }
}

// Inlined, it would have a single block save every register too.
#[inline(never)]
unsafe fn ocb_pass<S: OcbSteps, const OPENS: bool>(
    frame: *mut Frame,
    input: *const u8,
    count: usize,
) {
    // SAFETY: the kernel has set the checksum, which is its sum, and the offset, which is its work block.
    unsafe {
        let key: &OcbKey<S> = key_state(frame);
        let [_, _, table @ ..] = &key.derived.0;
        let message = message(frame, input, count);
        let checksum = &mut *(&raw mut (*frame).sum).cast();
        S::pass::<OPENS>(&key.cipher, &mut (*frame).work, checksum, table, message);
    }
}
