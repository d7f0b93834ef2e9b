//! Why a distinct sum has no solution. The terms get back as many of their lost values as still leave a conflict, and
//! the rest are cited.

use super::DistinctSum;
use super::terms::Values;
use crate::engine::{Reason, ones, span};

/// Each try runs the filter. So a term that has lost more values than this has its bounds moved by bisection.
const MOST_TO_TRY_IN_TURN: u32 = 8;

pub(super) fn explain(sum: &mut DistinctSum, reason: &mut Reason<'_>) -> bool {
    let supposed = reason.supposed();
    let beside = sum.neighbours.iter().position(|var| Some(var.index()) == supposed);
    // A failure may have come of narrowing a neighbour.
    let mut suspects = if supposed.is_none() { 0..sum.neighbours.len() } else { 0..0 };
    explain_beside(sum, reason, beside)
        || suspects.any(|at| reason.is_fixed(sum.neighbours[at]) && explain_beside(sum, reason, Some(at)))
}

/// The neighbour may have taken one value from its peers.
fn explain_beside(sum: &mut DistinctSum, reason: &mut Reason<'_>, neighbour: Option<usize>) -> bool {
    let [mut values, mut taken, mut granted] = [Values::default(); 3];
    for (position, term) in sum.terms.iter().enumerate() {
        values[position] = reason.bits(term.var, sum.base);
        granted[position] = reason.granted().bits(term.var, sum.base);
        if let Some(neighbour) = neighbour.filter(|neighbour| term.peers >> neighbour & 1 == 1) {
            taken[position] = reason.bits(sum.neighbours[neighbour], sum.base);
        }
    }
    let mut relaxation = Relaxation { sum, values, taken };
    if !relaxation.is_refuted() {
        return false;
    }
    relaxation.give_back(&granted);
    let values = relaxation.values;
    for (term, values) in sum.terms.iter().zip(values) {
        reason.cite_removed_bits(term.var, sum.base, !values);
    }
    if let Some(neighbour) = neighbour {
        reason.cite_domain(sum.neighbours[neighbour]);
    }
    true
}

/// Values for the terms, which grow for as long as the sum has no solution among them.
struct Relaxation<'a> {
    sum: &'a mut DistinctSum,
    values: Values,
    /// What the neighbour has taken from each term.
    taken: Values,
}

impl Relaxation<'_> {
    /// Whole terms come first, as they leave the reason altogether.
    fn give_back(&mut self, granted: &Values) {
        let granted = &granted[..self.sum.terms.len()];
        for (term, &all) in granted.iter().enumerate() {
            self.try_adding(term, all);
        }
        for (term, &all) in granted.iter().enumerate() {
            let left = self.values[term];
            let gone = all & !left;
            if gone.count_ones() <= MOST_TO_TRY_IN_TURN {
                for bit in ones(gone) {
                    self.try_adding(term, 1 << bit);
                }
            } else {
                let (min, max) = (i64::from(left.trailing_zeros()), 63 - i64::from(left.leading_zeros()));
                self.try_adding(term, gone & span(0, min, max));
                self.move_bound(term, |distance| gone & span(0, min - distance, min));
                self.move_bound(term, |distance| gone & span(0, max, max + distance));
            }
        }
    }

    /// Moves a bound as far out as it can go. `within` gives the values that it passes over a distance.
    fn move_bound(&mut self, term: usize, within: impl Fn(i64) -> u64) {
        let all = within(64);
        if self.try_adding(term, all) {
            return;
        }
        let mut distance = 0;
        for step in [32, 16, 8, 4, 2, 1] {
            let more = within(distance + step);
            if more != all && self.try_adding(term, more) {
                distance += step;
            }
        }
    }

    /// Tells whether the term has these values afterwards.
    fn try_adding(&mut self, term: usize, more: u64) -> bool {
        let before = self.values[term];
        self.values[term] |= more;
        let is_added = self.values[term] == before || self.is_refuted();
        if !is_added {
            self.values[term] = before;
        }
        is_added
    }

    /// Whether filtering the values ends in a conflict.
    fn is_refuted(&mut self) -> bool {
        let mut values: Values = std::array::from_fn(|term| self.values[term] & !self.taken[term]);
        let sum = &mut *self.sum;
        let count = sum.terms.len();
        loop {
            for (position, term) in sum.terms.iter().enumerate() {
                let own = values[position];
                if own.is_power_of_two() {
                    for other in ones(term.differs) {
                        values[other] &= !own;
                    }
                }
            }
            if values[..count].contains(&0) {
                return true;
            }
            let open = sum.read(|position, _, _| values[position]);
            if sum.filter(open).is_err() {
                return true;
            } else if sum.values[..count] == values[..count] {
                return false;
            }
            values = sum.values;
        }
    }
}
