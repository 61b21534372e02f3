//! The one place where a secret becomes public: whether a tag is right.

/// Whether two tags are equal, in a time that depends only on their lengths.
///
/// Never inlined: the constant-time check knows this function by name, and lets callers branch on
/// its result and on no other secret.
#[inline(never)]
pub fn tags_match(computed: &[u8], received: &[u8]) -> bool {
    if computed.len() != received.len() {
        return false;
    }
    let difference = crate::block::difference(computed, received);
    // The borrow of `difference - 1`, as a comparison may compile to a branch.
    let borrow = core::hint::black_box(u16::from(difference)).wrapping_sub(1);
    (borrow >> 8) & 1 == 1
}
