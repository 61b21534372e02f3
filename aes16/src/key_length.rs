//! The three lengths of key, for types that learn theirs at run time.

/// One of three things, by the length of the key.
#[derive(Clone)]
pub(crate) enum Length<Short, Middle, Long> {
    Short(Short),
    Middle(Middle),
    Long(Long),
}

/// Does the same work on whichever it is.
macro_rules! each_length {
    ($length:expr, $keys:ident => $work:expr) => {
        match $length {
            $crate::key_length::Length::Short($keys) => $work,
            $crate::key_length::Length::Middle($keys) => $work,
            $crate::key_length::Length::Long($keys) => $work,
        }
    };
}

/// The items of `Engine` for such a type. `$checked` checks a key's length, and gives what expands it.
macro_rules! several_key_sizes {
    ($checked:path) => {
        const SEVERAL_KEY_SIZES: bool = true;

        #[inline(always)]
        fn keying(key: &[u8]) -> Option<impl FnOnce() -> Self> {
            $checked(key).ok()
        }
    };
}

pub(crate) use {each_length, several_key_sizes};
