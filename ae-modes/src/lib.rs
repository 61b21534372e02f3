//! Authenticated modes of operation for the MSP430 and AVR.

#![no_std]
