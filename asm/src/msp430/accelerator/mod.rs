//! Kernels that keep the AES module of the CC430 and the FR5969 busy.
//!
//! They move blocks, and leave keys and directions to `hal-cc430-aes`. Each one polls the busy flag
//! before it reads a result. The bulk operations are those of `cipher16_engine::Engine`.

mod key;

use core::mem::MaybeUninit;

use cipher::{Array, InOutBuf, array::ArraySize, consts::U16};

pub use self::key::{keep_key, load_key};
use super::modes::{self, OverlappingHash, call_packet, fast_ghash, mpy32_prime_hash};
use crate::packet::{Job, Outcome};
use crate::shared::modes::kernels::{Arguments, KERNEL_DEPTH};
use crate::shared::modes::stream;
use crate::{Aligned, Stream};

type Bytes = Array<u8, U16>;
type Block = Aligned<Bytes>;
type Blocks<'i, 'o> = InOutBuf<'i, 'o, Bytes>;

kernels!(
    roles: "s0=r4, s1=r5, s2=r6, s3=r7, s4=r8, s5=r9, s6=r10, s7=r11",
    files: ["parts.s", "key.s", "block.s", "counter.s", "cbc_mac.s", "ccm.s", "gcm.s", "ocb.s"]
);

unsafe extern "C" {
    fn cipher16_accelerator_crypt_aligned(block: &mut Block);
    fn cipher16_accelerator_start(input: &Bytes);
    fn cipher16_accelerator_finish(output: &mut Bytes);
    fn cipher16_accelerator_ctr(
        input: *const Bytes,
        output: *mut Bytes,
        blocks: usize,
        counter: &mut Block,
    );
    fn cipher16_accelerator_secret_ctr(
        input: *const Bytes,
        output: *mut Bytes,
        blocks: usize,
        counter: &mut Block,
    );
    fn cipher16_accelerator_cbc_mac(mac: &mut Block, data: *const Bytes, blocks: usize);
    fn cipher16_accelerator_cbc_mac_xor_input(mac: &mut Block, data: *const Bytes, blocks: usize);
    fn cipher16_accelerator_ocb(
        input: *const Bytes,
        output: *mut Bytes,
        blocks: usize,
        offset: &mut Block,
        checksum: &mut Block,
        table: &[Block; 12],
        done: u16,
        key: MaybeUninit<*const u8>,
        opens: u16,
    );
    fn cipher16_accelerator_ccm();
    fn cipher16_accelerator_gcm();
    fn cipher16_accelerator_sgcm();
    fn cipher16_ocb3_accelerated();
}

/// The stack that OCB's kernel uses.
const OCB_DEPTH: usize = 40;
/// The same for GCM's, with its hash.
const GCM_DEPTH: usize = 92;

/// The input, output and count of blocks, unless there are none.
#[inline(always)]
fn raw(blocks: Blocks<'_, '_>) -> Option<(*const Bytes, *mut Bytes, usize)> {
    link();
    let count = blocks.len();
    let (input, output) = blocks.into_raw();
    (count != 0).then_some((input, output, count))
}

/// The module, idle and with a key, for one operation. Only its driver has one, and never gives it out.
pub struct Idle(());

/// The module, with a block in it.
pub struct Started(());

impl Idle {
    /// # Safety
    ///
    /// The part must have the module, idle and with a whole key, and nothing else may use it until
    /// the operation ends. It must have the MPY32 multiplier too, as every part with the module does.
    #[inline(always)]
    pub unsafe fn assume() -> Self {
        Self(())
    }

    /// Starts on a block at any address.
    #[inline(always)]
    pub fn start(self, input: &Bytes) -> Started {
        link();
        // SAFETY: the module is ours and idle, and the kernel tests the block's address.
        unsafe { cipher16_accelerator_start(input) };
        Started(())
    }

    /// Puts one block through the module.
    #[inline(always)]
    pub fn crypt_aligned(self, block: &mut Block) {
        link();
        // SAFETY: the module is ours and idle, and the block is aligned.
        unsafe { cipher16_accelerator_crypt_aligned(block) }
    }

    /// Counter mode with a public counter.
    #[inline(always)]
    pub fn ctr(self, counter: &mut Block, blocks: Blocks<'_, '_>) {
        if let Some((input, output, count)) = raw(blocks) {
            // SAFETY: the module is ours and idle, and the kernel takes the blocks at any address.
            unsafe { cipher16_accelerator_ctr(input, output, count, counter) }
        }
    }

    /// Counter mode with no branch on the counter.
    #[inline(always)]
    pub fn secret_ctr(self, counter: &mut Block, blocks: Blocks<'_, '_>) {
        if let Some((input, output, count)) = raw(blocks) {
            // SAFETY: the module is ours and idle, and the kernel takes the blocks at any address.
            unsafe { cipher16_accelerator_secret_ctr(input, output, count, counter) }
        }
    }

    /// CBC-MAC.
    #[inline(always)]
    pub fn cbc_mac(self, mac: &mut Block, blocks: &[Bytes]) {
        if !blocks.is_empty() {
            link();
            // SAFETY: the module is ours and idle, and the kernel reads the blocks by bytes.
            unsafe { cipher16_accelerator_cbc_mac(mac, blocks.as_ptr(), blocks.len()) }
        }
    }

    /// CBC-MAC through the XOR input.
    ///
    /// # Safety
    ///
    /// The module must be an AES256.
    #[inline(always)]
    pub unsafe fn cbc_mac_by_xor_input(self, mac: &mut Block, blocks: &[Bytes]) {
        if !blocks.is_empty() {
            link();
            // SAFETY: as in `cbc_mac`, and the caller says that the module has that register.
            unsafe { cipher16_accelerator_cbc_mac_xor_input(mac, blocks.as_ptr(), blocks.len()) }
        }
    }

    /// OCB's pass.
    #[inline(always)]
    pub fn ocb_seal(
        self,
        offset: &mut Block,
        checksum: &mut Block,
        table: &[Block; 12],
        done: u16,
        blocks: Blocks<'_, '_>,
    ) {
        if let Some((input, output, count)) = raw(blocks) {
            let no_key = MaybeUninit::uninit();
            modes::link_modes();
            // SAFETY: the module is ours and idle. The kernel stages blocks at odd addresses, and takes
            // no mask past the twelfth.
            unsafe {
                cipher16_accelerator_ocb(
                    input, output, count, offset, checksum, table, done, no_key, 0,
                );
            }
            crate::shared::stack::forget::<OCB_DEPTH>();
        }
    }

    /// Its inverse, which derives a key from `key`, and leaves the module ready to encrypt again.
    ///
    /// # Safety
    ///
    /// `key` must be as long as the module's.
    #[inline(always)]
    pub unsafe fn ocb_open<K: ArraySize>(
        self,
        key: &Aligned<Array<u8, K>>,
        offset: &mut Block,
        checksum: &mut Block,
        table: &[Block; 12],
        done: u16,
        blocks: Blocks<'_, '_>,
    ) {
        if let Some((input, output, count)) = raw(blocks) {
            let key = MaybeUninit::new(key.0.as_ptr());
            modes::link_modes();
            // SAFETY: as in `ocb_seal`, and the kernel reads as long a key as the module has.
            unsafe {
                cipher16_accelerator_ocb(
                    input, output, count, offset, checksum, table, done, key, 1,
                );
            }
            crate::shared::stack::forget::<OCB_DEPTH>();
        }
    }

    /// As [`modes::ccm`], with all the rest done during the module's waits.
    #[inline(always)]
    pub fn ccm<T: ArraySize>(
        self,
        nonce: &[u8],
        header: &[u8],
        message: InOutBuf<'_, '_, u8>,
        job: Job<'_>,
    ) -> Outcome<T> {
        let arguments = Arguments::new::<T>(13, nonce, header, message, job);
        link();
        // SAFETY: the module is ours and idle, and the arguments are checked.
        unsafe { call_packet!(cipher16_accelerator_ccm(arguments), depth: KERNEL_DEPTH) }
    }

    /// As [`modes::gcm`], hashing each block during the module's wait for the next.
    #[inline(always)]
    pub fn gcm<T: ArraySize>(
        self,
        hash: OverlappingHash<'_>,
        nonce: &[u8],
        header: &[u8],
        message: InOutBuf<'_, '_, u8>,
        job: Job<'_>,
    ) -> Outcome<T> {
        assert!(nonce.len() == 12);
        let arguments = Arguments::new::<T>(12, nonce, header, message, job);
        link();
        // SAFETY: the module is ours and idle, the arguments are checked, and each kernel gets its own
        // hash's key. The part has the multiplier, so SGCM's key is whole.
        unsafe {
            match hash {
                OverlappingHash::Ghash(table) => {
                    let key = fast_ghash::base(table);
                    modes::link_fields();
                    call_packet!(cipher16_accelerator_gcm(arguments, key), depth: GCM_DEPTH)
                }
                OverlappingHash::Mpy32(key) => {
                    mpy32_prime_hash::link_hash();
                    call_packet!(cipher16_accelerator_sgcm(arguments, key), depth: GCM_DEPTH)
                }
            }
        }
    }

    /// As [`modes::ocb3`], with no Rust between the kernels.
    ///
    /// # Safety
    ///
    /// `key` must be as long as the module's.
    #[inline(always)]
    pub unsafe fn ocb3<K: ArraySize, T: ArraySize>(
        self,
        key: &Aligned<Array<u8, K>>,
        masks: &[Block; 14],
        nonce: &[u8],
        header: &[u8],
        message: InOutBuf<'_, '_, u8>,
        job: Job<'_>,
    ) -> Outcome<T> {
        let arguments = Arguments::new::<T>(15, nonce, header, message, job);
        link();
        modes::link_fields();
        // SAFETY: the module is ours and idle, the arguments are checked, and the kernel reads as long a
        // key as the module has.
        unsafe {
            call_packet!(
                cipher16_ocb3_accelerated(arguments, masks, key.0.as_ptr()),
                depth: KERNEL_DEPTH + OCB_DEPTH + 16
            )
        }
    }

    /// As [`modes::apply_stream`], with no Rust between the two kernels.
    #[inline(always)]
    pub fn apply_stream(self, stream: &mut Stream<U16>, data: InOutBuf<'_, '_, u8>) {
        link();
        // SAFETY: the module is ours and idle. A stream starts with its counter.
        unsafe { stream::apply(stream, false, data, cipher16_accelerator_ctr as _) }
    }
}

impl Started {
    /// Waits for the result, and writes it at any address.
    #[inline(always)]
    pub fn finish(self, output: &mut Bytes) {
        link();
        // SAFETY: the module is ours and has a block, and the kernel tests the output's address.
        unsafe { cipher16_accelerator_finish(output) }
    }
}
