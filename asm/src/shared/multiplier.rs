//! Knowing that a part has the MPY32.

/// The proof that this MSP430 has the MPY32 multiplier. It takes no memory.
///
/// Make it `from` a reference to a PAC's peripheral, with the part's feature. The firmware keeps the
/// peripheral, and may use it as before.
#[derive(Clone, Copy, Debug)]
pub struct Multiplier(());

impl Multiplier {
    /// For a part without a PAC.
    ///
    /// # Safety
    ///
    /// An MSP430 must have the MPY32 at 0x04C0.
    #[inline]
    pub const unsafe fn assume() -> Self {
        Self(())
    }
}

/// Panics if it is given another peripheral. To name its type would force the PAC's version on the firmware,
/// so it is known by its address, at which PACs start all of it or its 32-bit registers.
#[cfg(all(target_arch = "msp430", feature = "mpy32"))]
impl<P: core::ops::Deref<Target: Sized>> From<&P> for Multiplier {
    #[inline(always)]
    fn from(peripheral: &P) -> Self {
        assert!(
            matches!((&raw const **peripheral).addr(), 0x04c0 | 0x04d0),
            "that peripheral is not the MPY32"
        );
        Self(())
    }
}
