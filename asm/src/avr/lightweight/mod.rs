//! Small kernels for the ciphers of Eisenbarth et al.'s study of the ATtiny45, under its rules: both
//! directions, round keys on the fly, the block overwritten, and no multiplier.
//!
//! `common.s` describes their interface. As in the study, a kernel saves no register: the function
//! around it does.

mod kasumi_tables;

use crate::{aes_field, table::Paged};

crate::flash_static! {
    #[unsafe(export_name = "cipher16_light_aes_sboxes")]
    static AES_SBOXES: Paged<[[u8; 256]; 2]> = Paged([aes_field::sbox(), aes_field::inverse_sbox()]);
}

/// Which way a kernel runs.
#[derive(Clone, Copy)]
#[repr(u8)]
pub enum Direction {
    /// From plaintext to ciphertext.
    Encrypt = 0,
    /// From ciphertext to plaintext.
    Decrypt = 1,
}

/// Wraps the kernel in `NAME.s`, given which of r2 to r13 it changes, and the tables that it uses.
macro_rules! kernel {
    ($name:ident, key: $key:literal, block: $block:literal, changes: all $(, $table:path)*) => {
        kernel!(
            $name, key: $key, block: $block,
            changes: ["r2" "r3" "r4" "r5" "r6" "r7" "r8" "r9" "r10" "r11" "r12" "r13"] $(, $table)*
        );
    };
    ($name:ident, key: $key:literal, block: $block:literal, changes: [$($register:tt)*] $(, $table:path)*) => {
        #[doc = concat!("Encrypts or decrypts one block with the kernel in `", stringify!($name), ".s`.")]
        #[inline(never)]
        #[allow(named_asm_labels)]
        pub fn $name(key: &[u8; $key], block: &mut [u8; $block], direction: Direction) {
            // SAFETY: the kernel reads the key and overwrites the block (rule 1). Y and r0 are
            // restored, r1 is zero again, and all else is declared (rule 3). It keeps nothing in
            // memory but what it pushes (rule 4).
            unsafe {
                core::arch::asm!(
                    // The guard keeps the labels unique, should the compiler copy this function.
                    concat!(".ifndef cipher16_light_", stringify!($name)),
                    crate::avr_table_macro!(),
                    include_str!("common.s"),
                    include_str!(concat!(stringify!($name), ".s")),
                    $(concat!("; Uses {}, which is ", stringify!($table)),)*
                    ".endif",
                    "push r0",
                    "push r28",
                    "push r29",
                    "movw r28, r30",
                    "bst r20, 0",
                    // `call` is missing from small parts, and `rcall` may not reach on large ones.
                    concat!("ldi r30, lo8(gs(cipher16_light_", stringify!($name), "))"),
                    concat!("ldi r31, hi8(gs(cipher16_light_", stringify!($name), "))"),
                    "icall",
                    "pop r29",
                    "pop r28",
                    "pop r0",
                    $(sym $table,)*
                    in("Z") key,
                    in("X") block,
                    in("r20") direction as u8,
                    $(out($register) _,)*
                    out("r14") _, out("r15") _, out("r16") _, out("r17") _,
                    clobber_abi("C"),
                );
            }
        }
    };
}

kernel!(aes128, key: 16, block: 16, changes: all, AES_SBOXES);
kernel!(desxl, key: 24, block: 8, changes: all);
kernel!(hight, key: 16, block: 8, changes: []);
kernel!(idea, key: 16, block: 8, changes: all);
kernel!(kasumi, key: 16, block: 8, changes: ["r6" "r7" "r8" "r9" "r10" "r11" "r12" "r13"], kasumi_tables::TABLES);
kernel!(katan64, key: 10, block: 8, changes: ["r4" "r5" "r6" "r7" "r8" "r9" "r10" "r11" "r12" "r13"]);
kernel!(klein80, key: 10, block: 8, changes: all);
kernel!(mcrypton96, key: 12, block: 8, changes: all);
kernel!(noekeon, key: 16, block: 16, changes: all);
kernel!(present80, key: 10, block: 8, changes: all);
kernel!(sea96, key: 12, block: 12, changes: all);
kernel!(tea, key: 16, block: 8, changes: ["r6" "r7" "r8" "r9" "r10" "r11" "r12" "r13"]);
