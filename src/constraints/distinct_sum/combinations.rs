//! Terms that all differ take a *combination*: as many values as terms, with the right sum.
//!
//! Each combination is a small house, in which naked and hidden singles are placed. A term keeps
//! the values that it still has in some house that survives:
//!
//! ```text
//! a + b + c = 9    {1 2 6}   {1 3 5}   {2 3 4}   kept
//! a in {1 2}        1 2       1         2        1 2
//! b in {1 2 5}      1 2       5         fails    1 2 5
//! c in {3 4 5 6}    6         3                  3 6
//! ```
//!
//! The columns are worked on side by side and without branches, which compiles to vector code.

use std::sync::LazyLock;

use super::terms::{Filtered, MOST_TERMS, Values};
use crate::engine::{Conflict, ones};

/// Every set of values this close together is listed.
const SPAN: usize = 12;
const SUMS: usize = SPAN * (SPAN - 1) / 2 + 1;

/// By size and then by sum: the sets, in ascending order as numbers.
static COMBINATIONS: LazyLock<Vec<Vec<u16>>> = LazyLock::new(|| {
    let mut lists = vec![Vec::new(); (SPAN + 1) * SUMS];
    for set in 0..1u16 << SPAN {
        lists[set.count_ones() as usize * SUMS + ones(set.into()).sum::<usize>()].push(set);
    }
    lists
});

const LANES: usize = 8;

/// A set of values for each of several combinations.
type Lanes = [u16; LANES];

/// Whether the values of the open terms are close enough together.
#[inline]
pub(super) fn covers(joint: u64) -> bool {
    joint >> joint.trailing_zeros() >> SPAN == 0
}

/// The `open` terms have the `joint` values between them, and must add up to `total`.
pub(super) fn filter(values: &mut Values, open: u64, joint: u64, total: i32) -> Result<Filtered, Conflict> {
    let least = joint.trailing_zeros();
    let count = open.count_ones() as usize;
    let sum = usize::try_from(total - count as i32 * least as i32).ok().filter(|&sum| sum < SUMS).ok_or(Conflict)?;
    filter_by_sets(values, open, least, COMBINATIONS.get(count * SUMS + sum).ok_or(Conflict)?)
}

/// The `terms` take one of these sets, which ascend, and in which bit 0 stands for bit `least` of the values.
pub(super) fn filter_by_sets(values: &mut Values, terms: u64, least: u32, sets: &[u16]) -> Result<Filtered, Conflict> {
    let mut domains = [0; MOST_TERMS];
    let mut count = 0;
    let mut joint = 0;
    for term in ones(terms) {
        domains[count] = (std::mem::take(&mut values[term]) >> least) as u16;
        joint |= domains[count];
        count += 1;
    }
    let mut listed = sets.iter().take_while(|&&set| set <= joint).peekable();

    let mut places = [Lanes::default(); MOST_TERMS];
    let mut needed = None;
    while listed.peek().is_some() {
        let (mut sets, mut filled) = (Lanes::default(), 0);
        while filled < LANES
            && let Some(&set) = listed.next()
        {
            sets[filled] = set;
            filled += usize::from(set & !joint == 0);
        }
        let sets = place_singles(sets, &domains[..count], &mut places[..count]);
        if sets != Lanes::default() {
            needed = Some(sets.iter().fold(needed.unwrap_or(!0), |needed, &set| needed & (set | all_if(set == 0))));
        }
        for (term, places) in ones(terms).zip(&places) {
            values[term] |= u64::from((0..LANES).fold(0, |kept, lane| kept | places[lane] & sets[lane])) << least;
        }
    }
    Ok(Filtered { needed: u64::from(needed.ok_or(Conflict)?) << least, settled: true })
}

/// Fills in what each term can be in each set. Returns the sets, with 0 for those that fail.
/// Out of line, it is vectorised whatever the caller looks like.
#[inline(never)]
fn place_singles(mut sets: Lanes, domains: &[u16], places: &mut [Lanes]) -> Lanes {
    for (places, &domain) in places.iter_mut().zip(domains) {
        *places = [domain; LANES];
    }
    loop {
        let [mut once, mut twice, mut fixed, mut failed] = [Lanes::default(); 4];
        for places in places.iter_mut() {
            for lane in 0..LANES {
                let values = places[lane] & sets[lane];
                let single = all_if(values & values.wrapping_sub(1) == 0);
                failed[lane] |= all_if(values & !(fixed[lane] & single) == 0);
                fixed[lane] |= values & single;
                twice[lane] |= once[lane] & values;
                once[lane] |= values;
                places[lane] = values;
            }
        }
        let mut unsettled = 0;
        for lane in 0..LANES {
            sets[lane] &= !failed[lane] & all_if(once[lane] == sets[lane]);
            unsettled |= sets[lane] & (fixed[lane] ^ !twice[lane]);
        }
        if unsettled == 0 {
            return sets;
        }
        for places in places.iter_mut() {
            for lane in 0..LANES {
                let values = places[lane];
                let is_open = all_if(values & values.wrapping_sub(1) != 0);
                // Of two hidden singles it takes one, and the other is then found to have no place.
                let own = values & !twice[lane];
                places[lane] = own & own.wrapping_neg() | values & !(fixed[lane] & is_open) & all_if(own == 0);
            }
        }
    }
}

#[inline(always)]
fn all_if(condition: bool) -> u16 {
    u16::from(condition).wrapping_neg()
}
