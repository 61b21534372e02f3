//! SHA-256's compression function.

/// The kernel counts sixteen rounds by the low bits of an address in this table.
#[repr(C, align(64))]
struct Constants([u32; 64]);

static CONSTANTS: Constants = Constants(crate::sha256::ROUND_CONSTANTS);

kernels!(
    roles: "a0=r4, a1=r5, b0=r6, b1=r7, e0=r8, e1=r9, t0=r10, t1=r11, u0=r12, u1=r13, constant=r14, word=r15",
    files: ["steps.s", "compress.s"],
    constants = sym CONSTANTS
);

/// The most stack that the kernel uses.
pub(crate) const STACK: usize = 104;

#[inline(always)]
pub(crate) fn link_kernel() {
    link();
}
