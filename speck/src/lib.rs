//! The Speck block ciphers for the MSP430 and AVR.

#![no_std]
