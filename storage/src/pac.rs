//! Drivers from the peripherals of a PAC, which hands each out once, so that owning it is owning the memory.
//!
//! To name a PAC's type would force its version on the firmware. So a feature names the part, and a peripheral is
//! known by the address of the registers that it dereferences to. An optimised build keeps nothing of that check.

#![allow(unused, reason = "each part uses a share")]

use core::ops::Deref;

use crate::{Error, F2xx, F5xx, Fram, InformationFlash};

#[inline(always)]
fn give_up<P: Deref<Target: Sized>>(peripheral: P, address: usize) {
    const {
        assert!(
            size_of::<P>() == 0,
            "give the peripheral itself, not a reference"
        );
    }
    assert!(
        (&raw const *peripheral).addr() == address,
        "that peripheral is not this memory's controller"
    );
}

macro_rules! from_pac {
    ($($arch:literal, $($feature:literal)|+: $address:expr => $driver:ty;)+) => {$(
        /// Takes the memory's controller from a PAC, and panics if it is given anything else.
        #[cfg(all(target_arch = $arch, any($(feature = $feature),+)))]
        impl<P: Deref<Target: Sized> + 'static> From<P> for $driver {
            #[inline(always)]
            fn from(peripheral: P) -> Self {
                give_up(peripheral, $address);
                // SAFETY: the feature names the part, and its peripheral is given up.
                unsafe { Self::steal() }
            }
        }
    )+};
}

const FRCTL: usize = if cfg!(any(feature = "msp430fr2355", feature = "msp430fr2433")) {
    0x01a0
} else {
    0x0140
};

from_pac! {
    "avr", "atmega328p": 0x3f => crate::Eeprom<1024>;
    "avr", "attiny85": 0x3c => crate::Eeprom<512, 0x1c>;
    "msp430", "cc430f5137" | "msp430f5529": 0x0140 => InformationFlash<F5xx>;
    "msp430", "msp430fr2355" | "msp430fr2433" | "msp430fr5969" | "msp430fr5994": FRCTL => Fram;
}

#[cfg(all(target_arch = "msp430", feature = "msp430g2553"))]
impl InformationFlash<F2xx> {
    /// The G2553's flash, for an MCLK of `hertz`. Call it before loading the DCO's calibration, which it checks.
    ///
    /// # Errors
    ///
    /// As for [`set_clock`](Self::set_clock).
    ///
    /// # Panics
    ///
    /// If `flash` is not a PAC's flash controller.
    #[inline(always)]
    pub fn new(flash: impl Deref<Target: Sized> + 'static, hertz: u32) -> Result<Self, Error> {
        give_up(flash, 0x0128);
        // SAFETY: the feature names the part, and its peripheral is given up.
        unsafe { Self::steal(hertz) }
    }
}
