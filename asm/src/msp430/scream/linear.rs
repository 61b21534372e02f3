//! SCREAM's linear map on a row, from which the kernels' tables are made. The AVR kernels use this
//! file too.

/// The images of bits 0 to 15.
const L: [u16; 16] = [
    0x385c, 0x52a9, 0x7bb3, 0x96c1, 0xd76d, 0x3ae0, 0xe524, 0xfea5, 0x464b, 0xf1af, 0xa133, 0x7f74,
    0x6712, 0x7a6f, 0x701b, 0x8ab1,
];

/// The image of `row`. L is orthogonal, so its inverse is its transpose.
pub(super) const fn image(row: u16, inverse: bool) -> u16 {
    let mut result = 0;
    let mut bit = 0;
    while bit < 16 {
        result ^= if inverse {
            ((L[bit] & row).count_ones() as u16 & 1) << bit
        } else {
            L[bit] * (row >> bit & 1)
        };
        bit += 1;
    }
    result
}
