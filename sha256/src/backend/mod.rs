//! The compression function: a kernel, its twin, or on other CPUs that of `sha2`.

cfg_select! {
    any(target_arch = "msp430", target_arch = "avr") => {
        cipher16_asm::by_cpu! {
            if feature = "asm";
            msp430 | avr => {
                pub(crate) use cipher16_asm::sha256::compress;
            }
            _ => {
                mod portable;
                pub(crate) use portable::compress;
            }
        }
    }
    _ => {
        #[cfg(test)]
        mod portable;
        mod rustcrypto;
        pub(crate) use rustcrypto::{compress, compress_blocks};
    }
}
