//! The public types, as thin shells around the keys of a [backend](crate::backend).

/// Declares the nine types of one strategy of the backend.
macro_rules! aes_types {
    ($strategy:ident, $how:literal) => {
        $crate::types::key_size!(
            $strategy, $how, "AES-128", Aes128, Aes128Enc, Aes128Dec, U16, 16, 11
        );
        $crate::types::key_size!(
            $strategy, $how, "AES-192", Aes192, Aes192Enc, Aes192Dec, U24, 24, 13
        );
        $crate::types::key_size!(
            $strategy, $how, "AES-256", Aes256, Aes256Enc, Aes256Dec, U32, 32, 15
        );
    };
}

/// A paragraph for the docs of each type that is not safe behind a cache.
macro_rules! cache_warning {
    (cache_safe) => {
        ""
    };
    ($strategy:ident) => {
        "\nNot for an MSP430 with FRAM: see [Behind a cache](crate#behind-a-cache)."
    };
}

/// What has the method of one direction. Keys that are made on the fly have it themselves.
macro_rules! walk {
    (on_the_fly, $keys:expr, $direction:ident) => {
        $keys
    };
    ($stored:ident, $keys:expr, $direction:ident) => {
        $keys.$direction()
    };
}

/// Declares the three types of one key size.
macro_rules! key_size {
    (
        $strategy:ident, $how:literal, $title:literal, $both:ident, $enc:ident, $dec:ident,
        $key_size:ident, $key_bytes:literal, $round_keys:literal
    ) => {
        $crate::types::shell! {
            #[doc = concat!($title, " encryption and decryption, ", $how, ".")]
            #[doc = $crate::types::cache_warning!($strategy)]
            $both($crate::backend::$strategy::BothKeys<$key_bytes, $round_keys>), $key_size,
            stack: $crate::backend::$strategy::stack($key_bytes)
        }
        $crate::types::shell! {
            #[doc = concat!($title, " encryption only, ", $how, ".")]
            #[doc = $crate::types::cache_warning!($strategy)]
            $enc($crate::backend::$strategy::EncryptKeys<$key_bytes, $round_keys>), $key_size,
            stack: $crate::backend::$strategy::stack($key_bytes)
        }
        $crate::types::shell! {
            #[doc = concat!($title, " decryption only, ", $how, ".")]
            #[doc = $crate::types::cache_warning!($strategy)]
            $dec($crate::backend::$strategy::DecryptKeys<$key_bytes, $round_keys>), $key_size,
            stack: $crate::backend::$strategy::stack($key_bytes)
        }

        const _: () = {
            use $crate::backend::{$strategy as strategy, directions};
            use $crate::types::walk;
            const STACK: usize = strategy::stack($key_bytes);

            directions!(STACK, $both, |aes|
                encrypt: walk!($strategy, aes.keys, forwards), decrypt: walk!($strategy, aes.keys, backwards));
            directions!(STACK, $enc, |aes| encrypt: walk!($strategy, aes.keys, forwards),);
            directions!(STACK, $dec, |aes| decrypt: walk!($strategy, aes.keys, backwards));

            strategy::engine!($both, |aes| aes.keys.forwards(), aes.keys.backwards());
            strategy::engine!($enc, |aes| aes.keys.forwards());

            $crate::types::conversion!(STACK, $enc => $both, strategy::BothKeys<$key_bytes, $round_keys>);
            $crate::types::conversion!(STACK, $enc => $dec, strategy::DecryptKeys<$key_bytes, $round_keys>);
        };
    };
}

/// Declares one type, with all that does not depend on its direction. `stack` is what set-up leaves there.
macro_rules! shell {
    ($(#[$doc:meta])+ $name:ident($keys:ty), $key_size:ident $(, stack: $stack:expr)?) => {
        $(#[$doc])+
        pub struct $name {
            pub(crate) keys: $keys,
        }

        cipher16_engine::block_cipher!(
            [] $name, stringify!($name), key: cipher::consts::$key_size, block: cipher::consts::U16
        );

        impl cipher::KeyInit for $name {
            #[inline(always)]
            fn new(key: &cipher::Key<Self>) -> Self {
                cipher16_asm::out_of_line(move || {
                    $(let _wipe = $crate::backend::WipeStack::<{ $stack }>;)?
                    Self { keys: <$keys>::new(&key.0) }
                })
            }

            // The trait's own would copy the keys.
            #[inline(always)]
            fn new_from_slice(key: &[u8]) -> Result<Self, cipher::InvalidLength> {
                Ok(Self::new(key.try_into().map_err(|_| cipher::InvalidLength)?))
            }
        }

        impl Clone for $name {
            #[inline(always)]
            fn clone(&self) -> Self {
                $(let _wipe = $crate::backend::WipeStack::<{ $stack }>;)?
                Self { keys: self.keys.clone() }
            }
        }

        #[cfg(feature = "zeroize")]
        impl Drop for $name {
            fn drop(&mut self) {
                self.keys.wipe();
            }
        }

        #[cfg(feature = "zeroize")]
        impl zeroize::ZeroizeOnDrop for $name {}
    };
}

macro_rules! conversion {
    ($stack:ident, $enc:ident => $name:ident, $keys:ty) => {
        impl From<&$enc> for $name {
            #[inline(always)]
            fn from(aes: &$enc) -> Self {
                let _wipe = $crate::backend::WipeStack::<$stack>;
                Self {
                    keys: <$keys>::from_encrypt_keys(&aes.keys),
                }
            }
        }

        impl From<$enc> for $name {
            #[inline(always)]
            fn from(aes: $enc) -> Self {
                Self::from(&aes)
            }
        }
    };
}

pub(crate) use {aes_types, cache_warning, conversion, key_size, shell, walk};
