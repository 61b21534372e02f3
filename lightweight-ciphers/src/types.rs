//! What every block cipher's public type has in common.

/// Declares a cipher that keeps only its key, and derives round keys as it goes.
///
/// `encrypt` and `decrypt` take the key and a block as arrays. `working_key`, if given, turns the
/// user's key into the one that is kept, and `avr` names the kernel that replaces both functions.
macro_rules! block_cipher {
    (
        $(#[$attribute:meta])*
        $cipher:ident, $name:literal, key: $key:ident, block: $block:ident,
        $encrypt:expr, $decrypt:expr $(, avr: $kernel:ident)? $(, working_key: $working_key:expr)?
    ) => {
        $(#[$attribute])*
        #[derive(Clone)]
        pub struct $cipher {
            key: cipher::array::Array<u8, cipher::consts::$key>,
        }

        impl cipher::KeyInit for $cipher {
            #[inline(always)]
            fn new(key: &cipher::Key<Self>) -> Self {
                cipher16_engine::out_of_line(move || crate::types::keyed!(key $(, $working_key)?))
            }
        }

        cipher16_engine::block_cipher!(
            [] $cipher, $name, key: cipher::consts::$key, block: cipher::consts::$block
        );
        cipher16_engine::block_encrypt!([] $cipher, |cipher, block| {
            let block = &mut block.into_out_with_copied_in().0;
            crate::backend::run!(&cipher.key.0, block, Encrypt, $encrypt $(, $kernel)?);
        });
        cipher16_engine::block_decrypt!([] $cipher, |cipher, block| {
            let block = &mut block.into_out_with_copied_in().0;
            crate::backend::run!(&cipher.key.0, block, Decrypt, $decrypt $(, $kernel)?);
        });
        crate::types::engine!($cipher, $block);

        #[cfg(feature = "zeroize")]
        impl Drop for $cipher {
            fn drop(&mut self) {
                zeroize::Zeroize::zeroize(&mut self.key.0);
            }
        }

        #[cfg(feature = "zeroize")]
        impl zeroize::ZeroizeOnDrop for $cipher {}
    };
}

macro_rules! keyed {
    ($key:ident) => {
        Self {
            // AVR's `memcpy` is larger than these ciphers. The MSP430's is faster than the loop.
            key: if cfg!(target_arch = "avr") {
                cipher16_asm::copied(&$key.0).into()
            } else {
                *$key
            },
        }
    };
    ($key:ident, $working_key:expr) => {
        cipher16_engine::wiping!({
            let mut cipher = crate::types::keyed!($key);
            $working_key(&mut cipher.key.0);
            cipher
        })
    };
}

/// Lets a cipher drive the modes, if they are defined for its block size.
macro_rules! engine {
    ($cipher:ident, U8) => {
        impl cipher16_engine::Engine for $cipher {}
    };
    ($cipher:ident, U16) => {
        impl cipher16_engine::Engine for $cipher {}
    };
    ($cipher:ident, $block:ident) => {};
}

pub(crate) use {block_cipher, engine, keyed};
