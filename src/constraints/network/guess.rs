//! Choosing a decision from the planes.

use smallvec::SmallVec;

use super::Planes;
use super::vector::{Chunk, Kernel, Vector};
use crate::engine::ones;

/// Finds a member with the fewest values, and its least value.
///
/// Ties are many, and breaking them well halves the search. Among the two-value members it takes
/// the one whose values most peers share, so that either guess removes much; a peer that has two
/// values itself counts triple, as it would be forced.
pub(super) struct Guess<'a>(pub(super) Planes<'a>);

impl Kernel for Guess<'_> {
    type Output = Option<(usize, usize)>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Self::Output {
        // The first arm is compiled for its constant, which unrolls the loops over words.
        match self.0.wiring.home_word_count {
            2 => self.with_words::<V>(2),
            words => self.with_words::<V>(words),
        }
    }
}

impl Guess<'_> {
    #[inline(always)]
    fn with_words<V: Vector>(&self, words: usize) -> Option<(usize, usize)> {
        let (planes, wiring) = (self.0, self.0.wiring);
        // The homes of the members with exactly two values, and of those with at least two.
        let mut masks = SmallVec::<[(Chunk, Chunk); 2]>::new();
        for chunk in 0..words.div_ceil(4) {
            let [mut once, mut twice, mut thrice] = [V::splat(0); 3];
            for &plane in planes.chunk(chunk) {
                let plane = V::load(&Chunk(plane));
                thrice = thrice.or(twice.and(plane));
                twice = twice.or(once.and(plane));
                once = once.or(plane);
            }
            let open = twice.and(V::load(&wiring.homes[chunk]));
            masks.push((open.without(thrice).chunk(), open.chunk()));
        }
        let masks = &masks[..words.div_ceil(4)];
        let has_pairs = masks.iter().any(|(pairs, _)| !V::load(pairs).is_zero());

        let mut best = 0;
        for word in 0..words {
            let (pairs, open) = &masks[word / 4];
            for bit in ones(if has_pairs { pairs } else { open }.0[word % 4]) {
                let member = wiring.member_at(word * 64 + bit);
                let values = planes.values_of(member);
                let (least, next) =
                    (values.trailing_zeros() as usize, (values & (values - 1)).trailing_zeros() as usize);
                let peers = &wiring.peers[member * wiring.chunks..];
                let mut shared = 0;
                for word in 0..words {
                    let (pairs, open) = &masks[word / 4];
                    for value in [least, next] {
                        let sharing = planes.word(value, word) & peers[word / 4].0[word % 4];
                        shared += (sharing & open.0[word % 4]).count_ones();
                        shared += 2 * (sharing & pairs.0[word % 4]).count_ones();
                    }
                }
                // One number ranks them without a branch: fewest values, most shared, first.
                let rank = u64::from(values.count_zeros()) << 56 | u64::from(shared) << 40;
                best = best.max(rank | u64::from(!(member as u32)) << 8 | least as u64);
            }
        }
        (best != 0).then_some((!((best >> 8) as u32) as usize, usize::from(best as u8)))
    }
}
