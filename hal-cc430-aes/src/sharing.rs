//! Several keys in the one module.

use core::{cell::Cell, fmt, marker::PhantomData};

use cipher::{
    Array,
    consts::{U16, U24, U32},
};

use crate::{
    Accelerator, Access, Aes, Cc430, Fr59xx, Module,
    access::{Direction, sealed},
};

/// AES-128 from [`Sharing::aes128`].
pub type SharedAes128<'a, M = Cc430> = Aes<U16, Shared<'a, M>>;
/// AES-192 from [`Sharing::aes192`].
pub type SharedAes192<'a> = Aes<U24, Shared<'a, Fr59xx>>;
/// AES-256 from [`Sharing::aes256`].
pub type SharedAes256<'a> = Aes<U32, Shared<'a, Fr59xx>>;

/// The module, for ciphers that take turns in it. Each loads its key only if another used it last.
///
/// Sixteen ciphers at a time are told apart. Any more still work, but load their keys every time.
///
/// ```no_run
/// use ae_modes::{Cmac, Ctr, Mac};
/// use hal_cc430_aes::cipher::{InnerIvInit, StreamCipher};
///
/// # let mut unit = unsafe { hal_cc430_aes::Accelerator::steal() };
/// # let [network_key, application_key, iv] = [[0; 16].into(); 3];
/// # let mut payload = [0; 20];
/// let sharing = unit.share();
/// let mut network = Cmac::from(sharing.aes128(&network_key));
/// let application = sharing.aes128(&application_key);
///
/// Ctr::<_>::inner_iv_init(&application, &iv).try_apply_keystream(&mut payload)?;
/// network.update(&payload);
/// # Ok::<(), hal_cc430_aes::cipher::StreamCipherError>(())
/// ```
///
/// The ciphers are not `Send`, so one cannot go to an interrupt handler while another stays behind:
///
/// ```compile_fail,E0277
/// # let (mut unit, key) = (unsafe { hal_cc430_aes::Accelerator::steal() }, [0; 16].into());
/// fn give_to_handler(_: impl Send) {}
/// let sharing = unit.share();
/// give_to_handler(sharing.aes128(&key));
/// ```
pub struct Sharing<'a, M: Module = Cc430> {
    /// A bit for each ticket that no cipher has.
    free: Cell<u16>,
    /// For each direction, the ticket of the cipher that the module is ready for, or zero.
    ready: Cell<[u16; 2]>,
    unit: PhantomData<&'a mut Accelerator<M>>,
}

impl<'a, M: Module> Sharing<'a, M> {
    #[inline(always)]
    pub(crate) fn new(_: &'a mut Accelerator<M>) -> Self {
        Self {
            free: Cell::new(u16::MAX),
            ready: Cell::new([0; 2]),
            unit: PhantomData,
        }
    }

    /// A cipher with a 128-bit key, which is loaded when it is first used.
    #[inline]
    pub fn aes128(&self, key: &Array<u8, U16>) -> SharedAes128<'_, M> {
        Aes::unloaded(key, self.admit())
    }

    #[inline]
    fn admit(&self) -> Shared<'_, M> {
        let free = self.free.get();
        let ticket = free & free.wrapping_neg();
        self.free.set(free ^ ticket);
        Shared {
            sharing: self,
            ticket,
        }
    }
}

impl Sharing<'_, Fr59xx> {
    /// A cipher with a 192-bit key, which is loaded when it is first used.
    #[inline]
    pub fn aes192(&self, key: &Array<u8, U24>) -> SharedAes192<'_> {
        Aes::unloaded(key, self.admit())
    }

    /// A cipher with a 256-bit key, which is loaded when it is first used.
    #[inline]
    pub fn aes256(&self, key: &Array<u8, U32>) -> SharedAes256<'_> {
        Aes::unloaded(key, self.admit())
    }
}

impl<M: Module> fmt::Debug for Sharing<'_, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sharing").finish_non_exhaustive()
    }
}

/// The claim of a cipher that takes turns with others.
pub struct Shared<'a, M: Module> {
    sharing: &'a Sharing<'a, M>,
    /// One bit that no other live cipher has, or zero if none was free. An address would not do,
    /// since ciphers move, nor would a count, which wraps.
    ticket: u16,
}

impl<M: Module> Access for Shared<'_, M> {}

impl<M: Module> sealed::Access for Shared<'_, M> {
    type Module = M;

    #[inline(always)]
    fn is_ready(&self, direction: Direction) -> bool {
        self.sharing.ready.get()[direction as usize] & self.ticket != 0
    }

    #[inline(always)]
    fn set_ready(&self, direction: Direction) {
        let mut ready = [0; 2];
        ready[direction as usize] = self.ticket;
        self.sharing.ready.set(ready);
    }

    #[inline]
    fn release(&mut self) -> bool {
        let Sharing { free, ready, .. } = self.sharing;
        free.set(free.get() | self.ticket);
        // Loading another cipher's key began with a reset, which erased this one's.
        let [encrypting, decrypting] = ready.get();
        let may_hold_key = (encrypting | decrypting) & !self.ticket == 0;
        if may_hold_key {
            ready.set([0; 2]);
        }
        may_hold_key
    }
}

#[cfg(test)]
mod tests {
    use super::{Direction::*, sealed::Access, *};

    /// Tickets alone touch no register.
    fn sharing() -> Sharing<'static> {
        Sharing {
            free: Cell::new(u16::MAX),
            ready: Cell::new([0; 2]),
            unit: PhantomData,
        }
    }

    #[test]
    fn the_module_is_ready_for_one_cipher_in_one_direction() {
        let sharing = sharing();
        let claims: [_; 18] = core::array::from_fn(|_| sharing.admit());
        for (loaded, claim) in claims.iter().enumerate() {
            for (direction, opposite) in [(Encrypt, Decrypt), (Decrypt, Encrypt)] {
                claim.set_ready(direction);
                for (index, claim) in claims.iter().enumerate() {
                    assert_eq!(claim.is_ready(direction), index == loaded && index < 16);
                    assert!(!claim.is_ready(opposite));
                }
            }
        }
    }

    #[test]
    fn a_ticket_is_used_again_without_its_key() {
        let sharing = sharing();
        for _ in 0..20 {
            let mut claim = sharing.admit();
            assert!(!claim.is_ready(Encrypt));
            claim.set_ready(Encrypt);
            assert!(claim.is_ready(Encrypt));
            assert!(claim.release());
        }
    }

    #[test]
    fn release_spares_only_the_key_of_another() {
        let sharing = sharing();
        let [mut first, second, .., mut ticketless]: [_; 17] =
            core::array::from_fn(|_| sharing.admit());
        second.set_ready(Decrypt);
        assert!(!first.release());
        assert!(second.is_ready(Decrypt));
        ticketless.set_ready(Encrypt);
        assert!(ticketless.release());
    }
}
