//! The mixing function `f` and its inverse, a byte at a time.

/// `S1` to `S4`, for the nibbles from the highest down.
const S: [[u16; 16]; 4] = [
    [7, 12, 14, 9, 2, 1, 5, 15, 11, 6, 13, 0, 4, 8, 10, 3],
    [4, 10, 1, 6, 8, 15, 7, 12, 3, 0, 14, 13, 5, 9, 11, 2],
    [2, 15, 12, 1, 5, 6, 10, 13, 14, 8, 3, 4, 0, 11, 9, 7],
    [15, 4, 5, 8, 9, 7, 2, 1, 10, 3, 0, 14, 6, 12, 13, 11],
];

const fn linear(x: u16) -> u16 {
    x ^ x.rotate_left(6) ^ x.rotate_left(10)
}

/// The low byte's share of `f`.
const fn of_low(byte: usize) -> u16 {
    linear(S[2][byte >> 4] << 4 | S[3][byte & 15])
}

/// The high byte's share of `f`.
const fn of_high(byte: usize) -> u16 {
    linear(S[0][byte >> 4] << 12 | S[1][byte & 15] << 8)
}

/// A linear map that lets `f` be undone by elimination: it takes the low byte of the high share to
/// its high byte. `L` commutes with exchanging bytes, so it takes the low share's high byte to its
/// low byte too. Thus `h ^ CROSS[l]` is free of the high share, and `l ^ CROSS[h]` of the low.
const CROSS: [u8; 256] = {
    let mut table = [0; 256];
    let mut byte = 0;
    while byte < 256 {
        let [l, h] = of_high(byte).to_le_bytes();
        table[l as usize] = h;
        byte += 1;
    }
    table
};

crate::flash_table! {
    /// `f(x) = F[low byte] ^ F[256 + high byte]`.
    #[unsafe(export_name = "cipher16_hummingbird2_f")]
    pub(super) static F: [u16; 512] = {
        let mut table = [0; 512];
        let mut byte = 0;
        while byte < 256 {
            table[byte] = of_low(byte);
            table[256 + byte] = of_high(byte);
            byte += 1;
        }
        table
    };

    #[unsafe(export_name = "cipher16_hummingbird2_cross")]
    pub(super) static CROSS_TABLE: [u8; 256] = CROSS;

    /// The low byte of `x`, at `h ^ CROSS[l]`, where `f(x)` has the bytes `l` and `h`.
    #[unsafe(export_name = "cipher16_hummingbird2_low")]
    pub(super) static LOW: [u8; 256] = {
        let mut table = [0; 256];
        let mut byte = 0;
        while byte < 256 {
            let [l, h] = of_low(byte).to_le_bytes();
            table[(h ^ CROSS[l as usize]) as usize] = byte as u8;
            byte += 1;
        }
        table
    };

    /// The high byte of `x`, at `l ^ CROSS[h]`.
    #[unsafe(export_name = "cipher16_hummingbird2_high")]
    pub(super) static HIGH: [u8; 256] = {
        let mut table = [0; 256];
        let mut byte = 0;
        while byte < 256 {
            let [l, h] = of_high(byte).to_le_bytes();
            table[(l ^ CROSS[h as usize]) as usize] = byte as u8;
            byte += 1;
        }
        table
    };
}
