//! Tables on an AVR with more than 64 KiB of flash.
