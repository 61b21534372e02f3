//! AES as FIPS 197 describes it: the kernels' twin, and the code of an MSP430 or AVR that runs none.

// Other builds use only part of this module.
#![cfg_attr(
    any(feature = "asm", not(any(target_arch = "msp430", target_arch = "avr"))),
    allow(dead_code, unused_imports, unused_macros)
)]

#[cfg(not(target_arch = "avr"))]
pub(crate) mod cache_safe;
pub(crate) mod flash;
pub(crate) mod on_the_fly;
pub(crate) mod round;
pub(crate) mod schedule;
pub(crate) mod stored;
#[cfg(test)]
mod tests;

/// Each function here wipes its own frame.
pub(crate) const fn stack(_key_bytes: usize) -> usize {
    0
}

/// Gives types of keys a `Clone` of those fields. Were it inlined, it could leave a copy in the caller's frame.
macro_rules! clone_in_place {
    ($($keys:ident($($field:tt),+)),+) => {$(
        impl<const K: usize, const N: usize> Clone for $keys<K, N> {
            #[inline(never)]
            fn clone(&self) -> Self {
                Self($(self.$field.clone()),+)
            }
        }
    )+};
}

use clone_in_place;
