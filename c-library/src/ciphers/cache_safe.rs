//! The contexts of AES whose time is constant behind FRAM's cache.

use ae_modes::AnyGcm;
use aes16::cache_safe::{Aes128Dec, Aes128Enc, Aes192Dec, Aes192Enc, Aes256Dec, Aes256Enc};

keyed! {
    " Only on the MSP430.";
    /// AES-128 for a part with FRAM, whose cache shows in the time of the others in software. It holds its own tables, so
    /// THE CONTEXT MUST BE IN RAM, and never in FRAM. Its functions start with its name.
    c16_cache_safe128[220] = Aes128Enc, 16;
    /// The same, to decrypt blocks and CBC.
    c16_cache_safe128_dec[220] = Aes128Dec, 16;
    /// The same, with the tables of GCM.
    c16_cache_safe128_gcm[476] = AnyGcm<Aes128Enc>, 16;
    /// As c16_cache_safe128, for AES-192.
    c16_cache_safe192[236] = Aes192Enc, 24;
    /// The same, to decrypt blocks and CBC.
    c16_cache_safe192_dec[236] = Aes192Dec, 24;
    /// The same, with the tables of GCM.
    c16_cache_safe192_gcm[492] = AnyGcm<Aes192Enc>, 24;
    /// As c16_cache_safe128, for AES-256.
    c16_cache_safe256[252] = Aes256Enc, 32;
    /// The same, to decrypt blocks and CBC.
    c16_cache_safe256_dec[252] = Aes256Dec, 32;
    /// The same, with the tables of GCM.
    c16_cache_safe256_gcm[508] = AnyGcm<Aes256Enc>, 32;
}
