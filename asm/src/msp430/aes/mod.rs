//! AES, from stored round keys for speed and from the bare key for size.

mod build;
pub mod on_the_fly;
pub mod stored;

/// Assembles files in which `\role` stands for a register. The assembler has no register aliases,
/// so the files become the body of one macro, whose parameters are the roles.
macro_rules! kernels {
    ($name:literal, roles: $roles:literal, files: [$($file:literal),+], $($operands:tt)*) => {
        core::arch::global_asm!(
            crate::function_macros!(),
            concat!(".macro ", $name, " ", $roles),
            include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/msp430/aes/frame.s")),
            $(include_str!($file),)+
            ".endm",
            $name,
            ".purgem aes_save",
            ".purgem aes_return",
            $($operands)*
        );
    };
}

use kernels;
