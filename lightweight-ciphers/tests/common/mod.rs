//! What the tests of all types share.

/// Fills the key of a cipher that goes to [`assert_key_stays_hidden`].
pub(crate) const KEY_BYTE: u8 = 0x5a;

/// `Debug` shows nothing of the key, and with `zeroize` a drop wipes it: the first `key_bytes` of the type.
pub(crate) fn assert_key_stays_hidden<C: core::fmt::Debug>(cipher: C, key_bytes: usize) {
    let text = format!("{cipher:x?}");
    assert!(text.ends_with(".. }") && !text.contains("5a"), "{text}");

    let mut slot = core::mem::MaybeUninit::new(cipher);
    assert!(key_bytes <= size_of::<C>());
    #[allow(unsafe_code)]
    // SAFETY: the key is plain integers within the slot, and dropping a cipher frees nothing.
    let left_behind = unsafe {
        slot.assume_init_drop();
        core::slice::from_raw_parts(slot.as_ptr().cast::<u8>(), key_bytes)
    };
    assert_eq!(
        left_behind.iter().all(|&byte| byte == 0),
        cfg!(feature = "zeroize")
    );
}
