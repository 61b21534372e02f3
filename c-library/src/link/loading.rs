//! Installing and loading an identity, on each kind of memory.

use super::endpoint::{self, c16_endpoint};
use super::identity::{self, c16_identity};
use super::node::{self, c16_node};
use crate::ciphers::*;

macro_rules! ciphers {
    ($($context:ident $init:ident)+) => {$(
        #[cfg(not(cbindgen))]
        impl super::Cipher for $context {
            const INIT: unsafe extern "C" fn(*mut Self, *const u8) = {
                unsafe extern "C" {
                    fn $init(context: *mut $context, key: *const u8);
                }
                $init
            };
        }
    )+};
}

ciphers!(c16_aes128 c16_aes128_init c16_compact128 c16_compact128_init);
#[cfg(target_arch = "msp430")]
ciphers!(c16_accelerator128 c16_accelerator128_init c16_cache_safe128 c16_cache_safe128_init);

macro_rules! loaders {
    ($memory:tt $only:tt $place:tt $extra:tt $medium:tt $about:literal [$($(#[$attribute:meta])* $prefix:literal $cipher:ident),+]) => {
        function! {
            /// Stores an identity with fresh counts, in place of whatever was there. It refuses a key that it can tell has been used.
            ("c16_identity_install_") $memory $only (identity: *const c16_identity) $place $extra $medium
            |medium| identity::install(identity, medium())
        }
        $(
            function! {
                $(#[$attribute])*
                /// Reads the identity and its counts after a reset, and writes nothing. It sets up aes, which must stay as long as the node.
                ($prefix "node_load_") $memory $only (node: *mut c16_node, aes: *mut $cipher) $place $extra $medium
                |medium| node::load(node, aes, medium)
            }
            function! {
                $(#[$attribute])*
                /// The same for an endpoint.
                ($prefix "endpoint_load_") $memory $only (endpoint: *mut c16_endpoint, aes: *mut $cipher) $place $extra $medium
                |medium| endpoint::load(endpoint, aes, medium, wears!($memory), true)
            }
        )+
    };
}

macro_rules! wears {
    ("fram") => {
        false
    };
    ($other:tt) => {
        true
    };
}

macro_rules! function {
    (
        $(#[$attribute:meta])* ($($start:literal)+) $memory:literal [$($only:literal)?] ($($context:ident: $type:ty),+)
        ($place:ident: $place_type:ty) ($($extra:ident)?) { $medium:expr } |$name:ident| $body:expr
    ) => {
        const _: () = {
            $(#[$attribute])*
            $(#[doc = $only])?
            #[unsafe(export_name = concat!($($start,)+ $memory))]
            pub unsafe extern "C" fn function($($context: $type,)+ $place: $place_type, $($extra: u16)?) -> core::ffi::c_int {
                #[cfg(not(cbindgen))]
                // SAFETY: the header's rules for pointers, and the caller has named the part's memory.
                unsafe {
                    let $name = move || $medium;
                    $body
                }
            }
        };
    };
}

for_each_memory!(loaders, 1);
