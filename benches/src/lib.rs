//! The measuring firmware.
//!
//! A [`Subject`] fits an algorithm's public API to one interface, and [`export_probes!`] turns it
//! into C functions. xtask links them into a firmware, boots it on a simulator, and calls them as a
//! debugger would, so the compiler sees none of the inputs.

#![no_std]
#![cfg_attr(
    any(target_arch = "msp430", target_arch = "avr"),
    feature(asm_experimental_arch)
)]
#![allow(unsafe_code)]

pub mod accelerator;
mod adapters;
pub mod aes_kernels;
pub mod ascon;
pub mod faulty;
pub mod hashes;
pub mod interfaces;
pub mod lightweight;
pub mod modes;
pub mod probe;
pub mod protocols;
#[cfg(any(target_os = "none", target_arch = "avr"))]
mod runtime;
pub mod scream;
pub mod sha256;
mod subject;

pub use adapters::{Aead, Block, BlockDec, BlockEnc, Keyed, Seal};
pub use subject::{Length, Packet, Shape, Subject, Verdict, array};

/// Every name that the type of a catalog entry may use, on the host and in firmware alike.
pub mod prelude {
    pub use crate::{Aead, Block, BlockDec, BlockEnc, Seal};
    pub use crate::{
        accelerator, aes_kernels, ascon, faulty, hashes, interfaces, lightweight, modes, protocols,
        scream, sha256,
    };
    pub use cipher::consts::*;
    pub use {
        ae_modes, aes16, ascon16, cipher16_asm, cipher16_engine, hal_cc430_aes,
        lightweight_ciphers, scream16, sha256_16, speck16,
    };
    #[cfg(feature = "peers")]
    pub use {aes, aes_gcm, ascon_aead, ascon_hash256, ccm, cmac, ctr, eax, ocb3, speck_cipher};
    #[cfg(feature = "peers")]
    pub use {aes_gcm_010, ccm_05, hkdf, hmac, sha2};
}

/// Runs the example of the project's README.
#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
struct Readme;
