//! Opening a counter or a link, on each kind of memory.

use nonce_counter::{Link, NonceCounter};

use super::{c16_counter, c16_link, start};

/// Declares the four functions of one memory, whose `$medium` is made from `offset` and any further argument.
macro_rules! memory {
    ($name:literal, $about:literal, $only:literal, |$offset:ident $(, $extra:ident)?| $medium:expr) => {
        memory! {
            @function concat!("c16_counter_open_", $name), $only, [
                concat!(" Goes on after a reset, and writes nothing yet. ", $about),
                " It stores a record once for every reserve counts, 1 or more, and a reset skips what is left of them."
            ]
            (counter: c16_counter, $offset, $($extra)?, ) $medium, |medium, reserve| NonceCounter::open(medium, reserve)
        }
        memory! {
            @function concat!("c16_counter_provision_", $name), $only, [
                " The same, but starts at first, for a NEW KEY. Never call it because opening failed.",
                " A counter that is further on is kept."
            ]
            (counter: c16_counter, $offset, $($extra)?, first) $medium,
            |medium, reserve| NonceCounter::provision(medium, first, reserve)
        }
        memory! {
            @function concat!("c16_link_open_", $name), $only, [" The same for a link. It also opens what a counter stored."]
            (link: c16_link, $offset, $($extra)?, ) $medium, |medium, reserve| Link::open(medium, reserve)
        }
        memory! {
            @function concat!("c16_link_provision_", $name), $only, [
                " Starts a link at first, for a NEW KEY, and refuses the counts below horizon. Neither is ever lowered."
            ]
            (link: c16_link, $offset, $($extra)?, first horizon) $medium,
            |medium, reserve| Link::provision(medium, first, horizon, reserve)
        }
    };
    (
        @function $name:expr, $only:literal, [$($doc:expr),+]
        ($context:ident: $type:ident, $offset:ident, $($extra:ident)?, $($count:ident)*) $medium:expr, $open:expr
    ) => {
        const _: () = {
            $(#[doc = $doc])+
            #[doc = $only]
            #[unsafe(export_name = $name)]
            pub unsafe extern "C" fn function(
                $context: *mut $type, $offset: u16, $($count: u32,)* reserve: u16, $($extra: u16)?
            ) -> core::ffi::c_int {
                #[cfg(not(cbindgen))]
                // SAFETY: the header's rules for pointers, and the caller has named the part's memory.
                unsafe { start($context, reserve, || $medium, $open) }
            }
        };
    };
}

#[cfg(any(target_arch = "avr", cbindgen))]
mod avr {
    use super::*;

    memory! {
        "eeprom", "It uses 24 bytes of EEPROM from offset, and a link 56.", " Only on AVR with EECR.",
        |offset| Ok(nonce_counter::Rewritable::owning(crate::counts::eeprom::Eeprom::steal(), offset.into()))
    }
}

#[cfg(any(target_arch = "msp430", cbindgen))]
#[allow(dead_code, reason = "the constants are for the header")]
mod msp430 {
    use cipher16_storage::{F2xx, F5xx, Fram, InformationFlash};
    use nonce_counter::{Flash, Rewritable};

    use super::*;
    use crate::status::{C16_BAD_ARGUMENT, C16_STORAGE_FAILED};

    memory! {
        "fram", "It uses 24 bytes of information FRAM from offset, and a link 56.", " Only on the MSP430.",
        |offset| Ok(Rewritable::owning(Fram::steal(), offset.into()))
    }
    memory! {
        "flash5xx", "It uses two information segments of an F5529 or CC430: offset is 0 or 128.", " Only on the MSP430.",
        |offset| Ok(Flash::owning(InformationFlash::<F5xx>::steal(), offset.into()))
    }
    memory! {
        "flash2xx", "It uses two information segments of a G2553: offset is 0 or 64. mclk is one of C16_MCLK_*.",
        " Only on the MSP430.",
        |offset, mclk| flash_2xx(mclk).map(|flash| Flash::owning(flash, offset.into()))
    }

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
    unsafe fn flash_2xx(mclk: u16) -> Result<InformationFlash<F2xx>, core::ffi::c_int> {
        // A number of hertz or megahertz lacks this bit.
        if mclk & 0x8000 == 0 {
            return Err(C16_BAD_ARGUMENT);
        }
        let [divider, calibration] = mclk.to_le_bytes();
        // SAFETY: the caller's promise.
        unsafe {
            InformationFlash::steal_divided(
                u16::from(divider) + 1,
                0x1000 + usize::from(calibration),
            )
        }
        .map_err(|_| C16_STORAGE_FAILED)
    }
}
