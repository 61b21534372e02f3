//! The kinds of memory. Each has its own copy of every function that stores, so that a program links only the kind it uses.

/// Calls a macro for each kind of memory; `$skips` is that of `Supplied`. The macro gets:
/// - the end of the functions' names, and the line of docs that says which CPUs have them;
/// - the C argument that says where to store, and any further one;
/// - an unsafe expression of those, which gives a `Result` of the medium and a status;
/// - what the memory's functions say of it;
/// - the prefixes and contexts of the ciphers that a link over it may have. FRAM has no table AES, as its cache shows in the timing.
macro_rules! for_each_memory {
    ($functions:ident, $skips:literal) => {
        #[cfg(any(target_arch = "avr", cbindgen))]
        $functions! {
            "eeprom" [" Only on AVR with EECR."] (offset: u16) () { $crate::counts::memories::eeprom(offset) }
            "A counter takes 24 bytes of EEPROM from offset, a link 56, and an identity 77."
            ["c16_" c16_aes128, "c16_compact128_" c16_compact128]
        }
        #[cfg(any(target_arch = "msp430", cbindgen))]
        $functions! {
            "fram" [" Only on the MSP430."] (offset: u16) () { $crate::counts::memories::fram(offset) }
            "A counter takes 24 bytes of information FRAM from offset, a link 56, and an identity 77."
            ["c16_cache_safe128_" c16_cache_safe128, "c16_accelerator128_" c16_accelerator128]
        }
        #[cfg(any(target_arch = "msp430", cbindgen))]
        $functions! {
            "flash5xx" [" Only on the MSP430."] (offset: u16) () { $crate::counts::memories::flash_5xx(offset) }
            "Counts take two information segments of an F5529 or CC430, at offset 0 or 128. An identity takes all three, at 0."
            ["c16_" c16_aes128, "c16_compact128_" c16_compact128, "c16_accelerator128_" c16_accelerator128]
        }
        #[cfg(any(target_arch = "msp430", cbindgen))]
        $functions! {
            "flash2xx" [" Only on the MSP430."] (offset: u16) (mclk) { $crate::counts::memories::flash_2xx(offset, mclk) }
            "Counts take two information segments of a G2553, at offset 0 or 64. An identity takes all three, at 0. mclk is one of C16_MCLK_*."
            ["c16_" c16_aes128, "c16_compact128_" c16_compact128]
        }
        $functions! {
            "memory" [] (memory: *const $crate::counts::supplied::c16_memory) () { $crate::counts::supplied::Supplied::<$skips>::new(memory) }
            "A counter takes 24 bytes of your own memory, a link 56, and an identity 77."
            [
                #[cfg(any(target_arch = "avr", cbindgen))] #[doc = " Only on AVR."] "c16_" c16_aes128,
                #[cfg(any(target_arch = "avr", cbindgen))] #[doc = " Only on AVR."] "c16_compact128_" c16_compact128,
                #[cfg(any(target_arch = "msp430", cbindgen))] #[doc = " Only on the MSP430."] "c16_cache_safe128_" c16_cache_safe128
            ]
        }
    };
}

#[cfg(target_arch = "avr")]
#[inline(always)]
pub(crate) unsafe fn eeprom(offset: u16) -> Result<impl nonce_counter::Medium, core::ffi::c_int> {
    // SAFETY: the caller has named the part's memory.
    let driver = unsafe { super::eeprom::Eeprom::steal() };
    Ok(nonce_counter::Rewritable::owning(driver, offset.into()))
}

#[cfg(target_arch = "msp430")]
pub(crate) use msp430::*;

/// # Safety
///
/// For every function: the part has that memory.
#[cfg(any(target_arch = "msp430", cbindgen))]
#[allow(dead_code, reason = "the constants are for the header")]
mod msp430 {
    use core::ffi::c_int;

    use cipher16_storage::{F2xx, F5xx, Fram, InformationFlash};
    use nonce_counter::{Flash, Medium, Rewritable};

    use crate::status::{C16_BAD_ARGUMENT, C16_STORAGE_FAILED};

    // The high byte is the low byte of the calibration's address. The other is the flash clock's divider, less one.
    /// The MCLK of a 2xx, from its calibrated DCO.
    /// Only on the MSP430.
    pub const C16_MCLK_1MHZ: u16 = 0xfe02;
    /// Only on the MSP430.
    pub const C16_MCLK_8MHZ: u16 = 0xfc16;
    /// Only on the MSP430.
    pub const C16_MCLK_12MHZ: u16 = 0xfa21;
    /// Only on the MSP430.
    pub const C16_MCLK_16MHZ: u16 = 0xf82d;

    #[inline(always)]
    pub(crate) unsafe fn fram(offset: u16) -> Result<impl Medium, c_int> {
        // SAFETY: the caller's promise.
        Ok(Rewritable::owning(unsafe { Fram::steal() }, offset.into()))
    }

    #[inline(always)]
    pub(crate) unsafe fn flash_5xx(offset: u16) -> Result<impl Medium, c_int> {
        // SAFETY: the caller's promise.
        let flash = unsafe { InformationFlash::<F5xx>::steal() };
        Ok(Flash::owning(flash, offset.into()))
    }

    #[inline(always)]
    pub(crate) unsafe fn flash_2xx(offset: u16, mclk: u16) -> Result<impl Medium, c_int> {
        // A number of hertz or megahertz lacks this bit.
        if mclk & 0x8000 == 0 {
            return Err(C16_BAD_ARGUMENT);
        }
        let [divider, calibration] = mclk.to_le_bytes();
        let (divider, calibration) = (u16::from(divider) + 1, 0x1000 + usize::from(calibration));
        // SAFETY: the caller's promise.
        let flash = unsafe { InformationFlash::<F2xx>::steal_divided(divider, calibration) };
        Ok(Flash::owning(
            flash.map_err(|_| C16_STORAGE_FAILED)?,
            offset.into(),
        ))
    }
}
