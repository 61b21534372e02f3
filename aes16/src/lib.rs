//! AES for the MSP430 and AVR, from fastest to smallest.

#![no_std]
