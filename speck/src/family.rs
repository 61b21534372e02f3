//! The ten public types, from one description.

/// Declares every parameter set over one kind of code: `unrolled`, `balanced`, `looped` or `portable`.
macro_rules! declare {
    ($shape:ident) => {
        $crate::family::declare! {
            $shape:
            Speck32_64   "32/64"   block U4,  key U8,  word 2, rounds 22;
            Speck48_72   "48/72"   block U6,  key U9,  word 3, rounds 22;
            Speck48_96   "48/96"   block U6,  key U12, word 3, rounds 23;
            Speck64_96   "64/96"   block U8,  key U12, word 4, rounds 26, Engine;
            Speck64_128  "64/128"  block U8,  key U16, word 4, rounds 27, Engine;
            Speck96_96   "96/96"   block U12, key U12, word 6, rounds 28;
            Speck96_144  "96/144"  block U12, key U18, word 6, rounds 29;
            Speck128_128 "128/128" block U16, key U16, word 8, rounds 32, Engine;
            Speck128_192 "128/192" block U16, key U24, word 8, rounds 33, Engine;
            Speck128_256 "128/256" block U16, key U32, word 8, rounds 34, Engine;
        }
    };
    ($shape:ident: $(
        $name:ident $bits:literal block $block:ident, key $key:ident, word $word:literal,
        rounds $rounds:literal $(, $engine:ident)?;
    )+) => {$(
        #[doc = concat!("Speck", $bits, " (block and key bits), with ", $rounds, " rounds.")]
        #[derive(Clone)]
        pub struct $name($crate::backend::round_keys!($shape, $name, $word, $rounds));

        cipher16_engine::block_cipher!(
            [] $name, stringify!($name), key: cipher::consts::$key, block: cipher::consts::$block
        );
        cipher16_engine::block_encrypt!([] $name, |speck, block| {
            cipher16_engine::wiping!($crate::backend::stack!($shape), speck.0.encrypt(block));
        });
        cipher16_engine::block_decrypt!([] $name, |speck, block| {
            cipher16_engine::wiping!($crate::backend::stack!($shape), speck.0.decrypt(block));
        });
        $(impl cipher16_engine::$engine for $name {
            const CACHE_SAFE: bool = true;
        })?

        impl cipher::KeyInit for $name {
            #[inline(always)]
            fn new(key: &cipher::Key<Self>) -> Self {
                cipher16_engine::out_of_line(move || {
                    cipher16_engine::wiping!($crate::backend::stack!($shape), Self(From::from(key)))
                })
            }
        }

        #[cfg(feature = "zeroize")]
        impl Drop for $name {
            fn drop(&mut self) {
                zeroize::Zeroize::zeroize(self.0.as_mut());
            }
        }

        #[cfg(feature = "zeroize")]
        impl zeroize::ZeroizeOnDrop for $name {}
    )+};
}

pub(crate) use declare;
