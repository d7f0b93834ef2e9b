//! Reading the planes that the store holds.

use super::wiring::Wiring;

/// Calls `kernel` on the number of planes. A small network spends a fifth of its time on counting
/// loops and checking bounds, so each small number gets a copy in which it is a constant.
#[inline(always)]
pub(super) fn with_constant<R>(planes: usize, kernel: impl FnOnce(usize) -> R) -> R {
    match planes {
        6 => kernel(6),
        7 => kernel(7),
        8 => kernel(8),
        9 => kernel(9),
        10 => kernel(10),
        _ => kernel(planes),
    }
}

/// The planes as the store holds them.
#[derive(Clone, Copy)]
pub(super) struct Planes<'a> {
    pub(super) wiring: &'a Wiring,
    pub(super) state: &'a [[u64; 4]],
}

impl Planes<'_> {
    /// One chunk of every plane.
    #[inline(always)]
    pub(super) fn chunk(&self, chunk: usize) -> &[[u64; 4]] {
        &self.state[chunk * self.wiring.values..][..self.wiring.values]
    }

    #[inline(always)]
    pub(super) fn word(&self, value: usize, word: usize) -> u64 {
        self.chunk(word / 4)[value][word % 4]
    }

    #[inline(always)]
    pub(super) fn has(&self, member: usize, value: usize) -> bool {
        let home = self.wiring.home_bits[member] as usize;
        self.word(value, home / 64) >> (home % 64) & 1 == 1
    }

    /// The values that a variable has left, as bits.
    #[inline(always)]
    pub(super) fn values_of(&self, member: usize) -> u64 {
        let home = self.wiring.home_bits[member] as usize;
        let planes = self.chunk(home / 256).iter().rev();
        planes.fold(0, |values, plane| values * 2 + (plane[home / 64 % 4] >> (home % 64) & 1))
    }
}
