//! Lightweight ciphers for study and existing protocols on the MSP430 and AVR.

#![no_std]
