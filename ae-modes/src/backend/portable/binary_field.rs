//! GCM's field. The first bit of a block is x⁰, so in big-endian words × x is a shift to the right.

use cipher::consts::U16;
use cipher16_engine::Block;

use super::mask;

/// The big-endian words of a block.
pub(crate) type Element = [u16; 8];

/// x¹²⁸ = 1 + x + x² + x⁷, as a first word.
const REDUCTION: u16 = 0xE100;

pub(crate) fn read(block: &Block<U16>) -> Element {
    let mut element = [0; 8];
    for (word, pair) in element.iter_mut().zip(block.0.as_chunks().0) {
        *word = u16::from_be_bytes(*pair);
    }
    element
}

pub(crate) fn write(block: &mut Block<U16>, element: &Element) {
    for (pair, word) in block.0.as_chunks_mut().0.iter_mut().zip(element) {
        *pair = word.to_be_bytes();
    }
}

/// Spelt out: a loop over a table's entry could compile to comparisons of its secret address.
pub(crate) fn add(sum: &mut Element, term: &Element) {
    let word = |index: usize| sum[index % 8] ^ term[index % 8];
    *sum = [
        word(0),
        word(1),
        word(2),
        word(3),
        word(4),
        word(5),
        word(6),
        word(7),
    ];
}

pub(crate) fn times_x(element: &mut Element) {
    let mut carry = mask(element[7]) & REDUCTION;
    for word in element {
        (*word, carry) = (*word >> 1 ^ carry, *word << 15);
    }
}

/// Fills a table of zeros with the products of `factor` and the polynomials that are its indices.
/// Leaves `factor` multiplied by x once for each bit of an index.
pub(crate) fn fill_multiples<const N: usize>(table: &mut [Element; N], factor: &mut Element) {
    let mut bit = N / 2;
    while bit != 0 {
        for (index, entry) in table.iter_mut().enumerate() {
            if index & bit != 0 {
                add(entry, factor);
            }
        }
        times_x(factor);
        bit /= 2;
    }
}
