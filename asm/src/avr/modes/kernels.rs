//! How `.s` files become functions that Rust can call.

/// Assembles files, and declares `link`, which each caller of their routines must call.
///
/// `global_asm!` is assembled without the CPU's features. So the files go in a function that never
/// runs, and that `link` mentions so that the compiler keeps it. The linker then drops it.
macro_rules! kernels {
    (files: [$($file:literal),+] $(, $name:ident = $kind:tt $operand:path)* $(,)?) => {
        #[inline(never)]
        #[allow(named_asm_labels)]
        fn assemble() {
            // SAFETY: the files put no instruction in this function.
            unsafe {
                core::arch::asm!(
                    crate::function_macros!(),
                    include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/avr/modes/frame.s")),
                    $(include_str!($file),)+
                    $($name = $kind $operand,)*
                    options(nomem, nostack, preserves_flags),
                );
            }
        }

        #[inline(always)]
        fn link() {
            // SAFETY: this is a comment.
            unsafe {
                core::arch::asm!("; {}", sym assemble, options(nomem, nostack, preserves_flags));
            }
        }
    };
}

pub(in crate::avr) use kernels;

/// A kernel with the arguments (result, source, a length), declared bare since an `extern` block
/// cannot be generic over its result.
pub(in crate::avr) type Builder = unsafe extern "C" fn();

/// Runs a builder. It returns as C returns a large struct, through a first argument, so the result
/// is written once, where it will stay, and not by `memcpy`.
///
/// # Safety
///
/// With these arguments, the builder must fill a `T`, which must be longer than eight bytes.
#[inline(always)]
pub(in crate::avr) unsafe fn build<T>(builder: Builder, source: *const u8, length: usize) -> T {
    // SAFETY: this is every builder's signature (rule 3), and the caller vouches for the lengths.
    unsafe {
        let builder: unsafe extern "C" fn(*const u8, usize) -> T = core::mem::transmute(builder);
        builder(source, length)
    }
}
