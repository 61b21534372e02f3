//! Assembles the ten parameter sets and gives them safe types. The AVR kernels use this file too.

/// One shape of kernel for every set.
macro_rules! shape {
    ($shape:ident, $unrolled:literal; $(
        $name:ident block $block:ident, key $key:ident, word $bytes:literal, rounds $rounds:literal;
    )+) => {
        #[doc = concat!("Round keys for the ", stringify!($shape), " kernels.")]
        pub mod $shape {
            use cipher::{Array, InOut, consts};

            use super::super::{Limb, schedule_limbs};

            $(
                #[doc = concat!("The round keys of ", stringify!($name), ".")]
                #[derive(Clone)]
                #[repr(C)]
                pub struct $name([Limb; schedule_limbs($bytes, $rounds, $unrolled)]);

                const _: () = {
                    type Key = Array<u8, consts::$key>;
                    type Block = Array<u8, consts::$block>;

                    unsafe extern "C" {
                        // Returned through a hidden first argument, which spares the compiler a copy.
                        #[link_name = symbol!($shape, $name, expand)]
                        fn expand(key: &Key) -> $name;
                        #[link_name = symbol!($shape, $name, encrypt)]
                        fn encrypt(keys: &$name, input: *const Block, output: *mut Block);
                        #[link_name = symbol!($shape, $name, decrypt)]
                        fn decrypt(keys: &$name, input: *const Block, output: *mut Block);
                    }

                    impl From<&Key> for $name {
                        #[inline(always)]
                        fn from(key: &Key) -> Self {
                            super::need_kernels();
                            // SAFETY: the README's rules. The kernel writes every limb.
                            unsafe { expand(key) }
                        }
                    }

                    impl $name {
                        /// Encrypts a block at any address.
                        #[inline(always)]
                        pub fn encrypt(&self, block: InOut<'_, '_, Block>) {
                            let (input, output) = block.into_raw();
                            super::need_kernels();
                            // SAFETY: the README's rules.
                            unsafe { encrypt(self, input, output) }
                        }

                        /// Decrypts a block at any address.
                        #[inline(always)]
                        pub fn decrypt(&self, block: InOut<'_, '_, Block>) {
                            let (input, output) = block.into_raw();
                            super::need_kernels();
                            // SAFETY: the README's rules.
                            unsafe { decrypt(self, input, output) }
                        }
                    }

                    impl AsMut<[Limb]> for $name {
                        fn as_mut(&mut self) -> &mut [Limb] {
                            &mut self.0
                        }
                    }
                };
            )+
        }
    };
}

macro_rules! symbol {
    ($($part:ident),+) => {
        concat!("cipher16", $("_", stringify!($part)),+)
    };
}

/// Assembles a CPU's source, which defines `speck_kernels`, and calls that macro for every set.
macro_rules! assemble {
    ($($source:expr),+; $(
        $name:ident block $block:ident, key $key:ident, word $bytes:literal, rounds $rounds:literal;
    )+) => {
        /// Carries the kernels, and is never called. `global_asm!` would lack most AVR instructions,
        /// and under LTO would take time to assemble in every firmware, with Speck or without.
        #[inline(never)]
        #[allow(named_asm_labels)]
        fn carrier() {
            // SAFETY: every instruction goes into another section.
            unsafe {
                core::arch::asm!(
                    $($source,)+
                    $(concat!("speck_kernels ", stringify!($name), ", ", $bytes, ", {}, ", $rounds),)+
                    $(const <cipher::consts::$key as cipher::typenum::Unsigned>::USIZE / $bytes,)+
                );
            }
        }
    };
}

/// Makes the compiler keep the carrier. The linker sees no reference, and drops it.
#[inline(always)]
fn need_kernels() {
    // SAFETY: it is only a comment.
    unsafe {
        core::arch::asm!("; {}", sym super::carrier, options(nomem, nostack, preserves_flags));
    }
}

/// Calls a macro with the table of parameter sets after its own arguments.
macro_rules! with_sets {
    ($callback:ident!($($arguments:tt)+)) => {
        $callback! {
            $($arguments)+;
            Speck32_64   block U4,  key U8,  word 2, rounds 22;
            Speck48_72   block U6,  key U9,  word 3, rounds 22;
            Speck48_96   block U6,  key U12, word 3, rounds 23;
            Speck64_96   block U8,  key U12, word 4, rounds 26;
            Speck64_128  block U8,  key U16, word 4, rounds 27;
            Speck96_96   block U12, key U12, word 6, rounds 28;
            Speck96_144  block U12, key U18, word 6, rounds 29;
            Speck128_128 block U16, key U16, word 8, rounds 32;
            Speck128_192 block U16, key U24, word 8, rounds 33;
            Speck128_256 block U16, key U32, word 8, rounds 34;
        }
    };
}

with_sets!(shape!(unrolled, true));
with_sets!(shape!(looped, false));
