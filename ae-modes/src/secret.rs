//! Values derived from a key, wiped on drop with the `zeroize` feature.

/// Holds a value that must not outlive its owner.
#[derive(Clone)]
pub(crate) struct Secret<T: Wipe>(pub(crate) T);

/// What a [`Secret`] can hold.
pub(crate) trait Wipe {
    #[cfg(feature = "zeroize")]
    fn wipe(&mut self);
}

#[cfg(not(feature = "zeroize"))]
impl<T> Wipe for T {}

#[cfg(feature = "zeroize")]
mod wiping {
    use cipher::array::{Array, ArraySize};
    use cipher16_engine::Aligned;
    use zeroize::Zeroize;

    use super::{Secret, Wipe};

    impl<T: Wipe> Drop for Secret<T> {
        fn drop(&mut self) {
            self.0.wipe();
        }
    }

    impl Wipe for u8 {
        fn wipe(&mut self) {
            self.zeroize();
        }
    }

    impl Wipe for u16 {
        fn wipe(&mut self) {
            self.zeroize();
        }
    }

    impl<T: Wipe, const N: usize> Wipe for [T; N] {
        fn wipe(&mut self) {
            self.iter_mut().for_each(T::wipe);
        }
    }

    impl<N: ArraySize> Wipe for Array<u8, N> {
        fn wipe(&mut self) {
            self.iter_mut().for_each(u8::wipe);
        }
    }

    impl<T: Wipe> Wipe for Aligned<T> {
        fn wipe(&mut self) {
            self.0.wipe();
        }
    }
}
