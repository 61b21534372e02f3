//! The `cipher` crate's boilerplate, written once for every cipher of the family.

/// Gives a type its key size, block size, name, and a `Debug` that shows no key.
///
/// Generic parameters go in the leading brackets: `block_cipher!([const N: usize] Toy<N>, "Toy", key: U16, block: U8)`.
#[doc(hidden)]
#[macro_export]
macro_rules! block_cipher {
    ([$($generics:tt)*] $cipher:ty, $name:expr, key: $key:ty, block: $block:ty) => {
        impl<$($generics)*> $crate::cipher::KeySizeUser for $cipher {
            type KeySize = $key;
        }

        impl<$($generics)*> $crate::cipher::BlockSizeUser for $cipher {
            type BlockSize = $block;
        }

        impl<$($generics)*> $crate::cipher::AlgorithmName for $cipher {
            fn write_alg_name(f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                f.write_str($name)
            }
        }

        impl<$($generics)*> ::core::fmt::Debug for $cipher {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                f.debug_struct($name).finish_non_exhaustive()
            }
        }
    };
}

/// Implements `BlockCipherEncrypt` from what it does to one `InOut` block:
/// `block_encrypt!([] Toy, |toy, block| kernel(&toy.keys, block))`.
#[doc(hidden)]
#[macro_export]
macro_rules! block_encrypt {
    ($($definition:tt)*) => {
        $crate::block_direction!(
            BlockCipherEncrypt::encrypt_with_backend, BlockCipherEncBackend::encrypt_block,
            BlockCipherEncClosure, $($definition)*
        );
    };
}

/// Implements `BlockCipherDecrypt`, as [`block_encrypt!`] does the other direction.
#[doc(hidden)]
#[macro_export]
macro_rules! block_decrypt {
    ($($definition:tt)*) => {
        $crate::block_direction!(
            BlockCipherDecrypt::decrypt_with_backend, BlockCipherDecBackend::decrypt_block,
            BlockCipherDecClosure, $($definition)*
        );
    };
}

// The backend is a private wrapper: were it the cipher itself, `use cipher::*` would bring two
// methods called `encrypt_block` into scope.
#[doc(hidden)]
#[macro_export]
macro_rules! block_direction {
    (
        $direction:ident::$with_backend:ident, $backend:ident::$method:ident, $closure:ident,
        [$($generics:tt)*] $cipher:ty, |$this:pat_param, $block:pat_param| $body:expr
    ) => {
        const _: () = {
            struct Backend<'a, C>(&'a C);

            impl<C: $crate::cipher::BlockSizeUser> $crate::cipher::BlockSizeUser for Backend<'_, C> {
                type BlockSize = C::BlockSize;
            }

            impl<C: $crate::cipher::BlockSizeUser> $crate::cipher::ParBlocksSizeUser for Backend<'_, C> {
                type ParBlocksSize = $crate::cipher::consts::U1;
            }

            impl<$($generics)*> $crate::cipher::$backend for Backend<'_, $cipher> {
                #[inline(always)]
                fn $method(&self, $block: $crate::cipher::InOut<'_, '_, $crate::cipher::Block<Self>>) {
                    let $this = self.0;
                    $body
                }
            }

            impl<$($generics)*> $crate::cipher::$direction for $cipher {
                #[inline(always)]
                fn $with_backend(&self, f: impl $crate::cipher::$closure<BlockSize = Self::BlockSize>) {
                    f.call(&Backend(self));
                }
            }
        };
    };
}
