//! Assembles Speck's ten parameter sets and gives them safe types.

/// Encrypts or decrypts with some round keys, from one block to another or the same.
pub(crate) type Kernel<Keys, Block> = unsafe extern "C" fn(&Keys, *const Block, *mut Block);

/// Declares the modules `unrolled`, `balanced` and `looped`, from the arguments of `kernels!`. The
/// files must define `speck_kernels`, and the calling module `Limb`, `schedule_limbs` and `run`.
macro_rules! speck_kernels {
    ($($sources:tt)+) => {
        speck_sets! {
            [$($sources)+]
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

macro_rules! speck_sets {
    ($sources:tt $($sets:tt)+) => {
        speck_assemble!($sources $($sets)+);
        speck_shape!(unrolled, true; $($sets)+);
        speck_shape!(balanced, false; $($sets)+);
        speck_shape!(looped, false; $($sets)+);
    };
}

macro_rules! speck_assemble {
    ([$($sources:tt)+] $(
        $name:ident block $block:ident, key $key:ident, word $bytes:literal, rounds $rounds:literal;
    )+) => {
        kernels!(
            $($sources)+
            then [".set speck_has_mul, {}", $(concat!("speck_kernels ", stringify!($name), ", ", $bytes, ", {}, ", $rounds)),+],
            const cfg!(target_feature = "mul") as u8,
            $(const <cipher::consts::$key as cipher::typenum::Unsigned>::USIZE / $bytes,)+
        );
    };
}

/// One shape of kernel for every set.
macro_rules! speck_shape {
    ($shape:ident, $unrolled:literal; $(
        $name:ident block $block:ident, key $key:ident, word $bytes:literal, rounds $rounds:literal;
    )+) => {
        #[doc = concat!("Round keys for the ", stringify!($shape), " kernels.")]
        pub mod $shape {
            use cipher::{Array, InOut, consts};

            use super::{Limb, link, run, schedule_limbs};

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
                        #[link_name = concat!("cipher16_expand_", stringify!($shape), "_", stringify!($name))]
                        fn expand(key: &Key) -> $name;
                        #[link_name = concat!("cipher16_encrypt_", stringify!($shape), "_", stringify!($name))]
                        fn encrypt(keys: &$name, input: *const Block, output: *mut Block);
                        #[link_name = concat!("cipher16_decrypt_", stringify!($shape), "_", stringify!($name))]
                        fn decrypt(keys: &$name, input: *const Block, output: *mut Block);
                    }

                    impl From<&Key> for $name {
                        #[inline(always)]
                        fn from(key: &Key) -> Self {
                            link();
                            // SAFETY: the kernel was assembled for this set's sizes. It reads the key by
                            // bytes, and writes every limb of the result.
                            unsafe { expand(key) }
                        }
                    }

                    impl $name {
                        /// Encrypts a block at any address.
                        #[inline(always)]
                        pub fn encrypt(&self, block: InOut<'_, '_, Block>) {
                            let (input, output) = block.into_raw();
                            link();
                            // SAFETY: the kernel was assembled for this set's sizes. It reads the whole
                            // block before it writes.
                            unsafe { run(encrypt, $unrolled, self, input, output) }
                        }

                        /// Decrypts a block at any address.
                        #[inline(always)]
                        pub fn decrypt(&self, block: InOut<'_, '_, Block>) {
                            let (input, output) = block.into_raw();
                            link();
                            // SAFETY: as for `encrypt`; it reads the same round keys, from the last.
                            unsafe { run(decrypt, $unrolled, self, input, output) }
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
