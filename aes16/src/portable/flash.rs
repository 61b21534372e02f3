//! AES from round keys in a table.

use cipher::InOut;
use cipher16_asm::Table;
use cipher16_engine::wiping;

use super::round::{self, Forward, Inverse, State, add_key};
use crate::Block;

pub(crate) const fn encrypt_form<const N: usize>(plain: [State; N], _: [State; N]) -> [State; N] {
    plain
}

pub(crate) const fn decrypt_form<const N: usize>(
    mut plain: [State; N],
    _: [State; N],
) -> [State; N] {
    plain.reverse();
    plain
}

/// `N` round keys, in the order of their use.
pub(crate) struct Keys<'a, const N: usize, const W: usize> {
    table: &'a Table<u16, W>,
    next: usize,
}

#[inline(always)]
pub(crate) fn forwards<const N: usize, const W: usize>(table: &Table<u16, W>) -> Keys<'_, N, W> {
    Keys { table, next: 0 }
}

#[inline(always)]
pub(crate) fn backwards<const N: usize, const W: usize>(table: &Table<u16, W>) -> Keys<'_, N, W> {
    Keys {
        table,
        next: W - 8 * N,
    }
}

impl<const N: usize, const W: usize> Keys<'_, N, W> {
    #[inline(never)]
    pub(crate) fn encrypt(mut self, block: InOut<'_, '_, Block>) {
        wiping!({
            let state = &mut block.into_out_with_copied_in().0;
            round::encrypt(state, N - 1, Forward, move |state| self.add_next(state));
        });
    }

    #[inline(never)]
    pub(crate) fn decrypt(mut self, block: InOut<'_, '_, Block>) {
        wiping!({
            let state = &mut block.into_out_with_copied_in().0;
            round::decrypt(state, N - 1, Inverse, move |state| self.add_next(state));
        });
    }

    fn add_next(&mut self, state: &mut State) {
        for pair in state.as_chunks_mut().0 {
            add_key(pair, &self.table.get(self.next).to_le_bytes());
            self.next += 1;
        }
    }
}
