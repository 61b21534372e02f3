//! Ciphers whose round keys the compiler works out.

pub(crate) mod round_keys;

/// A cipher whose key schedule is worked out at compile time, and stays in flash.
///
/// The first argument is a type of this crate's root or of [`balanced`](crate::balanced), and the second
/// a constant array of its key's length. The result is an [`InFlash`] of that type. It is a constant
/// expression, and needs no `unsafe` or compiler feature in your crate.
///
/// **The key is then part of the firmware's image.** The [front page](crate#a-key-in-flash) says what
/// that means for read-out protection and for updates.
///
/// Not for an MSP430 with FRAM: see [Behind a cache](crate#behind-a-cache).
///
/// ```
/// #![forbid(unsafe_code)]
/// use aes16::cipher::BlockCipherEncrypt;
/// use aes16::{Aes128Enc, Block, InFlash, in_flash};
/// use hex_literal::hex;
///
/// const KEY: [u8; 16] = hex!("000102030405060708090a0b0c0d0e0f");
/// let aes: InFlash<Aes128Enc> = in_flash!(Aes128Enc, KEY);
///
/// let mut block = Block::from(hex!("00112233445566778899aabbccddeeff"));
/// aes.encrypt_block(&mut block);
/// assert_eq!(block, hex!("69c4e0d86a7b0430d8cdb78070b4c55a"));
/// ```
///
/// Each use of the macro has a schedule of its own, so copy the result to share one.
/// A key of another length does not compile:
///
/// ```compile_fail,E0308
/// let aes = aes16::in_flash!(aes16::Aes256Enc, [0; 16]);
/// ```
///
/// Nor does a type that stores no schedule:
///
/// ```compile_fail,E0277
/// let aes = aes16::in_flash!(aes16::compact::Aes128Enc, [0; 16]);
/// ```
#[macro_export]
macro_rules! in_flash {
    ($cipher:ty, $key:expr $(,)?) => {{
        #[cfg_attr(
            target_arch = "avr",
            unsafe(link_section = ::core::concat!(
                ".progmem.gcc.", ::core::module_path!(), ".aes16.", ::core::line!(), ".", ::core::column!()
            ))
        )]
        static AES16_ROUND_KEYS: <$cipher as $crate::Scheduled>::Table = {
            let words = $crate::InFlash::<$cipher>::schedule($key);
            // SAFETY: on AVR, the section above lies beside the S-box's, within the reach of `lpm`.
            unsafe { $crate::Table::in_flash(words) }
        };
        $crate::InFlash::<$cipher>::new(&AES16_ROUND_KEYS)
    }};
}

/// The types that [`in_flash!`] takes.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no key schedule to keep in flash",
    note = "`in_flash!` takes the types of `aes16` and `aes16::balanced`, such as `aes16::Aes128Enc`"
)]
pub trait Scheduled {
    #[doc(hidden)]
    type Table: Sync + 'static;
}

/// The cipher `C` with its round keys in flash, as [`in_flash!`] makes it. It is one pointer.
///
/// It has the directions of `C`, and drives the same modes: `Ccm::from(in_flash!(Aes128Enc, KEY))`.
/// On CPUs other than the MSP430 and AVR each call sets the key up again, so short packets are slower.
pub struct InFlash<C: Scheduled> {
    pub(crate) table: &'static C::Table,
}

impl<C: Scheduled> InFlash<C> {
    #[doc(hidden)]
    #[inline(always)]
    pub const fn new(table: &'static C::Table) -> Self {
        Self { table }
    }
}

impl<C: Scheduled> Clone for InFlash<C> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<C: Scheduled> Copy for InFlash<C> {}

/// Lets the nine types in scope, of one strategy, be kept in flash.
macro_rules! scheduled_types {
    ($strategy:ident) => {
        $crate::in_flash::key_size!($strategy, Aes128, Aes128Enc, Aes128Dec, U16, 16, 11);
        $crate::in_flash::key_size!($strategy, Aes192, Aes192Enc, Aes192Dec, U24, 24, 13);
        $crate::in_flash::key_size!($strategy, Aes256, Aes256Enc, Aes256Dec, U32, 32, 15);
    };
}

macro_rules! key_size {
    ($strategy:ident, $both:ident, $enc:ident, $dec:ident, $key_size:ident, $key_bytes:literal, $round_keys:literal) => {
        const _: () = {
            use strategy::flash::{backwards, decrypt_form, encrypt_form, forwards};
            use $crate::backend::{$strategy as strategy, directions};
            use $crate::in_flash::scheduled;

            type Flash<C> = $crate::InFlash<C>;
            const N: usize = $round_keys;
            const STACK: usize = strategy::stack($key_bytes);

            scheduled!($both, $key_size, $key_bytes, 16 * N, [encrypt_form, decrypt_form]);
            scheduled!($enc, $key_size, $key_bytes, 8 * N, [encrypt_form]);
            scheduled!($dec, $key_size, $key_bytes, 8 * N, [decrypt_form]);

            directions!(STACK, Flash<$both>, |aes|
                encrypt: forwards::<N, _>(aes.table), decrypt: backwards::<N, _>(aes.table));
            directions!(STACK, Flash<$enc>, |aes| encrypt: forwards::<N, _>(aes.table),);
            directions!(STACK, Flash<$dec>, |aes| decrypt: backwards::<N, _>(aes.table));

            strategy::engine!(Flash<$both>, |aes| forwards::<N, _>(aes.table), backwards::<N, _>(aes.table));
            strategy::engine!(Flash<$enc>, |aes| forwards::<N, _>(aes.table));
        };
    };
}

/// Gives a type its table, which holds the `N` round keys in each of some forms.
macro_rules! scheduled {
    ($name:ident, $key_size:ident, $key_bytes:literal, $words:expr, [$($form:ident),+]) => {
        impl $crate::Scheduled for $name {
            type Table = $crate::Table<u16, { $words }>;
        }

        impl $crate::InFlash<$name> {
            #[doc(hidden)]
            pub const fn schedule(key: [u8; $key_bytes]) -> [u16; $words] {
                use $crate::in_flash::round_keys::{expand, unmix, words};
                let plain = expand::<$key_bytes, N>(key);
                words(&[$($form(plain, unmix(plain))),+])
            }
        }

        cipher16_engine::block_cipher!(
            [] $crate::InFlash<$name>, stringify!($name), key: cipher::consts::$key_size, block: cipher::consts::U16
        );
    };
}

pub(crate) use {key_size, scheduled, scheduled_types};
