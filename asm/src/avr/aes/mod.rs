//! AES with the state in registers and only the S-boxes in flash.

pub mod on_the_fly;
pub mod stored;

use cipher::{Array, consts::U16};

use crate::{aes_field, table::Paged};

type Block = Array<u8, U16>;

crate::flash_static! {
    static SBOX: Paged<[u8; 256]> = Paged(aes_field::sbox());
    static INVERSE_SBOX: Paged<[u8; 256]> = Paged(aes_field::inverse_sbox());
}
