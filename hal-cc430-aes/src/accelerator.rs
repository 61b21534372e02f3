//! The owner of the module.

use core::{fmt, marker::PhantomData};

use cipher::{
    Array,
    consts::{U16, U24, U32},
};

use crate::{Aes, Aes128, Aes192, Aes256, Exclusive, Sharing};

pub(crate) mod sealed {
    pub trait Module {
        const HAS_XOR_INPUT: bool;
    }
}

/// A kind of AES module: [`Cc430`] or [`Fr59xx`].
pub trait Module: sealed::Module {}

/// The CC430's module, with 128-bit keys.
#[derive(Debug)]
pub enum Cc430 {}

/// The AES256 module of the FR5969 and FR5994, which adds longer keys and an XOR input.
#[derive(Debug)]
pub enum Fr59xx {}

impl Module for Cc430 {}
impl sealed::Module for Cc430 {
    const HAS_XOR_INPUT: bool = false;
}

impl Module for Fr59xx {}
impl sealed::Module for Fr59xx {
    const HAS_XOR_INPUT: bool = true;
}

/// The AES module. It takes no memory.
///
/// Make it `from` a PAC's peripheral, with that PAC's feature, or [`steal`](Self::steal) it. A
/// cipher borrows it, so a second one cannot overwrite the key of the first:
///
/// ```no_run
/// # let (mut unit, key) = (unsafe { hal_cc430_aes::Accelerator::steal() }, [0; 16].into());
/// let first = unit.aes128(&key);
/// drop(first);
/// let second = unit.aes128(&key);
/// ```
///
/// ```compile_fail,E0499
/// # let (mut unit, key) = (unsafe { hal_cc430_aes::Accelerator::steal() }, [0; 16].into());
/// let first = unit.aes128(&key);
/// let second = unit.aes128(&key);
/// drop(first);
/// ```
///
/// Only the AES256 module takes longer keys:
///
/// ```no_run
/// let mut unit = unsafe { hal_cc430_aes::Accelerator::steal_aes256() };
/// let aes = unit.aes256(&[0; 32].into());
/// ```
///
/// ```compile_fail,E0599
/// let mut unit = unsafe { hal_cc430_aes::Accelerator::steal() };
/// let aes = unit.aes256(&[0; 32].into());
/// ```
pub struct Accelerator<M: Module = Cc430>(PhantomData<M>);

impl Accelerator<Cc430> {
    /// Takes the module without a PAC, as on the CC430F6137. An AES256 module will do too.
    ///
    /// # Safety
    ///
    /// The code must run on an MSP430 with an AES module at 0x09C0, and so with the MPY32 multiplier.
    /// Nothing else may use the AES module while the result lives: no other `Accelerator`, and no PAC's peripheral.
    #[inline]
    pub const unsafe fn steal() -> Self {
        Self(PhantomData)
    }
}

impl Accelerator<Fr59xx> {
    /// Takes an AES256 module without a PAC.
    ///
    /// # Safety
    ///
    /// As for [`steal`](Accelerator::steal), and the module must be an AES256.
    #[inline]
    pub const unsafe fn steal_aes256() -> Self {
        Self(PhantomData)
    }

    /// Loads a 192-bit key.
    #[inline]
    pub fn aes192(&mut self, key: &Array<u8, U24>) -> Aes192<'_> {
        Aes::loaded(key, Exclusive::new(self))
    }

    /// Loads a 256-bit key.
    #[inline]
    pub fn aes256(&mut self, key: &Array<u8, U32>) -> Aes256<'_> {
        Aes::loaded(key, Exclusive::new(self))
    }
}

impl<M: Module> Accelerator<M> {
    /// Loads a 128-bit key.
    #[inline]
    pub fn aes128(&mut self, key: &Array<u8, U16>) -> Aes128<'_, M> {
        Aes::loaded(key, Exclusive::new(self))
    }

    /// Lets several keys take turns in the module.
    #[inline]
    pub fn share(&mut self) -> Sharing<'_, M> {
        Sharing::new(self)
    }
}

impl<M: Module> fmt::Debug for Accelerator<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Accelerator")
    }
}

/// A PAC hands its peripheral out once, so owning that is owning the module. To name its type would force the PAC's
/// version on the firmware, so it is known by its address. An optimised build keeps nothing of that check.
macro_rules! from_pac {
    ($($($feature:literal)|+ => $module:ty;)+) => {$(
        /// Takes the AES module from a PAC, and panics if it is given anything else.
        #[cfg(all(target_arch = "msp430", any($(feature = $feature),+)))]
        impl<P: core::ops::Deref<Target: Sized> + 'static> From<P> for Accelerator<$module> {
            #[inline(always)]
            fn from(peripheral: P) -> Self {
                const { assert!(size_of::<P>() == 0, "give the peripheral itself, not a reference"); }
                assert!(
                    (&raw const *peripheral).addr() == crate::registers::Register::Control as usize,
                    "that peripheral is not the AES module"
                );
                Self(PhantomData)
            }
        }
    )+};
}

from_pac! {
    "cc430f5137" => Cc430;
    "msp430fr5969" | "msp430fr5994" => Fr59xx;
}
