//! What the C library asks of an authenticated mode, for a packet in pieces.

/// A packet whose pieces have any lengths, and are changed where they lie.
///
/// The caller keeps to the order of these methods, and must not act on plaintext before it has checked the tag.
/// A method fails, before it changes a piece, if the mode does not allow the total length.
pub trait InPlace {
    /// Adds a piece of associated data.
    fn absorb_header(&mut self, piece: &[u8]) -> Option<()>;

    /// Comes once, even if there was no associated data.
    fn end_header(&mut self) -> Option<()>;

    /// Encrypts or decrypts a piece of the message.
    fn transform(&mut self, piece: &mut [u8], opens: bool) -> Option<()>;

    /// Ends the packet, and gives the 16 bytes of its tag.
    fn finish(&mut self) -> Option<&[u8]>;
}
