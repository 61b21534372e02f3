//! A block that the module works on while the caller does something else.

use core::{fmt, mem::ManuallyDrop};

use cipher::{Array, consts::U16};

use crate::{
    Aes, Exclusive, KeySize, Module,
    access::Direction,
    backend::Started,
    registers::{Operation, Registers},
};

/// How the caller learns that a block is ready.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Completion {
    /// By [`Pending::is_ready`], or by waiting in [`Pending::finish`].
    Polled,
    /// By the module's interrupt as well. **The firmware must have a handler for it**, which need
    /// only wake the CPU. To sleep without a race, disable interrupts, test [`Pending::is_ready`],
    /// and enable them with the instruction that enters the low-power mode.
    Interrupt,
}

impl<K: KeySize, M: Module> Aes<K, Exclusive<'_, M>> {
    /// Starts to encrypt a block, and returns while the module works.
    #[inline]
    pub fn start_encrypt(&mut self, block: &Array<u8, U16>, completion: Completion) -> Pending<'_> {
        self.start(Direction::Encrypt, block, completion)
    }

    /// Starts to decrypt a block, and returns while the module works.
    #[inline]
    pub fn start_decrypt(&mut self, block: &Array<u8, U16>, completion: Completion) -> Pending<'_> {
        self.start(Direction::Decrypt, block, completion)
    }

    #[inline(always)]
    fn start(
        &mut self,
        direction: Direction,
        block: &Array<u8, U16>,
        completion: Completion,
    ) -> Pending<'_> {
        let (idle, registers) = (self.ready(direction), Self::registers(&self.access));
        if completion == Completion::Interrupt {
            registers.select(operation(direction), true);
        }
        let started = idle.start(block);
        // If the `Pending` is leaked, the next operation must not write to a busy module.
        let ready = self.access.ready.get_mut();
        *ready = None;
        Pending {
            started,
            loan: Loan {
                ready,
                registers,
                direction,
                completion,
            },
        }
    }
}

#[inline(always)]
fn operation(direction: Direction) -> Operation {
    match direction {
        Direction::Encrypt => Operation::Encrypt,
        Direction::Decrypt => Operation::DecryptDerived,
    }
}

/// A block in the module. Dropping it waits for the result, and discards that.
///
/// The result is there only through [`finish`](Self::finish), which waits for it:
///
/// ```no_run
/// # use hal_cc430_aes::{Accelerator, Completion, cipher::BlockCipherEncrypt};
/// # let mut unit = unsafe { Accelerator::steal() };
/// # let (mut aes, mut block) = (unit.aes128(&[0; 16].into()), [0; 16].into());
/// # fn sample_sensor() {}
/// let pending = aes.start_encrypt(&block, Completion::Polled);
/// sample_sensor();
/// pending.finish(&mut block);
/// aes.encrypt_block(&mut block);
/// ```
///
/// Until then the cipher is borrowed, so nothing can write to the busy module:
///
/// ```compile_fail,E0502
/// # use hal_cc430_aes::{Accelerator, Completion, cipher::BlockCipherEncrypt};
/// # let mut unit = unsafe { Accelerator::steal() };
/// # let (mut aes, mut block) = (unit.aes128(&[0; 16].into()), [0; 16].into());
/// let pending = aes.start_encrypt(&block, Completion::Polled);
/// aes.encrypt_block(&mut block);
/// pending.finish(&mut block);
/// ```
///
/// A result is read once:
///
/// ```compile_fail,E0382
/// # use hal_cc430_aes::{Accelerator, Completion};
/// # let mut unit = unsafe { Accelerator::steal() };
/// # let (mut aes, mut block) = (unit.aes128(&[0; 16].into()), [0; 16].into());
/// let pending = aes.start_encrypt(&block, Completion::Polled);
/// pending.finish(&mut block);
/// pending.finish(&mut block);
/// ```
///
/// A shared cipher cannot start a block, since it could not keep the others away:
///
/// ```compile_fail,E0599
/// # use hal_cc430_aes::{Accelerator, Completion};
/// # let (mut unit, key, block) = (unsafe { Accelerator::steal() }, [0; 16].into(), [0; 16].into());
/// let sharing = unit.share();
/// let mut aes = sharing.aes128(&key);
/// let pending = aes.start_encrypt(&block, Completion::Polled);
/// ```
#[must_use = "the result comes from `finish`"]
pub struct Pending<'a> {
    started: Started,
    loan: Loan<'a>,
}

impl Pending<'_> {
    /// Whether [`finish`](Self::finish) would return without waiting.
    #[inline]
    pub fn is_ready(&self) -> bool {
        !self.loan.registers.is_busy()
    }

    /// Waits until the module is done, and writes the result to `output`.
    #[inline]
    pub fn finish(self, output: &mut Array<u8, U16>) {
        self.started.finish(output);
        ManuallyDrop::new(self.loan).give_back();
    }
}

impl fmt::Debug for Pending<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pending").finish_non_exhaustive()
    }
}

/// What it takes to give the module back to its cipher.
struct Loan<'a> {
    ready: &'a mut Option<Direction>,
    registers: Registers,
    direction: Direction,
    completion: Completion,
}

impl Loan<'_> {
    /// The module must be idle.
    #[inline(always)]
    fn give_back(&mut self) {
        if self.completion == Completion::Interrupt {
            self.registers.select(operation(self.direction), false);
        }
        *self.ready = Some(self.direction);
    }
}

impl Drop for Loan<'_> {
    #[inline]
    fn drop(&mut self) {
        self.registers.wait();
        self.give_back();
    }
}
