//! Weakening a reason: the terms of a sum get back as many of their lost values as still leave a conflict.

use super::terms::Values;
use crate::engine::{ones, span};

/// Each try runs the filter. So a term that has lost more values than this has its bounds moved by bisection.
const MOST_TO_TRY_IN_TURN: u32 = 8;

/// Values for the terms, which grow for as long as the sum has no solution among them.
pub(super) struct Relaxation<F> {
    pub(super) values: Values,
    pub(super) is_refuted: F,
}

impl<F: FnMut(&Values) -> bool> Relaxation<F> {
    /// Whole terms come first, as they leave the reason altogether.
    pub(super) fn give_back(&mut self, granted: &[u64]) {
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
        let is_added = self.values[term] == before || (self.is_refuted)(&self.values);
        if !is_added {
            self.values[term] = before;
        }
        is_added
    }
}
