//! The arguments of the kernels that decrypt and do GCM.

use core::marker::PhantomData;
use core::mem::MaybeUninit;

/// Which way `crypt` runs. The value is the stride of `ShiftRows`.
#[derive(Clone, Copy)]
#[repr(u8)]
pub enum Direction {
    /// The cipher.
    Encrypt = 5,
    /// The inverse cipher.
    Decrypt = 13,
}

/// One GCM message, and the kernels' room to work on it.
#[repr(C)]
pub struct GcmJob<'a> {
    tag: MaybeUninit<[u8; 16]>,
    block: MaybeUninit<[u8; 16]>,
    key: &'a [u8; 16],
    nonce: &'a [u8; 12],
    header: *const u8,
    header_length: usize,
    text: *mut u8,
    text_length: usize,
    buffers: PhantomData<&'a mut [u8]>,
}

impl<'a> GcmJob<'a> {
    /// A job on `text`, in place.
    #[inline(always)]
    pub fn new(
        key: &'a [u8; 16],
        nonce: &'a [u8; 12],
        header: &'a [u8],
        text: &'a mut [u8],
    ) -> Self {
        Self {
            tag: MaybeUninit::uninit(),
            block: MaybeUninit::uninit(),
            key,
            nonce,
            header: header.as_ptr(),
            header_length: header.len(),
            text_length: text.len(),
            text: text.as_mut_ptr(),
            buffers: PhantomData,
        }
    }
}

// The offsets in `job.s`.
const _: () = {
    use core::mem::offset_of;
    assert!(offset_of!(GcmJob, block) == 16 && offset_of!(GcmJob, key) == 32);
    assert!(offset_of!(GcmJob, header) == 36 && offset_of!(GcmJob, text_length) == 42);
};
