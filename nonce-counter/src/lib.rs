//! Nonces that survive a reset, and a replay window.

#![no_std]
