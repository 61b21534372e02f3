//! For `Cipher16Link.cpp` alone, and so not in the header: an endpoint that links only the code that its sketch calls.
//!
//! A loader of the header brings the code both to seal and to open. These bring neither, and the class selects one before each call.

use core::ffi::c_int;

use super::endpoint::{self, Job, c16_endpoint};
use crate::ciphers::{c16_aes128, c16_compact128};
use crate::counts::memories::eeprom;
use crate::counts::supplied::{Supplied, c16_memory};

/// Exports the three functions for a cipher and a memory. An endpoint must be given only to those of one such set.
macro_rules! functions {
    ($cipher:ident, $memory:literal, $place:ty, $medium:expr) => {
        const _: () = {
            #[unsafe(export_name = concat!("c16_sketch_load_", stringify!($cipher), $memory))]
            unsafe extern "C" fn load(
                endpoint: *mut c16_endpoint,
                aes: *mut $cipher,
                place: $place,
            ) -> c_int {
                // SAFETY: the header's rules for pointers, and the class has named the part's memory.
                unsafe { endpoint::load(endpoint, aes, move || $medium(place), true, false) }
            }

            #[unsafe(export_name = concat!("c16_sketch_select_seal_", stringify!($cipher), $memory))]
            unsafe extern "C" fn select_seal(endpoint: &mut c16_endpoint) {
                // SAFETY: the class loads with the function above.
                unsafe { endpoint::select::<$cipher, _, _>(endpoint, $medium, Job::Seal) }
            }

            #[unsafe(export_name = concat!("c16_sketch_select_open_", stringify!($cipher), $memory))]
            unsafe extern "C" fn select_open(endpoint: &mut c16_endpoint) {
                // SAFETY: as above.
                unsafe { endpoint::select::<$cipher, _, _>(endpoint, $medium, Job::Open) }
            }
        };
    };
}

functions!(c16_aes128, "_eeprom", u16, eeprom);
functions!(c16_compact128, "_eeprom", u16, eeprom);
functions!(c16_aes128, "_memory", *const c16_memory, Supplied::<1>::new);
functions!(
    c16_compact128,
    "_memory",
    *const c16_memory,
    Supplied::<1>::new
);
