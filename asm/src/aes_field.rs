//! The field and the S-box of AES. The functions branch on their arguments: they are for building tables.

/// The product of two field elements.
pub const fn multiply(mut a: u8, mut b: u8) -> u8 {
    let mut product = 0;
    while b != 0 {
        if b & 1 == 1 {
            product ^= a;
        }
        a = (a << 1) ^ if a & 0x80 == 0 { 0 } else { 0x1b };
        b >>= 1;
    }
    product
}

/// The S-box: inversion in the field, then an affine map.
pub const fn sbox() -> [u8; 256] {
    const GENERATOR: u8 = 0x03;
    const GENERATOR_INVERSE: u8 = 0xf6;

    let mut table = [0x63; 256];
    let (mut element, mut inverse) = (1, 1u8);
    loop {
        table[element as usize] ^= inverse
            ^ inverse.rotate_left(1)
            ^ inverse.rotate_left(2)
            ^ inverse.rotate_left(3)
            ^ inverse.rotate_left(4);
        element = multiply(element, GENERATOR);
        inverse = multiply(inverse, GENERATOR_INVERSE);
        if element == 1 {
            return table;
        }
    }
}

/// The inverse of [`sbox`].
pub const fn inverse_sbox() -> [u8; 256] {
    let sbox = sbox();
    let mut table = [0; 256];
    let mut byte = 0;
    while byte < 256 {
        table[sbox[byte] as usize] = byte as u8;
        byte += 1;
    }
    table
}

crate::flash_table! {
    /// [`sbox`], as a table.
    pub static SBOX: [u8; 256] = sbox();
    /// [`inverse_sbox`], as a table.
    pub static INVERSE_SBOX: [u8; 256] = inverse_sbox();
}
