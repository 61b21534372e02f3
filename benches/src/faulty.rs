//! Subjects with one planted fault each, to show that the checks can fail.

use core::hint::black_box;

use crate::{Packet, Shape, Subject};

/// No fault: every check passes.
pub const SOUND: u8 = 0;
/// The firmware's answer differs from the host's.
pub const WRONG_ANSWER: u8 = 1;
/// Writes the byte after its output.
pub const OVERRUN: u8 = 2;
/// Branches on the key.
pub const LEAK: u8 = 3;
/// Leaves a callee-saved register changed.
pub const CLOBBER: u8 = 4;
/// Keeps a byte below the stack pointer, where an interrupt overwrites it.
pub const BELOW_STACK: u8 = 5;
/// Never checks its tag.
pub const GULLIBLE: u8 = 6;
/// Links panic code.
pub const PANIC: u8 = 7;
/// Reads a table in ROM at an index from the key, which only a cache shows.
pub const ROM_LOOK_UP: u8 = 8;
/// The same with a table in RAM, which no cache shows.
pub const RAM_LOOK_UP: u8 = 9;

/// Keeps a key byte, and wipes it when dropped. A `FORGETFUL` one leaves a bit of it on the stack.
pub struct Wiping<const FORGETFUL: bool>(u8);

impl<const FORGETFUL: bool> Drop for Wiping<FORGETFUL> {
    fn drop(&mut self) {
        // SAFETY: a reference is valid for writes.
        unsafe { (&raw mut self.0).write_volatile(0) };
    }
}

impl<const FORGETFUL: bool> Subject for Wiping<FORGETFUL> {
    type State = Self;
    type Verdict = ();
    const SHAPE: Shape = Shape {
        decrypts: false,
        ..Shape::block(1, 1)
    };

    #[inline(always)]
    fn set_up(key: &[u8]) -> Self {
        Self(key[0])
    }

    #[inline(always)]
    fn encrypt(state: &mut Self, packet: Packet<'_>) {
        let key = black_box(state).0;
        packet.message.into_out_with_copied_in()[0] ^= key;
        if FORGETFUL {
            spill(key & 1);
        }
    }
}

/// Has a state of 100 bytes, and builds it from a second copy.
pub struct Copying;

impl Subject for Copying {
    type State = [u8; 100];
    type Verdict = ();
    const SHAPE: Shape = Wiping::<false>::SHAPE;

    #[inline(never)]
    fn set_up(key: &[u8]) -> [u8; 100] {
        *black_box(&[key[0]; 100])
    }

    #[inline(always)]
    fn encrypt(state: &mut [u8; 100], packet: Packet<'_>) {
        packet.message.into_out_with_copied_in()[0] ^= black_box(state)[99];
    }
}

#[inline(never)]
fn spill(bit: u8) {
    black_box(&bit);
}

/// XORs four bytes with the key, and takes the plaintext for the tag.
pub struct Toy<const FAULT: u8>;

impl<const FAULT: u8> Subject for Toy<FAULT> {
    type State = u8;
    type Verdict = bool;
    const SHAPE: Shape = Shape {
        tag: 4,
        ..Shape::block(1, 4)
    };

    fn set_up(key: &[u8]) -> u8 {
        key[0]
    }

    #[inline(always)]
    fn encrypt(key: &mut u8, packet: Packet<'_>) -> bool {
        packet.tag.copy_from_slice(packet.message.get_in());
        let output = packet.message.into_out_with_copied_in();
        let mask = if cfg!(any(target_os = "none", target_arch = "avr")) {
            misbehave::<FAULT>(*key, output)
        } else {
            *key
        };
        output.iter_mut().for_each(|byte| *byte ^= mask);
        true
    }

    #[inline(always)]
    fn decrypt(key: &mut u8, mut packet: Packet<'_>) -> bool {
        let plaintext: [u8; 4] = core::array::from_fn(|i| packet.message.get_in()[i] ^ *key);
        let accepted = FAULT == GULLIBLE || cipher16_engine::tags_match(&plaintext, packet.tag);
        if accepted {
            packet.message.get_out().copy_from_slice(&plaintext);
        } else if packet.message.get_in().as_ptr() != packet.message.get_out().as_ptr() {
            packet.message.get_out().fill(0);
        }
        accepted
    }
}

#[inline(always)]
fn misbehave<const FAULT: u8>(key: u8, output: &mut [u8]) -> u8 {
    match FAULT {
        WRONG_ANSWER => return !key,
        // SAFETY: none, on purpose. It runs only on a simulator, with guard bytes there.
        OVERRUN => unsafe { output.as_mut_ptr().add(output.len()).write_volatile(0) },
        LEAK if key & 1 == 1 => _ = black_box(key),
        PANIC => assert!(black_box(true)),
        ROM_LOOK_UP => return key ^ black_box(&[0; 4])[usize::from(key & 3)],
        RAM_LOOK_UP => return key ^ black_box(&mut [0; 4])[usize::from(key & 3)],
        _ => {}
    }
    #[cfg(any(target_arch = "msp430", target_arch = "avr"))]
    let key = break_convention::<FAULT>(key);
    key
}

#[cfg(target_arch = "msp430")]
#[inline(always)]
fn break_convention<const FAULT: u8>(mut key: u8) -> u8 {
    // SAFETY: none, on purpose.
    unsafe {
        match FAULT {
            CLOBBER => core::arch::asm!("inv r4"),
            BELOW_STACK => {
                core::arch::asm!("mov.b {0}, -4(r1)", "2: dec {1}", "jnz 2b", "mov.b -4(r1), {0}", inout(reg) key, inout(reg) 33_u16 => _);
            }
            _ => {}
        }
    }
    key
}

#[cfg(target_arch = "avr")]
#[inline(always)]
fn break_convention<const FAULT: u8>(mut key: u8) -> u8 {
    // SAFETY: none, on purpose.
    unsafe {
        match FAULT {
            CLOBBER => core::arch::asm!("com r2"),
            BELOW_STACK => core::arch::asm!(
                "push {0}", "pop {0}", "ldi r30, 33", "2: dec r30", "brne 2b", "in r30, 0x3d", "in r31, 0x3e", "ld {0}, Z",
                inout(reg) key, out("Z") _,
            ),
            _ => {}
        }
    }
    key
}
