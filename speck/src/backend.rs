//! The one place that chooses between the kernels and the portable code.

macro_rules! round_keys {
    (portable, $name:ident, $word:literal, $rounds:literal) => {
        $crate::rounds::RoundKeys<$word, $rounds>
    };
    ($($set:tt)+) => {
        $crate::backend::kernel_keys!($($set)+)
    };
}

cipher16_asm::by_cpu! {
    if feature = "asm";
    msp430 | avr => {
        macro_rules! kernel_keys {
            ($shape:ident, $name:ident, $word:literal, $rounds:literal) => {
                cipher16_asm::native::speck::$shape::$name
            };
        }

        /// The kernels work in registers and in the round keys.
        pub(crate) const KERNEL_STACK: usize = 0;
    }
    _ => {
        macro_rules! kernel_keys {
            ($shape:ident, $name:ident, $word:literal, $rounds:literal) => {
                $crate::rounds::RoundKeys<$word, $rounds>
            };
        }

        pub(crate) const KERNEL_STACK: usize = cipher16_engine::wiping::HELPERS;
    }
}

/// How deep each shape leaves secrets below its caller.
macro_rules! stack {
    (portable) => {
        cipher16_engine::wiping::HELPERS
    };
    ($shape:ident) => {
        $crate::backend::KERNEL_STACK
    };
}

pub(crate) use {kernel_keys, round_keys, stack};
