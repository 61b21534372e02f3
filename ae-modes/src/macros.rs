//! The traits that every keyed mode has, written once.

/// Gives a mode `KeyInit` through its `From<C>`, a `Debug` that shows no key, and `ZeroizeOnDrop`.
macro_rules! keyed_mode {
    ($mode:ident<C $(, $parameter:ident)*>) => {
        impl<C: cipher::KeySizeUser $(, $parameter)*> cipher::KeySizeUser for $mode<C $(, $parameter)*> {
            type KeySize = C::KeySize;
        }

        impl<C: cipher::KeyInit $(, $parameter)*> cipher::KeyInit for $mode<C $(, $parameter)*>
        where
            Self: From<C>,
        {
            #[inline]
            fn new(key: &cipher::Key<Self>) -> Self {
                Self::from(C::new(key))
            }
        }

        impl<C $(, $parameter)*> core::fmt::Debug for $mode<C $(, $parameter)*> {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.debug_struct(stringify!($mode)).finish_non_exhaustive()
            }
        }

        #[cfg(feature = "zeroize")]
        impl<C: zeroize::ZeroizeOnDrop $(, $parameter)*> zeroize::ZeroizeOnDrop
            for $mode<C $(, $parameter)*>
        {
        }
    };
}

pub(crate) use keyed_mode;
