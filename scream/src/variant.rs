//! The choices that a [`ScreamCipher`](crate::ScreamCipher) makes by type.

mod sealed {
    pub trait Version {
        const NUMBER: u8;
    }

    pub trait Tweakeys {
        const PRECOMPUTED: bool;
    }
}

/// A version of the block cipher: [`V2`] or [`V3`].
pub trait Version: sealed::Version {}

/// When the tweakeys are worked out: [`Precomputed`] or [`OnTheFly`]. The results are the same.
pub trait Tweakeys: sealed::Tweakeys {}

macro_rules! choices {
    ($($(#[$doc:meta])* $name:ident: $choice:ident { $constant:item })+) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug)]
        pub enum $name {}

        impl sealed::$choice for $name {
            $constant
        }

        impl $choice for $name {}
    )+};
}

choices! {
    /// Version 2, whose block cipher is also that of version 1.
    V2: Version { const NUMBER: u8 = 2; }
    /// Version 3, the final one, with a new S-box and wider round constants.
    V3: Version { const NUMBER: u8 = 3; }
    /// All three tweakeys go on the stack at the start of each block: the faster choice.
    Precomputed: Tweakeys { const PRECOMPUTED: bool = true; }
    /// Each step adds the key and the tweak apart, which takes less stack.
    OnTheFly: Tweakeys { const PRECOMPUTED: bool = false; }
}
