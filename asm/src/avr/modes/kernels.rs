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
