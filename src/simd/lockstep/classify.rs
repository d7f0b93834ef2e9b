//! The second half of an iteration: what has become of each node, and where to split those that have settled.

use super::prune::Seen;
use super::tables::Tables;
use crate::simd::vector::{ShortVector, Shorts};

/// The size of a fixed variable, which is never the fewest; and one that no variable has.
const FIXED: u16 = u16::MAX;
const NO_SIZE: u16 = u16::MAX - 1;

/// A peer that has two values would be fixed by losing one, so it counts this much more than the others' 1.
const PAIR_BONUS: u16 = 2;

/// A node that is *loose* probably has many solutions. Failing first gains nothing there, and a guess among more values
/// reaches a solution in fewer steps, however ties are broken. But a guess among more than this many is too often wrong.
const MOST_VALUES_IF_LOOSE: u16 = 4;

/// What an iteration has made of a node.
#[derive(Clone, Copy)]
pub(super) enum Status {
    Failed,
    /// It has singles that are not placed yet.
    Unsettled,
    Solved,
    /// It is to be split on this variable.
    Split(usize),
}

pub(super) struct Statuses {
    /// Not 0 where a group cannot be satisfied, and where a single is waiting.
    broken: Shorts,
    waiting: Shorts,
    /// The least size of an open variable: 0 if one has no values, and `FIXED` if none is open.
    fewest: Shorts,
    choice: Shorts,
}

impl Statuses {
    #[inline]
    pub(super) fn of(&self, lane: usize) -> Status {
        match (self.broken.0[lane], self.waiting.0[lane], self.fewest.0[lane]) {
            (1.., _, _) | (_, _, 0) => Status::Failed,
            (_, 1.., _) => Status::Unsettled,
            (_, _, FIXED) => Status::Solved,
            _ => Status::Split(self.choice.0[lane].into()),
        }
    }
}

/// What is worked out on the way about one variable.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Note {
    values: Shorts,
    /// What it adds to the score of a peer with which it shares a value.
    weight: Shorts,
    size: Shorts,
    /// Its value, if it is fixed.
    own: Shorts,
}

/// `is_loose` is a mask, and `candidates` has room for every variable.
#[inline(always)]
pub(super) fn classify<V: ShortVector>(
    tables: &Tables,
    domains: &[Shorts],
    is_loose: V,
    notes: &mut [Note],
    candidates: &mut [u16],
) -> Statuses {
    let (fewest, most_if_loose) = measure::<V>(domains, notes);
    let (broken, waiting) = inspect_groups::<V>(tables, notes);
    let has_failed_or_is_solved = fewest.where_zero().or(fewest.where_equal(V::splat(FIXED)));
    let will_split = broken.or(waiting).or(has_failed_or_is_solved).where_zero();
    let best = best_of_size(tables, will_split.without(is_loose).select(fewest, V::splat(NO_SIZE)), notes, candidates);
    let choice = is_loose.select(last_of_size(fewest.max(most_if_loose), notes), best);
    Statuses { broken: broken.shorts(), waiting: waiting.shorts(), fewest: fewest.shorts(), choice: choice.shorts() }
}

/// Takes the notes on each variable. Returns the least size, and the greatest up to [`MOST_VALUES_IF_LOOSE`].
#[inline(always)]
fn measure<V: ShortVector>(domains: &[Shorts], notes: &mut [Note]) -> (V, V) {
    let (mut fewest, mut most) = (V::splat(FIXED), V::splat(0));
    for (&values, note) in domains.iter().zip(notes) {
        let count = V::load(&values).count_ones();
        let (is_fixed, is_pair) = (count.where_equal(V::splat(1)), count.where_equal(V::splat(2)));
        let size = count.or(is_fixed);
        let own = V::load(&values).and(is_fixed);
        let is_small = V::splat(MOST_VALUES_IF_LOOSE).where_at_least(size);
        fewest = fewest.min(size);
        most = most.max(size.and(is_small));
        let weight = V::splat(1).plus(is_pair.and(V::splat(PAIR_BONUS)));
        *note = Note { values, weight: weight.shorts(), size: size.shorts(), own: own.shorts() };
    }
    (fewest, most)
}

/// The values that break some group, and those that are a single which some group has not acted on.
/// This alone vouches for a solution.
#[inline(always)]
fn inspect_groups<V: ShortVector>(tables: &Tables, notes: &[Note]) -> (V, V) {
    let (mut broken, mut waiting) = (V::splat(0), V::splat(0));
    tables.groups.for_each(
        #[inline(always)]
        |number, group| {
            let (mut seen, mut taken) = (Seen::new(), Seen::new());
            for &var in group {
                seen.add(V::load(&notes[var as usize].values));
                taken.add(V::load(&notes[var as usize].own));
            }
            let needed = V::splat(tables.needed[number]);
            let naked = taken.once.and(seen.twice);
            let hidden = needed.without(seen.twice).without(taken.once);
            waiting = waiting.or(naked).or(hidden);
            // A value has no place, or is taken twice, or shares its only place with another.
            broken = broken.or(needed.without(seen.once)).or(taken.twice);
            for &var in group {
                broken = broken.or(V::load(&notes[var as usize].values).and(hidden).without_lowest_bit());
            }
        },
    );
    (broken, waiting)
}

#[inline(always)]
fn last_of_size<V: ShortVector>(size: V, notes: &[Note]) -> V {
    let (mut var, mut last) = (V::splat(0), V::splat(0));
    for note in notes {
        last = last.max(var.and(V::load(&note.size).where_equal(size)));
        var = var.plus(V::splat(1));
    }
    last
}

/// Among the variables of the given size, the one that shares a value with the most peers, so that either
/// half of the split removes much. Ties are many, and breaking them this way halves the search.
#[inline(always)]
fn best_of_size<V: ShortVector>(tables: &Tables, size: V, notes: &[Note], candidates: &mut [u16]) -> V {
    // Scoring is dear, so it is kept for the variables that are a candidate in some lane. Each is written
    // down, and overwritten unless it is one, which needs no branch.
    let mut count = 0;
    for (var, note) in notes.iter().enumerate() {
        candidates[count] = var as u16;
        count += usize::from(!V::load(&note.size).where_equal(size).is_zero());
    }
    let (mut best, mut choice) = (V::splat(0), V::splat(0));
    for &candidate in &candidates[..count] {
        let var = usize::from(candidate);
        let values = V::load(&notes[var].values);
        let mut score = V::splat(1);
        // Four at a time, as the loop itself would cost as much as what it does.
        let (fours, rest) = tables.peers[var].as_chunks::<4>();
        for four in fours {
            score = score.plus(weight_shared(values, four, notes));
        }
        let score = score.plus(weight_shared(values, rest, notes)).and(V::load(&notes[var].size).where_equal(size));
        best = best.max(score);
        choice = best.where_equal(score).select(V::splat(candidate), choice);
    }
    choice
}

/// The weight of the peers that have one of these values.
#[inline(always)]
fn weight_shared<V: ShortVector>(values: V, peers: &[u32], notes: &[Note]) -> V {
    let mut weight = V::splat(0);
    for &peer in peers {
        let peer = &notes[peer as usize];
        weight = weight.plus(V::load(&peer.weight).without(values.and(V::load(&peer.values)).where_zero()));
    }
    weight
}
