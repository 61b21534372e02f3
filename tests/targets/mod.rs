//! What the catalog's checks cannot reach: other parts, real packets, and faults planted for those checks.

mod accelerator;
mod avr_cores;
mod branch_range;
mod large_flash;
mod multiplier;
mod packets;
mod planted_faults;
mod remembered_passes;
mod wait_states;
