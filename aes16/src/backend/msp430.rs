//! The backend for the MSP430.

macro_rules! strategy {
    ($name:ident, $engine:path $(, $flash:ident)?) => {
        pub(crate) mod $name {
            use cipher16_asm::msp430::aes::$name as kernels;

            pub(crate) use $engine;

            pub(crate) type EncryptKeys<const K: usize, const N: usize> = kernels::EncryptKeys<N>;
            pub(crate) type DecryptKeys<const K: usize, const N: usize> = kernels::DecryptKeys<N>;
            pub(crate) type BothKeys<const K: usize, const N: usize> = kernels::BothKeys<N>;

            pub(crate) const fn stack(_: usize) -> usize {
                kernels::STACK
            }

            $(pub(crate) mod $flash {
                use cipher16_asm::Table;
                use cipher16_asm::msp430::aes::$name::{
                    Backwards, DecryptKeys, EncryptKeys, Forwards,
                };
                pub(crate) use cipher16_asm::msp430::aes::$name::{decrypt_form, encrypt_form};

                #[inline(always)]
                pub(crate) fn forwards<const N: usize, const W: usize>(
                    table: &Table<u16, W>,
                ) -> Forwards<'_> {
                    EncryptKeys::<N>::in_table(table).forwards()
                }

                #[inline(always)]
                pub(crate) fn backwards<const N: usize, const W: usize>(
                    table: &Table<u16, W>,
                ) -> Backwards<'_> {
                    DecryptKeys::<N>::in_table(table).backwards()
                }
            })?
        }
    };
}

strategy!(stored, crate::backend::kernels::engine, flash);
// Kernels for runs of blocks would cost more flash than these types are meant to.
strategy!(balanced, crate::portable::stored::engine, flash);
strategy!(cache_safe, crate::portable::cache_safe::engine);
