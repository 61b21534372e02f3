//! The public types, as thin shells around a key.

/// Declares the three types of one form of the S-box.
macro_rules! tiny_types {
    ($variant:ident, cache_safe: $cache_safe:literal) => {
        use $crate::tiny::backend::$variant as kernels;

        $crate::tiny::types::key_holder! {
            /// AES-128 encryption only.
            Aes128Enc
        }
        $crate::tiny::types::key_holder! {
            /// AES-128 encryption and decryption.
            Aes128
        }
        $crate::tiny::types::key_holder! {
            /// AES-128-GCM with a 12-byte nonce and a 16-byte tag. **Never use a nonce twice with
            /// one key.**
            Aes128Gcm
        }

        const _: () = {
            use aead::inout::InOutBuf;
            use aead::{AeadCore, AeadInOut, Nonce, Tag, TagPosition};
            use cipher::consts::{U12, U16};
            use cipher16_asm::{copied, returned};
            use cipher16_engine::{Engine, block_cipher, block_decrypt, block_encrypt};
            use cipher16_engine::{tags_match, wiping, withhold_plaintext};
            use $crate::tiny::backend::{Direction, GcmJob};
            use $crate::tiny::{STACK, types::check_length};

    block_cipher!([] Aes128Enc, "Aes128Enc", key: U16, block: U16);
            block_encrypt!([] Aes128Enc, |aes, block| {
                let block = &mut block.into_out_with_copied_in().0;
                wiping!(STACK, kernels::encrypt(&aes.key, block));
            });

    block_cipher!([] Aes128, "Aes128", key: U16, block: U16);
            block_encrypt!([] Aes128, |aes, block| {
                let block = &mut block.into_out_with_copied_in().0;
                wiping!(STACK, kernels::crypt(&aes.key, block, Direction::Encrypt));
            });
            block_decrypt!([] Aes128, |aes, block| {
                let block = &mut block.into_out_with_copied_in().0;
                wiping!(STACK, kernels::crypt(&aes.key, block, Direction::Decrypt));
            });

            impl Engine for Aes128Enc {
                const COMPACT: bool = true;
                const CACHE_SAFE: bool = $cache_safe;
            }

            impl Engine for Aes128 {
                const COMPACT: bool = true;
                const CACHE_SAFE: bool = $cache_safe;
            }

            impl From<&Aes128Enc> for Aes128 {
                #[inline(always)]
                fn from(aes: &Aes128Enc) -> Self {
                    Self {
                        key: copied(&aes.key),
                    }
                }
            }

            impl From<Aes128Enc> for Aes128 {
                #[inline(always)]
                fn from(aes: Aes128Enc) -> Self {
                    Self::from(&aes)
                }
            }

            impl cipher::KeySizeUser for Aes128Gcm {
                type KeySize = U16;
            }

            impl core::fmt::Debug for Aes128Gcm {
                fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                    f.debug_struct("Aes128Gcm").finish_non_exhaustive()
                }
            }

            impl AeadCore for Aes128Gcm {
                type NonceSize = U12;
                type TagSize = U16;
                const TAG_POSITION: TagPosition = TagPosition::Postfix;
            }

            impl AeadInOut for Aes128Gcm {
                #[inline(always)]
                fn encrypt_inout_detached(
                    &self,
                    nonce: &Nonce<Self>,
                    header: &[u8],
                    buffer: InOutBuf<'_, '_, u8>,
                ) -> aead::Result<Tag<Self>> {
                    check_length(buffer.len())?;
                    let text = buffer.into_out_with_copied_in();
                    wiping!(STACK, {
                        let mut job = GcmJob::new(&self.key, &nonce.0, header, text);
                        Ok(returned(kernels::gcm_tag(kernels::gcm_crypt(&mut job))).into())
                    })
                }

                #[inline(always)]
                fn decrypt_inout_detached(
                    &self,
                    nonce: &Nonce<Self>,
                    header: &[u8],
                    mut buffer: InOutBuf<'_, '_, u8>,
                    tag: &Tag<Self>,
                ) -> aead::Result<()> {
                    check_length(buffer.len())?;
                    let text = buffer.reborrow().into_out_with_copied_in();
                    let is_genuine = wiping!(STACK, {
                        let mut job = GcmJob::new(&self.key, &nonce.0, header, text);
                        let is_genuine = tags_match(kernels::gcm_tag(&mut job), tag);
                        if is_genuine {
                            kernels::gcm_crypt(&mut job);
                        }
                        is_genuine
                    });
                    if is_genuine {
                        return Ok(());
                    }
                    // Nothing was decrypted, so there is nothing to restore.
                    withhold_plaintext(buffer, |_| {});
                    Err(aead::Error)
                }
            }
        };
    };
}

/// Declares a type whose whole state is its key.
macro_rules! key_holder {
    ($(#[$doc:meta])+ $name:ident) => {
        $(#[$doc])+
        #[derive(Clone)]
        pub struct $name {
            key: [u8; 16],
        }

        impl cipher::KeyInit for $name {
            #[inline(always)]
            fn new(key: &cipher::Key<Self>) -> Self {
                cipher16_asm::out_of_line(move || Self { key: cipher16_asm::copied(&key.0) })
            }
        }

        #[cfg(feature = "zeroize")]
        impl Drop for $name {
            fn drop(&mut self) {
                zeroize::Zeroize::zeroize(&mut self.key);
            }
        }

        #[cfg(feature = "zeroize")]
        impl zeroize::ZeroizeOnDrop for $name {}
    };
}

pub(super) use {key_holder, tiny_types};

/// Fails if GCM cannot take so long a message.
#[inline(always)]
pub(super) fn check_length(bytes: usize) -> aead::Result<()> {
    const LONGEST: u64 = (1 << 36) - 32;
    if const { usize::BITS > 32 } && bytes > LONGEST as usize {
        return Err(aead::Error);
    }
    Ok(())
}
