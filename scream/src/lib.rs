//! The SCREAM tweakable block cipher and its mode for the MSP430 and AVR.

#![no_std]
