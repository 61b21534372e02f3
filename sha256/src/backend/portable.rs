//! The kernels' twin: FIPS 180-4, section 6.2.2, with the schedule's last sixteen words in the buffer.

use cipher16_asm::flash_table;
use cipher16_asm::sha256::{Buffer, ROUND_CONSTANTS, State};
use cipher16_engine::{block, wiping};

flash_table! {
    static K: [u32; 64] = ROUND_CONSTANTS;
}

type Words = [[u8; 4]];

#[inline(never)]
pub(crate) fn compress(state: &mut State, buffer: &mut Buffer, block: Option<&[u8; 64]>) {
    if let Some(block) = block {
        block::copy(&mut buffer.0, block);
    }
    wiping!(rounds(
        state.0.as_chunks_mut().0,
        buffer.0.as_chunks_mut().0
    ));
}

#[inline(always)]
fn rounds(state: &mut Words, schedule: &mut Words) {
    let (mut a, mut b, mut c, mut d) = (
        u32::from_le_bytes(state[7]),
        u32::from_le_bytes(state[6]),
        u32::from_le_bytes(state[5]),
        u32::from_le_bytes(state[4]),
    );
    let (mut e, mut f, mut g, mut h) = (
        u32::from_le_bytes(state[3]),
        u32::from_le_bytes(state[2]),
        u32::from_le_bytes(state[1]),
        u32::from_le_bytes(state[0]),
    );
    for t in 0..64 {
        if t >= 16 {
            extend(schedule, t);
        }
        let sigma1 = e.rotate_right(6) ^ e.rotate_right(11) ^ e.rotate_right(25);
        let choice = (e & f) ^ (!e & g);
        let t1 = add(
            add(h, sigma1),
            add(choice, add(K.get(t), word(schedule, t))),
        );
        let sigma0 = a.rotate_right(2) ^ a.rotate_right(13) ^ a.rotate_right(22);
        let majority = (a & b) ^ (a & c) ^ (b & c);
        (h, g, f, e) = (g, f, e, add(d, t1));
        (d, c, b, a) = (c, b, a, add(t1, add(sigma0, majority)));
    }
    for (place, word) in state.iter_mut().zip(&[h, g, f, e, d, c, b, a]) {
        *place = add(u32::from_le_bytes(*place), *word).to_le_bytes();
    }
}

/// Replaces word `t - 16` of the schedule by word `t`.
#[inline(always)]
fn extend(schedule: &mut Words, t: usize) {
    let (x, y) = (word(schedule, t - 15), word(schedule, t - 2));
    let sigma0 = x.rotate_right(7) ^ x.rotate_right(18) ^ (x >> 3);
    let sigma1 = y.rotate_right(17) ^ y.rotate_right(19) ^ (y >> 10);
    let earlier = add(word(schedule, t - 16), word(schedule, t - 7));
    schedule[t % 16] = add(earlier, add(sigma0, sigma1)).to_be_bytes();
}

#[inline(always)]
fn word(schedule: &Words, t: usize) -> u32 {
    u32::from_be_bytes(schedule[t % 16])
}

/// The sum modulo 2³². The MSP430's compiler can branch on the carry between the halves.
#[inline(always)]
fn add(x: u32, y: u32) -> u32 {
    if cfg!(target_arch = "msp430") {
        let (x_low, y_low) = (x as u16, y as u16);
        let low = x_low.wrapping_add(y_low);
        let carry = ((x_low & y_low) | ((x_low | y_low) & !low)) >> 15;
        let high = ((x >> 16) as u16).wrapping_add((y >> 16) as u16);
        u32::from(high.wrapping_add(carry)) << 16 | u32::from(low)
    } else {
        x.wrapping_add(y)
    }
}

#[cfg(test)]
proptest::proptest! {
    #![proptest_config(cipher16_vectors::seeded(64))]

    #[test]
    fn it_agrees_with_sha2(state: [u8; 32], block: [u8; 64]) {
        use cipher16_asm::Aligned;

        let (mut ours, mut theirs) = (Aligned(state), Aligned(state));
        compress(&mut ours, &mut Aligned([0; 64]), Some(&block));
        super::rustcrypto::compress(&mut theirs, &mut Aligned(block), None);
        assert_eq!(ours.0, theirs.0);
    }
}
