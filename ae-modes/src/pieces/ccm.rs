//! CCM's way into the piecewise interface.

use aead::{Nonce, Result};
use cipher::consts::U16;
use cipher16_asm::{filled, moved};
use cipher16_engine::Engine;

use super::{Opener, Pass, Sealer};
use crate::{
    ccm::{Ccm, Packet, check_length},
    length::{Allowance, Length},
    macros::opaque_debug,
    sizes::{CcmNonceSize, CcmTagSize},
};

impl<C: Engine<BlockSize = U16>, T: CcmTagSize, N: CcmNonceSize> Ccm<C, T, N> {
    /// Starts a packet that comes in [pieces](crate::pieces), with these total lengths.
    ///
    /// ```
    /// # use ae_modes::{Ccm, Foreign, KeyInit, consts::*};
    /// # let ccm = Ccm::<Foreign<aes::Aes128>, U8, U13>::new(&[7; 16].into());
    /// let mut packet = [0; 32];
    /// let mut header = ccm.start(&[1; 13].into(), 6, 12)?;
    /// header.update(b"port 3")?;
    /// let mut sealer = header.sealer(&mut packet)?;
    /// sealer.update(b"21.5 C, ")?;
    /// sealer.update(b"40 %")?;
    /// let (ciphertext, tag) = sealer.finish()?;
    /// # Ok::<(), ae_modes::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the message is too long for the nonce's size.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn start(
        &self,
        nonce: &Nonce<Self>,
        header_length: u32,
        message_length: u32,
    ) -> Result<CcmHeader<'_, C, T, N>> {
        let (header, message) = (Length::from(header_length), Length::from(message_length));
        let blank = move || {
            check_length(nonce, message)?;
            Ok(CcmHeader {
                mode: self,
                packet: Packet::new(nonce, T::USIZE, header != 0, message),
                header: Allowance::Exactly(header),
                message: Allowance::Exactly(message),
            })
        };
        filled(blank, move |started| {
            if let Ok(CcmHeader { mode, packet, .. }) = started
                && header != 0
            {
                packet.absorb_header_length(&mode.key, header);
            }
        })
    }
}

/// The associated data of one CCM packet, in progress.
pub struct CcmHeader<'m, C, TagSize, NonceSize> {
    mode: &'m Ccm<C, TagSize, NonceSize>,
    packet: Packet,
    header: Allowance,
    message: Allowance,
}

opaque_debug!([C, T, N] CcmHeader<'_, C, T, N>);

impl<'m, C: Engine<BlockSize = U16>, T: CcmTagSize, N: CcmNonceSize> CcmHeader<'m, C, T, N> {
    /// Adds a piece.
    ///
    /// # Errors
    ///
    /// If the total would pass the announced length. The piece is then ignored.
    pub fn update(&mut self, piece: &[u8]) -> Result<()> {
        self.header.spend(piece.len())?;
        self.packet.absorb_header(&self.mode.key, piece);
        Ok(())
    }

    /// Goes on to encrypt the message, into `output`.
    ///
    /// # Errors
    ///
    /// If less associated data came than was announced.
    #[inline(always)]
    pub fn sealer<'b>(self, output: &'b mut [u8]) -> Result<Sealer<'m, 'b, Ccm<C, T, N>>> {
        self.start_message(output).map(Sealer)
    }

    /// Goes on to decrypt the message, into `output`.
    ///
    /// # Errors
    ///
    /// If less associated data came than was announced.
    #[inline(always)]
    pub fn opener<'b>(self, output: &'b mut [u8]) -> Result<Opener<'m, 'b, Ccm<C, T, N>>> {
        self.start_message(output).map(Opener)
    }

    // Out of line, AVR debug builds miscompile it.
    #[inline(always)]
    fn start_message<'b>(self, output: &'b mut [u8]) -> Result<Pass<'m, 'b, Ccm<C, T, N>>> {
        self.header.close()?;
        Ok(Pass::new(
            self.mode,
            moved(self.packet),
            self.message,
            output,
        ))
    }
}
