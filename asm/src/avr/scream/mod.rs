//! SCREAM's tweakable block cipher.

#![cfg(all(target_feature = "movw", target_feature = "lpmx"))]

use core::arch::asm;

use cipher::{Array, InOut, consts::U16};

type Bytes = Array<u8, U16>;

/// The true arguments are in the registers that `kernels.s` lists.
type Entry = unsafe extern "C" fn();

macro_rules! entry {
    ($name:ident) => {{
        unsafe extern "C" {
            fn $name();
        }
        $name
    }};
}

#[path = "../../msp430/scream/bindings.rs"]
mod bindings;
#[path = "../../msp430/scream/linear.rs"]
mod linear;

pub use bindings::Kernel;

const TWEAKEY_SLOT: u8 = 16;

impl Kernel {
    /// Transforms one block.
    #[inline(always)]
    pub fn run(self, key: &Bytes, tweak: &Bytes, block: InOut<'_, '_, Bytes>) {
        let (input, output) = block.into_raw();
        // In C the fifth argument would go in registers that must first be saved.
        macro_rules! call {
            ($($more:tt)*) => {
                asm!(
                    "icall",
                    in("Z") self.entry,
                    in("r25r24") key,
                    in("r23r22") tweak,
                    in("r21r20") input,
                    in("r19r18") output,
                    in("X") self.end_constant,
                    $($more)*
                    clobber_abi("C"),
                )
            };
        }
        // SAFETY: the README's rules. `new` keeps the first tweakey among the three on the stack.
        unsafe {
            match self.first_tweakey {
                Some(offset) => call!(in("r16") offset,),
                None => call!(),
            }
        }
    }
}

/// Page `2 * i + o` maps byte `i` of a row to its share of byte `o` of the image.
#[repr(C, align(256))]
struct Pages([[u8; 256]; 4]);

const fn pages(inverse: bool) -> Pages {
    let mut pages = [[0; 256]; 4];
    let mut byte = 0;
    while byte < 256 {
        [pages[0][byte], pages[1][byte]] = linear::image(byte as u16, inverse).to_le_bytes();
        [pages[2][byte], pages[3][byte]] = linear::image((byte as u16) << 8, inverse).to_le_bytes();
        byte += 1;
    }
    Pages(pages)
}

// In program memory, so only the kernels may read them.
#[unsafe(link_section = ".progmem.data.cipher16_scream_forward")]
static FORWARD: Pages = pages(false);
#[unsafe(link_section = ".progmem.data.cipher16_scream_inverse")]
static INVERSE: Pages = pages(true);

/// Carries the kernels, as `global_asm!` lacks most AVR instructions. The linker drops it.
#[unsafe(no_mangle)]
#[inline(never)]
#[allow(named_asm_labels, reason = "never called, so never copied")]
extern "C" fn cipher16_scream_kernels() {
    // SAFETY: every instruction goes into another section.
    unsafe {
        asm!(
            include_str!("rounds.s"),
            include_str!("kernels.s"),
            forward = sym FORWARD,
            inverse = sym INVERSE,
        );
    }
}
