//! A cycle-counting MSP430 simulator that tracks secrets.
