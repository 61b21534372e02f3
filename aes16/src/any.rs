//! AES with a key whose length is known only at run time.

use cipher::consts::{U16, U32};
use cipher::{InvalidLength, Key, KeyInit};

use cipher16_asm::NoNiche;

use crate::backend::{any_length, directions, stored};
use crate::key_length::Length;

const STACK: usize = stored::stack(32);

/// Declares a type, with all that does not depend on its direction.
macro_rules! any_aes {
    ($(#[$doc:meta])+ $name:ident($keys:ident)) => {
        $(#[$doc])+
        ///
        /// `new_from_slice` takes a key of 16, 24 or 32 bytes. The type has room for the longest.
        /// Take the result with `?` or `let … else`, as `unwrap` may copy it on the stack.
        ///
        /// Not for an MSP430 with FRAM: see [Behind a cache](crate#behind-a-cache).
        pub struct $name(NoNiche<Length<stored::$keys<16, 11>, stored::$keys<24, 13>, stored::$keys<32, 15>>>);

        cipher16_engine::block_cipher!([] $name, stringify!($name), key: U32, block: U16);

        impl KeyInit for $name {
            #[inline(always)]
            fn new(key: &Key<Self>) -> Self {
                Self::expand(Length::Long(&key.0))
            }

            #[inline(always)]
            fn new_from_slice(key: &[u8]) -> Result<Self, InvalidLength> {
                Ok(Self::checked(key)?())
            }
        }

        impl Clone for $name {
            #[inline(never)]
            fn clone(&self) -> Self {
                Self(NoNiche::new(Length::clone(&self.0)))
            }
        }

        impl $name {
            #[inline(always)]
            fn checked(key: &[u8]) -> Result<impl FnOnce() -> Self, InvalidLength> {
                let key = by_length(key).ok_or(InvalidLength)?;
                Ok(move || Self::expand(key))
            }

            #[inline(never)]
            fn expand(key: AnyKey<'_>) -> Self {
                cipher16_engine::wiping!(match key {
                    Length::Short(key) => Self(NoNiche::new(Length::Short(stored::$keys::<16, 11>::expand::<16, true>(key)))),
                    Length::Middle(key) => Self(NoNiche::new(Length::Middle(stored::$keys::<24, 13>::expand::<24, true>(key)))),
                    Length::Long(key) => Self(NoNiche::new(Length::Long(stored::$keys::<32, 15>::expand::<32, true>(key)))),
                })
            }
        }

        #[cfg(feature = "zeroize")]
        impl Drop for $name {
            fn drop(&mut self) {
                crate::key_length::each_length!(&mut *self.0, keys => keys.wipe());
            }
        }

        #[cfg(feature = "zeroize")]
        impl zeroize::ZeroizeOnDrop for $name {}
    };
}

type AnyKey<'a> = Length<&'a [u8; 16], &'a [u8; 24], &'a [u8; 32]>;

#[inline(always)]
fn by_length(key: &[u8]) -> Option<AnyKey<'_>> {
    let (short, middle, long) = (key.as_array(), key.as_array(), key.as_array());
    short
        .map(Length::Short)
        .or(middle.map(Length::Middle))
        .or(long.map(Length::Long))
}

any_aes! {
    /// AES encryption and decryption, from stored round keys.
    AnyAes(BothKeys)
}
any_aes! {
    /// AES encryption only, from stored round keys.
    ///
    /// ```
    /// use aes16::{AnyAesEnc, cipher::KeyInit};
    ///
    /// assert!(AnyAesEnc::new_from_slice(&[7; 24]).is_ok());
    /// assert!(AnyAesEnc::new_from_slice(&[7; 20]).is_err());
    /// ```
    AnyAesEnc(EncryptKeys)
}
any_aes! {
    /// AES decryption only, from stored round keys.
    AnyAesDec(DecryptKeys)
}

directions!(STACK, AnyAes, |aes|
    encrypt: any_length!(&*aes.0, forwards), decrypt: any_length!(&*aes.0, backwards));
directions!(STACK, AnyAesEnc, |aes| encrypt: any_length!(&*aes.0, forwards),);
directions!(STACK, AnyAesDec, |aes| decrypt: any_length!(&*aes.0, backwards));

stored::engine!(AnyAes, |aes|
    any_length!(&*aes.0, forwards), any_length!(&*aes.0, backwards); keying: Self::checked);
stored::engine!(AnyAesEnc, |aes| any_length!(&*aes.0, forwards); keying: Self::checked);
