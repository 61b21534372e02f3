//! A driver for the AES accelerators of the CC430 and MSP430FR59xx.

#![no_std]
