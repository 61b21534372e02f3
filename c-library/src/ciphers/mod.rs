//! The kinds of AES. Each has its own copy of every mode, so that a program links only the kind it uses.

/// Calls a macro for each kind, with the prefix of its functions, and its contexts for encryption,
/// decryption and GCM. The first kind's functions get the docs, and the others refer to them.
macro_rules! for_each_cipher {
    ($functions:ident) => {
        $functions!([documented "c16_"] c16_aes128 c16_aes128_dec c16_gcm);
        $functions!([alias "c16_aes_"] c16_aes c16_aes_dec c16_aes_gcm);
        $functions!([alias "c16_compact128_"] c16_compact128 c16_compact128_dec c16_compact128_gcm);
        $functions!([alias "c16_compact192_"] c16_compact192 c16_compact192_dec c16_compact192_gcm);
        $functions!([alias "c16_compact256_"] c16_compact256 c16_compact256_dec c16_compact256_gcm);
        #[cfg(any(target_arch = "msp430", cbindgen))]
        $functions!([msp430 "c16_cache_safe128_"] c16_cache_safe128 c16_cache_safe128_dec c16_cache_safe128_gcm);
        #[cfg(any(target_arch = "msp430", cbindgen))]
        $functions!([msp430 "c16_cache_safe192_"] c16_cache_safe192 c16_cache_safe192_dec c16_cache_safe192_gcm);
        #[cfg(any(target_arch = "msp430", cbindgen))]
        $functions!([msp430 "c16_cache_safe256_"] c16_cache_safe256 c16_cache_safe256_dec c16_cache_safe256_gcm);
        #[cfg(any(target_arch = "msp430", cbindgen))]
        $functions!([msp430 "c16_accelerator128_"] c16_accelerator128 c16_accelerator128 c16_accelerator128_gcm);
        #[cfg(any(target_arch = "msp430", cbindgen))]
        $functions!([msp430 "c16_accelerator256_"] c16_accelerator256 c16_accelerator256 c16_accelerator256_gcm);
    };
}

/// Declares one kind's functions. Each returns a status, and may call the others.
macro_rules! functions {
    ($kind:tt $($(#[doc = $doc:literal])+ $([$arrays:literal])? fn $name:ident $arguments:tt $body:block)+) => {
        const _: () = {
            $(functions!(@one $kind $name [$($doc)+] [$($arrays)?] $arguments $body);)+
        };
    };
    (@one [documented $prefix:literal] $name:ident [$($doc:literal)+] $($rest:tt)+) => {
        functions!(@export $prefix $name [$($doc),+] $($rest)+);
    };
    (@one [alias $prefix:literal] $name:ident $docs:tt $($rest:tt)+) => {
        functions!(@export $prefix $name [concat!(" As c16_", stringify!($name), ".")] $($rest)+);
    };
    (@one [msp430 $prefix:literal] $name:ident $docs:tt $($rest:tt)+) => {
        functions!(@export $prefix $name [concat!(" As c16_", stringify!($name), "."), " Only on the MSP430."] $($rest)+);
    };
    (@export $prefix:literal $name:ident [$($doc:expr),+] [$($arrays:literal)?] $arguments:tt $body:block) => {
        $(#[doc = $doc])+
        $(#[doc = concat!(" cbindgen:ptrs-as-arrays=", $arrays)])?
        #[inline(never)]
        #[unsafe(export_name = concat!($prefix, stringify!($name)))]
        pub unsafe extern "C" fn $name $arguments -> core::ffi::c_int $body
    };
}

#[cfg(any(target_arch = "msp430", cbindgen))]
mod accelerator;
#[cfg(any(target_arch = "msp430", cbindgen))]
mod cache_safe;
mod software;

#[cfg(any(target_arch = "msp430", cbindgen))]
pub(crate) use self::{accelerator::*, cache_safe::*};
pub(crate) use software::*;
