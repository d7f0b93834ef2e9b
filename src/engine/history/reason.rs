//! What a propagator reads and cites, to explain itself.

use std::ops::Deref;

use super::fact::{Claim, Fact, rotated};
use super::past::Past;
use crate::engine::{Comparison, Literal, Var, ones, shift};

/// Domains in which a constraint has no solution, and the facts about them that are cited as the
/// cause. See [`Propagator::explain`](crate::Propagator::explain).
///
/// It reads as a [`Past`]. Whatever is cited must be so in those domains; the `testing` harness and
/// a debug build check that. Like narrowings, citations take `i32` or `i64`.
#[derive(Debug)]
pub struct Reason<'a> {
    pub(super) past: Past<'a>,
    /// Those from position `first` on are this reason's.
    pub(super) facts: &'a mut Vec<Fact>,
    pub(super) first: usize,
}

impl<'a> Reason<'a> {
    /// Cites a literal.
    #[inline]
    pub fn cite(&mut self, literal: Literal) {
        let (var, value) = (literal.var(), i64::from(literal.value()));
        match literal.comparison() {
            Comparison::Equal => self.cite_bounds(var, value, value),
            Comparison::NotEqual => self.cite_removed(var, value),
            Comparison::AtMost => self.cite_max(var, value),
            Comparison::GreaterThan => self.cite_min(var, value + 1),
        }
    }

    /// Cites that `var` is at least `min`. The least that suffices makes the best reason.
    #[inline]
    pub fn cite_min(&mut self, var: Var, min: impl Into<i64>) {
        self.cite_removed_range(var, i64::MIN, min.into().saturating_sub(1));
    }

    /// Cites that `var` is at most `max`. The greatest that suffices makes the best reason.
    #[inline]
    pub fn cite_max(&mut self, var: Var, max: impl Into<i64>) {
        self.cite_removed_range(var, max.into().saturating_add(1), i64::MAX);
    }

    /// Cites that `var` is not `value`.
    #[inline]
    pub fn cite_removed(&mut self, var: Var, value: impl Into<i64>) {
        let value = value.into();
        self.cite_removed_range(var, value, value);
    }

    /// Cites that `var` has no value from `low` to `high`, both included.
    #[inline]
    pub fn cite_removed_range(&mut self, var: Var, low: impl Into<i64>, high: impl Into<i64>) {
        let origin = self.past.store.log().origin(var.index());
        if let Some(fact) = Fact::gone(var.index(), origin, var.to_base(low), var.to_base(high)) {
            self.push(fact);
        }
    }

    /// Cites that `var` is not `base + i`, for each bit `i` of `bits`.
    #[inline]
    pub fn cite_removed_bits(&mut self, var: Var, base: i32, bits: u64) {
        let origin = self.past.store.log().origin(var.index());
        if origin.is_narrow() {
            let gone = origin.word & shift(bits, var.to_base(base).saturating_sub(origin.min.into()));
            if gone != 0 {
                self.push(Fact::new(var.index(), Claim::Lacks(rotated(origin.min, gone))));
            }
        } else {
            let (starts, ends) = (ones(bits & !(bits << 1)), ones(bits & !(bits >> 1)));
            for (low, high) in starts.zip(ends) {
                self.cite_removed_range(var, i64::from(base) + low as i64, i64::from(base) + high as i64);
            }
        }
    }

    /// Cites all that `var` has lost. For a fixed variable, that is to cite its value.
    #[inline]
    pub fn cite_domain(&mut self, var: Var) {
        let (past, var) = (self.past, var.base());
        let (origin, extent) = (past.store.log().origin(var.index()), past.extent(var.index()));
        if origin.is_narrow() {
            return self.cite_removed_bits(var, origin.min, !(extent.word << extent.min.abs_diff(origin.min)));
        }
        let mut from = i64::MIN;
        for run in past.ranges(var) {
            self.cite_removed_range(var, from, i64::from(*run.start()) - 1);
            from = i64::from(*run.end()) + 1;
        }
        self.cite_removed_range(var, from, i64::MAX);
    }

    /// When a narrowing is being explained: the [index](Var::index) of the variable that is supposed to
    /// take the values that it lost. It has a part in the conflict, so that is the place to start looking.
    #[inline]
    pub fn supposed(&self) -> Option<usize> {
        self.past.supposed.map(|supposed| supposed.var)
    }

    /// The domains that are taken for granted: those before any decision, and that of the supposed
    /// variable. Citing what is so in them is still needed, but costs nothing, so prefer it.
    #[inline]
    pub fn granted(&self) -> Past<'a> {
        Past { time: self.past.store.log().granted.min(self.past.time), ..self.past }
    }

    /// The domains alone, to go on reading while citing.
    #[inline]
    pub fn past(&self) -> Past<'a> {
        self.past
    }

    pub(super) fn new(past: Past<'a>, facts: &'a mut Vec<Fact>) -> Self {
        Self { past, first: facts.len(), facts }
    }

    #[inline]
    fn push(&mut self, fact: Fact) {
        let last = self.facts[self.first..].last_mut().filter(|last| last.var() == fact.var());
        match last.and_then(|last| Some((last.and(fact)?, last))) {
            Some((both, last)) => *last = both,
            None => self.facts.push(fact),
        }
    }

    /// Whether a fact about the variable can only be its bounds, or one hole.
    pub(crate) fn is_wide(&self, var: Var) -> bool {
        !self.past.store.log().origin(var.index()).is_narrow()
    }

    #[inline]
    pub(crate) fn cite_bounds(&mut self, var: Var, min: i64, max: i64) {
        self.cite_min(var, min);
        self.cite_max(var, max);
    }

    #[inline]
    pub(crate) fn cite_facts(&mut self, facts: &[Fact]) {
        self.facts.extend_from_slice(facts);
    }
}

impl<'a> Deref for Reason<'a> {
    type Target = Past<'a>;

    fn deref(&self) -> &Past<'a> {
        &self.past
    }
}
