//! GCM in two passes, with GHASH a bit at a time and nothing kept between messages.

use super::block::add;
use super::sbox::mask;

type Block = [u8; 16];

/// One message. Its methods take the block cipher, as a function of a key and a block.
pub(crate) struct GcmJob<'a> {
    tag: Block,
    key: &'a Block,
    nonce: &'a [u8; 12],
    header: &'a [u8],
    text: &'a mut [u8],
}

impl<'a> GcmJob<'a> {
    #[inline(always)]
    pub(crate) fn new(
        key: &'a Block,
        nonce: &'a [u8; 12],
        header: &'a [u8],
        text: &'a mut [u8],
    ) -> Self {
        Self {
            tag: [0; 16],
            key,
            nonce,
            header,
            text,
        }
    }

    /// Encrypts or decrypts the text.
    pub(super) fn crypt(&mut self, cipher: impl Fn(&Block, &mut Block)) {
        let mut counter = 1;
        for_each_block(self.text.len(), |start| {
            counter += 1;
            let mut pad = counter_block(self.nonce, counter);
            cipher(self.key, &mut pad);
            add(self.text.get_mut(start..).unwrap_or_default(), &pad);
        });
    }

    /// The tag of the header and the text, which is taken as ciphertext.
    pub(super) fn tag(&mut self, cipher: impl Fn(&Block, &mut Block)) -> &Block {
        let mut hash_key = [0; 16];
        cipher(self.key, &mut hash_key);

        let mut lengths = [0; 16];
        let (header_length, text_length) = lengths.split_at_mut(8);
        write_bit_length(header_length, self.header.len());
        write_bit_length(text_length, self.text.len());

        let mut hash = [0; 16];
        for data in [self.header, self.text, &lengths] {
            for_each_block(data.len(), |start| {
                add(&mut hash, data.get(start..).unwrap_or_default());
                hash = multiply(&hash, &hash_key);
            });
        }

        self.tag = counter_block(self.nonce, 1);
        cipher(self.key, &mut self.tag);
        add(&mut self.tag, &hash);
        &self.tag
    }
}

/// Visits the offset of each block. `chunks` would bring in a division.
#[inline(always)]
fn for_each_block(length: usize, mut visit: impl FnMut(usize)) {
    let mut start = 0;
    while start < length {
        visit(start);
        start += 16;
    }
}

fn counter_block(nonce: &[u8; 12], counter: u32) -> Block {
    let mut block = [0; 16];
    add(&mut block, nonce);
    add(&mut block[12..], &counter.to_be_bytes());
    block
}

/// Writes eight times `length`, big-endian, without an integer wider than the CPU's.
fn write_bit_length(field: &mut [u8], mut length: usize) {
    let mut carried = 0;
    for byte in field.iter_mut().rev() {
        *byte = (length as u8) << 3 | carried;
        carried = (length as u8) >> 5;
        length >>= 8;
    }
}

/// A product in GCM's field, by Horner's rule. The highest power is the last bit of the last byte.
fn multiply(a: &Block, b: &Block) -> Block {
    let mut product = [0; 16];
    for mut bits in a.iter().rev().copied() {
        for _ in 0..8u8 {
            let selected = mask(bits & 1);
            bits >>= 1;
            let mut carry = 0;
            for (byte, b) in product.iter_mut().zip(b) {
                let shifted = *byte >> 1 | mask(carry) & 0x80;
                carry = *byte & 1;
                *byte = shifted ^ (selected & b);
            }
            product[0] ^= mask(carry) & 0xe1;
        }
    }
    product
}
