//! The traits that every mode has, written once. Generic parameters go in the leading brackets.

/// Gives a type a `Debug` that shows only its name.
macro_rules! opaque_debug {
    ([$($generics:tt)*] $name:ident<$($parameter:tt),+>) => {
        impl<$($generics)*> core::fmt::Debug for $name<$($parameter),+> {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.debug_struct(stringify!($name)).finish_non_exhaustive()
            }
        }
    };
}

/// Gives a mode `KeyInit` through its `From<C>`, an opaque `Debug`, and `ZeroizeOnDrop`.
macro_rules! keyed_mode {
    ([$($generics:tt)*] $mode:ident<$($parameter:ident),+>) => {
        impl<$($generics)*> cipher::KeySizeUser for $mode<$($parameter),+>
        where
            C: cipher::KeySizeUser,
        {
            type KeySize = C::KeySize;
        }

        impl<$($generics)*> cipher::KeyInit for $mode<$($parameter),+>
        where
            C: cipher::KeyInit,
            Self: From<C>,
        {
            #[inline]
            fn new(key: &cipher::Key<Self>) -> Self {
                Self::from(C::new(key))
            }
        }

        crate::macros::opaque_debug!([$($generics)*] $mode<$($parameter),+>);

        #[cfg(feature = "zeroize")]
        impl<$($generics)*> zeroize::ZeroizeOnDrop for $mode<$($parameter),+> where C: zeroize::ZeroizeOnDrop {}
    };
}

/// Gives an [`Online`](crate::steps::Online) mode the traits of an AEAD with sizes `N` and `T`.
macro_rules! online_aead {
    ([$($generics:tt)*] $mode:ty $(where $($bounds:tt)+)?) => {
        impl<$($generics)*> aead::AeadCore for $mode {
            type NonceSize = N;
            type TagSize = T;
            const TAG_POSITION: aead::TagPosition = aead::TagPosition::Postfix;
        }

        impl<$($generics)*> aead::AeadInOut for $mode $(where $($bounds)+)? {
            #[inline]
            fn encrypt_inout_detached(
                &self,
                nonce: &aead::Nonce<Self>,
                associated_data: &[u8],
                buffer: cipher::InOutBuf<'_, '_, u8>,
            ) -> aead::Result<aead::Tag<Self>> {
                let mut state = self.new_state();
                self.whole_header(&mut state, associated_data);
                self.encrypt_whole(&mut state, nonce, buffer)
            }

            #[inline]
            fn decrypt_inout_detached(
                &self,
                nonce: &aead::Nonce<Self>,
                associated_data: &[u8],
                buffer: cipher::InOutBuf<'_, '_, u8>,
                tag: &aead::Tag<Self>,
            ) -> aead::Result<()> {
                let mut state = self.new_state();
                self.whole_header(&mut state, associated_data);
                self.decrypt_whole(&mut state, nonce, buffer, tag)
            }
        }
    };
}

pub(crate) use {keyed_mode, online_aead, opaque_debug};
