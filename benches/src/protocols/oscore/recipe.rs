use ae_modes::consts::{U8, U13};
use sha256_16::HkdfSha256;

pub(crate) type Ccm = ae_modes::Ccm<aes16::cache_safe::Aes128Enc, U8, U13>;

/// In 16 bytes, the key of the end that has this ID. In 13 and with an empty ID, the common IV.
pub(crate) fn derive(
    master: &mut HkdfSha256,
    id: &[u8],
    id_context: Option<&[u8]>,
    output: &mut [u8],
) -> Option<()> {
    // The info is CBOR: [id, id_context or null, algorithm 10, "Key" or "IV", length].
    let start = [0x85, bytes_head(id, 7)?];
    let context_head = id_context.map_or(Some(0xf6), |context| bytes_head(context, 23))?;
    let length = output.len() as u8;
    let end: &[u8] = match output.len() {
        16 => &[10, 0x63, b'K', b'e', b'y', length],
        13 => &[10, 0x62, b'I', b'V', length],
        _ => return None,
    };
    let info = [&start, id, &[context_head], id_context.unwrap_or(&[]), end];
    master.expand(&info, output).ok()
}

/// `id` is that of the end which chose the partial IV, `iv`.
pub(crate) fn nonce(common_iv: &[u8; 13], id: &[u8], iv: &[u8]) -> Option<[u8; 13]> {
    let mut nonce = *common_iv;
    nonce[0] ^= id.len() as u8;
    let id_field = nonce[..8].iter_mut().rev().zip(id.iter().rev());
    id_field.for_each(|(a, b)| *a ^= b);
    let iv_field = nonce.iter_mut().rev().zip(iv.iter().rev());
    iv_field.for_each(|(a, b)| *a ^= b);
    (id.len() <= 7 && iv.len() <= 5).then_some(nonce)
}

/// The associated data of a request and of its response, from the request's ID and partial IV.
pub(crate) fn header<'a>(buffer: &'a mut [u8; 31], id: &[u8], iv: &[u8]) -> Option<&'a [u8]> {
    // CBOR: ["Encrypt0", no bytes, the bytes of [version 1, [10], id, iv, no options]].
    let (id_head, iv_head) = (bytes_head(id, 7)?, [bytes_head(iv, 5)?]);
    let (head, no_options) = (0x47 + (id.len() + iv.len()) as u8, [0x40]);
    let start = [
        0x83, 0x68, b'E', b'n', b'c', b'r', b'y', b'p', b't', b'0', 0x40, head,
    ];
    let middle = [0x85, 1, 0x81, 10, id_head];
    let parts = [&start[..], &middle, id, &iv_head, iv, &no_options];
    let places = buffer.iter_mut().zip(parts.into_iter().flatten());
    places.for_each(|(place, byte)| *place = *byte);
    buffer.get(..19 + id.len() + iv.len())
}

/// What precedes a short string of bytes in CBOR.
fn bytes_head(bytes: &[u8], longest: usize) -> Option<u8> {
    (bytes.len() <= longest).then_some(0x40 | bytes.len() as u8)
}
