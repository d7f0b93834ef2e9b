//! Choosing a decision from the boards.

use smallvec::SmallVec;

use super::state::{State, with_constant};
use crate::engine::ones;
use crate::simd::vector::{Chunk, Kernel, Vector};

/// Finds a member with the fewest values, and its least value.
///
/// Ties are many, and breaking them well halves the search. Among the two-value members it takes
/// the one whose values most peers share, so that either guess removes much; a peer that has two
/// values itself counts triple, as it would be forced.
pub(super) struct Guess<'a>(pub(super) State<'a>);

impl Kernel for Guess<'_> {
    type Output = Option<(usize, usize)>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Self::Output {
        let values = self.0.layout.values;
        match self.0.layout.first_copy_word_count {
            2 => with_constant(
                values,
                #[inline(always)]
                |values| self.sized::<V>(2, values),
            ),
            words => self.sized::<V>(words, values),
        }
    }
}

impl Guess<'_> {
    #[inline(always)]
    fn sized<V: Vector>(&self, words: usize, values: usize) -> Option<(usize, usize)> {
        let (layout, chunks) = (self.0.layout, words.div_ceil(4));
        let boards = &self.0.state[..chunks * values];
        // The first copies of the members with exactly two values, and of those with at least two.
        let mut masks = SmallVec::<[(Chunk, Chunk); 2]>::new();
        for chunk in 0..chunks {
            let [mut once, mut twice, mut thrice] = [V::splat(0); 3];
            for &board in &boards[chunk * values..][..values] {
                let board = V::load(&Chunk(board));
                thrice = thrice.or(twice.and(board));
                twice = twice.or(once.and(board));
                once = once.or(board);
            }
            let open = twice.and(V::load(&layout.first_copies[chunk]));
            masks.push((open.without(thrice).chunk(), open.chunk()));
        }
        let masks = &masks[..chunks];
        let has_pairs = masks.iter().any(|(pairs, _)| !V::load(pairs).is_zero());

        let mut best = 0;
        for word in 0..words {
            let (pairs, open) = &masks[word / 4];
            for bit in ones(if has_pairs { pairs } else { open }.0[word % 4]) {
                let member = layout.member_at(word * 64 + bit);
                let left = boards[word / 4 * values..][..values]
                    .iter()
                    .rev()
                    .fold(0, |left, board| left * 2 + (board[word % 4] >> bit & 1));
                let (least, greatest) = (left.trailing_zeros() as usize, left.ilog2() as usize);
                let peers = &layout.peers[member * layout.chunks..];
                let mut shared = 0;
                for word in 0..words {
                    let (pairs, open) = &masks[word / 4];
                    for value in [least, greatest] {
                        let sharing = boards[word / 4 * values + value][word % 4] & peers[word / 4].0[word % 4];
                        shared += (sharing & open.0[word % 4]).count_ones();
                        shared += 2 * (sharing & pairs.0[word % 4]).count_ones();
                    }
                }
                // One number ranks them without a branch: fewest values, most shared, first.
                let rank = u64::from(left.count_zeros()) << 56 | u64::from(shared) << 40;
                best = best.max(rank | u64::from(!(member as u32)) << 8 | least as u64);
            }
        }
        (best != 0).then_some((!((best >> 8) as u32) as usize, usize::from(best as u8)))
    }
}
