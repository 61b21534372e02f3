//! Packets that come in fragments, and associated data that is processed once.
//!
//! The associated data goes first, to a [`Header`], and then the message to a [`Sealer`] or an
//! [`Opener`]. Pieces have any lengths, and the result equals the one-shot one. Both gather their
//! output in a buffer that they hold on to, so plaintext is out of reach until its tag is checked.
//!
//! ```
//! # use ae_modes::{Foreign, Gcm, KeyInit, pieces::Piecewise};
//! # type Aes = Foreign<aes::Aes128>;
//! let gcm = Gcm::<Aes>::new(&[7; 16].into());
//! let mut header = gcm.header();
//! header.update(b"node 12, ")?;
//! header.update(b"port 3")?;
//! let prepared = header.finish(); // serves any number of packets
//!
//! let nonce = [1; 12].into();
//! let mut packet = [0; 32];
//! let mut sealer = prepared.sealer(&nonce, &mut packet);
//! sealer.update(b"21.5 C, ")?;
//! sealer.update(b"40 %")?;
//! let (ciphertext, tag) = sealer.finish()?;
//!
//! let mut reassembled = [0; 32];
//! let mut opener = prepared.opener(&nonce, &mut reassembled);
//! for fragment in ciphertext.chunks(5) {
//!     opener.update(fragment)?;
//! }
//! assert_eq!(opener.finish(&tag)?, b"21.5 C, 40 %");
//! # Ok::<(), ae_modes::Error>(())
//! ```
//!
//! CCM needs the nonce and both lengths first, so it starts with [`Ccm::start`](crate::Ccm::start)
//! and has no [`Prepared`].
//!
//! A message's pieces are only copied until 64 bytes wait, or until a drain or the end, as the cipher
//! is faster on several blocks at once. On a 16-bit CPU, a header or a message in pieces has at most 2³² − 1 bytes.

// What takes or returns a state by value is inlined, to spare a copy. In debug builds that would only add up the frames.

mod ccm;
mod header;
mod in_place;
mod message;

#[doc(hidden)]
pub use self::in_place::{CcmInPlace, GcmInPlace};
use self::message::Pass;
pub use self::{
    ccm::CcmHeader,
    header::{Header, Piecewise, Prepared},
    message::{Opener, Sealer},
};
