//! Reading the boards that the store holds.

use super::layout::BitLayout;

/// Calls `kernel` on the number of boards. A small model spends a fifth of its time on counting
/// loops and checking bounds, so each small number gets a copy in which it is a constant.
#[inline(always)]
pub(super) fn with_constant<R>(boards: usize, kernel: impl FnOnce(usize) -> R) -> R {
    match boards {
        6 => kernel(6),
        7 => kernel(7),
        8 => kernel(8),
        9 => kernel(9),
        10 => kernel(10),
        _ => kernel(boards),
    }
}

/// The boards as the store holds them.
#[derive(Clone, Copy)]
pub(super) struct State<'a> {
    pub(super) layout: &'a BitLayout,
    pub(super) state: &'a [[u64; 4]],
}

impl State<'_> {
    /// One chunk of every board.
    #[inline(always)]
    pub(super) fn chunk(&self, chunk: usize) -> &[[u64; 4]] {
        &self.state[chunk * self.layout.values..][..self.layout.values]
    }

    #[inline(always)]
    pub(super) fn word(&self, value: usize, word: usize) -> u64 {
        self.chunk(word / 4)[value][word % 4]
    }

    #[inline(always)]
    pub(super) fn has(&self, member: usize, value: usize) -> bool {
        let first_copy = self.layout.first_copy_bits[member] as usize;
        self.word(value, first_copy / 64) >> (first_copy % 64) & 1 == 1
    }

    /// The values that a variable has left, as bits.
    #[inline(always)]
    pub(super) fn values_of(&self, member: usize) -> u64 {
        let first_copy = self.layout.first_copy_bits[member] as usize;
        let boards = self.chunk(first_copy / 256).iter().rev();
        boards.fold(0, |values, board| values * 2 + (board[first_copy / 64 % 4] >> (first_copy % 64) & 1))
    }
}
