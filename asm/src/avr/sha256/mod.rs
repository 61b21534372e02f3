//! SHA-256's compression function.

crate::flash_table! {
    static CONSTANTS: [u32; 64] = crate::sha256::ROUND_CONSTANTS;
}

kernels!(files: ["steps.s", "compress.s"], constants = sym CONSTANTS);

/// The most stack that the kernel uses, with a return address of three bytes.
pub(crate) const STACK: usize = 61;

#[inline(always)]
pub(crate) fn link_kernel() {
    link();
}
