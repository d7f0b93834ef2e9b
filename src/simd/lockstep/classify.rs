//! The second half of an iteration: what has become of each node, and where to split those that have settled.

use super::prune::Seen;
use super::tables::Tables;
use crate::simd::vector::{ShortVector, Shorts};

/// The size of a fixed variable, which is never the fewest; and one that no variable has.
const FIXED: u16 = u16::MAX;
const NO_SIZE: u16 = u16::MAX - 1;

/// A peer that has two values would be fixed by losing one, so it counts this much more than the others' 1.
const PAIR_BONUS: u16 = 2;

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
    /// Not 0 where a value is missing, and where a single is waiting.
    missing: Shorts,
    waiting: Shorts,
    /// The least size of an open variable: 0 if one has no values, and `FIXED` if none is open.
    fewest: Shorts,
    choice: Shorts,
}

impl Statuses {
    #[inline]
    pub(super) fn of(&self, lane: usize) -> Status {
        match (self.missing.0[lane], self.waiting.0[lane], self.fewest.0[lane]) {
            (1.., _, _) | (_, _, 0) => Status::Failed,
            (_, 1.., _) => Status::Unsettled,
            (_, _, FIXED) => Status::Solved,
            _ => Status::Split(self.choice.0[lane].into()),
        }
    }
}

/// By variable: room for what is worked out on the way.
#[derive(Debug)]
pub(super) struct Notes {
    sizes: Vec<Shorts>,
    /// Its value, if it is fixed.
    own: Vec<Shorts>,
    /// What it adds to the score of a peer with which it shares a value.
    weights: Vec<Shorts>,
    candidates: Vec<u16>,
}

impl Notes {
    pub(super) fn new(vars: usize) -> Self {
        let blank = || vec![Shorts::default(); vars];
        Self { sizes: blank(), own: blank(), weights: blank(), candidates: vec![0; vars] }
    }
}

#[inline(always)]
pub(super) fn classify<V: ShortVector>(tables: &Tables, domains: &[Shorts], notes: &mut Notes) -> Statuses {
    let fewest = measure::<V>(domains, notes);
    let (missing, waiting) = inspect_groups::<V>(tables, domains, &notes.own[..domains.len()]);
    let has_failed_or_is_solved = fewest.where_zero().or(fewest.where_equal(V::splat(FIXED)));
    let will_split = missing.or(waiting).or(has_failed_or_is_solved).where_zero();
    let choice = choose(tables, domains, will_split.select(fewest, V::splat(NO_SIZE)), notes);
    Statuses { missing: missing.shorts(), waiting: waiting.shorts(), fewest: fewest.shorts(), choice: choice.shorts() }
}

/// Takes the notes on each variable, and returns the least size.
#[inline(always)]
fn measure<V: ShortVector>(domains: &[Shorts], notes: &mut Notes) -> V {
    let mut fewest = V::splat(FIXED);
    for (var, values) in domains.iter().enumerate() {
        let values = V::load(values);
        let count = values.count_ones();
        let (is_fixed, is_pair) = (count.where_equal(V::splat(1)), count.where_equal(V::splat(2)));
        let size = count.or(is_fixed);
        fewest = fewest.min(size);
        notes.sizes[var] = size.shorts();
        notes.own[var] = values.and(is_fixed).shorts();
        notes.weights[var] = V::splat(1).plus(is_pair.and(V::splat(PAIR_BONUS))).shorts();
    }
    fewest
}

/// The values that some house lacks, and those that are a single which some group has not acted on.
/// This alone vouches for a solution: with every variable fixed, a value that is taken twice is waiting.
#[inline(always)]
fn inspect_groups<V: ShortVector>(tables: &Tables, domains: &[Shorts], own: &[Shorts]) -> (V, V) {
    let (mut missing, mut waiting) = (V::splat(0), V::splat(0));
    tables.groups.for_each(
        #[inline(always)]
        |number, group| {
            let (mut seen, mut taken) = (Seen::new(), V::splat(0));
            for &var in group {
                seen.add(V::load(&domains[var as usize]));
                taken = taken.or(V::load(&own[var as usize]));
            }
            let needed = V::splat(tables.needed[number]);
            let (naked, hidden) = (taken.and(seen.twice), needed.without(seen.twice).without(taken));
            missing = missing.or(needed.without(seen.once));
            waiting = waiting.or(naked).or(hidden);
        },
    );
    (missing, waiting)
}

/// Among the variables of the given size, the one that shares a value with the most peers, so that either
/// half of the split removes much. Ties are many, and breaking them this way halves the search.
#[inline(always)]
fn choose<V: ShortVector>(tables: &Tables, domains: &[Shorts], size: V, notes: &mut Notes) -> V {
    // Scoring is dear, so it is kept for the variables that are a candidate in some lane. Each is written
    // down, and overwritten unless it is one, which needs no branch.
    let mut count = 0;
    for (var, sizes) in notes.sizes.iter().enumerate() {
        notes.candidates[count] = var as u16;
        count += usize::from(!V::load(sizes).where_equal(size).is_zero());
    }
    let weights = &notes.weights[..domains.len()];
    let (mut best, mut choice) = (V::splat(0), V::splat(0));
    for &candidate in &notes.candidates[..count] {
        let var = usize::from(candidate);
        let (values, mut score) = (V::load(&domains[var]), V::splat(1));
        for &peer in &tables.peers[var] {
            let shares_none = values.and(V::load(&domains[peer as usize])).where_zero();
            score = score.plus(V::load(&weights[peer as usize]).without(shares_none));
        }
        let score = score.and(V::load(&notes.sizes[var]).where_equal(size));
        best = best.max(score);
        choice = best.where_equal(score).select(V::splat(candidate), choice);
    }
    choice
}
