//! Chooses the code behind the public types.
//!
//! A backend has four strategies, the modules `stored`, `balanced`, `cache_safe` and `on_the_fly`. Each has:
//!
//! - Three types, which need not differ: `EncryptKeys`, `DecryptKeys` and `BothKeys`. Their parameters
//!   are `K`, the bytes of the key, and `N`, the number of round keys. Their methods are `new`, `wipe`
//!   and, where they apply, `from_encrypt_keys`, `encrypt` and `decrypt`.
//! - `stack(K)`, the most that one of those methods leaves on the stack.
//! - `engine!`, which implements the bulk operations for a public type.
//!
//! In the first three, `encrypt` and `decrypt` belong to what the methods `forwards` and `backwards` give.
//! The first two also have `expand`, which is `new` in code that the lengths may share, and a module
//! `flash`. Its `encrypt_form` and `decrypt_form` arrange round keys for a table, and its `forwards` and
//! `backwards` use those at the table's start and end.
//!
//! On any CPU but the MSP430 and AVR a cache may show what a table is asked for, so there all four
//! strategies are the `aes` crate.

cfg_select! {
    any(target_arch = "msp430", target_arch = "avr") => {
        mod by_block;
        pub(crate) use by_block::{any_length, directions};

        cipher16_asm::by_cpu! {
            if feature = "asm";
            msp430 => {
                mod kernels;
                mod msp430;
                pub(crate) use {kernels::on_the_fly, msp430::{balanced, cache_safe, stored}};
            }
            avr => {
                mod avr;
                mod kernels;
                pub(crate) use {avr::{stored, stored as balanced, stored as cache_safe}, kernels::on_the_fly};
            }
            _ => {
                pub(crate) use crate::portable::{on_the_fly, stored, stored as balanced};
                #[cfg(target_arch = "msp430")]
                pub(crate) use crate::portable::cache_safe;
                #[cfg(target_arch = "avr")]
                pub(crate) use crate::portable::stored as cache_safe;
            }
        }
    }
    _ => {
        mod rustcrypto;
        pub(crate) use rustcrypto::{
            any_length, bulk, directions, strategy as balanced, strategy as cache_safe,
            strategy as on_the_fly, strategy as stored,
        };
    }
}

/// With `zeroize`, clears what the last call left on the stack as it goes out of scope. A result is
/// in its place by then, so that it needs no copy.
pub(crate) struct WipeStack<const BYTES: usize>;

impl<const BYTES: usize> Drop for WipeStack<BYTES> {
    #[inline(always)]
    fn drop(&mut self) {
        cipher16_engine::wipe_stack::<BYTES>();
    }
}
