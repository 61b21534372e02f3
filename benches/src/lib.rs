//! The measuring firmware.

#![no_std]
