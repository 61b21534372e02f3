//! The stored record. The README gives its format.

pub(crate) const SIZE: usize = 12;
const VERSION: u8 = 1;

pub(crate) type Bytes = [u8; SIZE];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Record {
    Blank,
    Broken,
    OtherVersion(u8),
    Limit(u32),
}

// An unfinished write or erase moves bits one way only, so it cannot keep a value and its complement in step.
pub(crate) fn encode(limit: u32) -> Bytes {
    let [a, b, c, d] = limit.to_le_bytes();
    [b'N', b'C', VERSION, !VERSION, a, b, c, d, !a, !b, !c, !d]
}

pub(crate) fn decode(bytes: &Bytes) -> Record {
    match *bytes {
        [b'N', b'C', version, check, a, b, c, d, e, f, g, h] if check == !version => {
            let limit = u32::from_le_bytes([a, b, c, d]);
            if version != VERSION {
                Record::OtherVersion(version)
            } else if limit == !u32::from_le_bytes([e, f, g, h]) {
                Record::Limit(limit)
            } else {
                Record::Broken
            }
        }
        _ if bytes.iter().all(|&byte| byte == 0xff) => Record::Blank,
        _ => Record::Broken,
    }
}
